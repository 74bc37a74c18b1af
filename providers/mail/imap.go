package mail

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// Session is one login to an IMAP server. It is for one goroutine.
type Session struct {
	ctx     context.Context
	conn    *watchedConn
	client  *imapclient.Client
	folders map[Folder]string // their names on this server, once listed
}

// Open logs in. The session ends with ctx, or with Close.
func (a Account) Open(ctx context.Context) (*Session, error) {
	dialled, err := a.dial(ctx, a.IMAP)
	if err != nil {
		return nil, err
	}
	conn := &watchedConn{Conn: dialled}
	s := &Session{ctx: ctx, conn: conn}
	if !a.IMAP.needsStartTLS() {
		s.client = imapclient.New(conn, nil)
	} else if s.client, err = imapclient.NewStartTLS(conn, &imapclient.Options{TLSConfig: a.tls(a.IMAP)}); err != nil {
		if _, refused := errors.AsType[*imap.Error](err); refused {
			return nil, ErrNoTLS
		}
		return nil, s.fault(err)
	}
	if err := s.login(a); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Session) login(a Account) error {
	if err := s.client.WaitGreeting(); err != nil {
		if err := s.fault(err); s.ctx.Err() != nil || brokeOff(err) {
			return err
		}
		return fmt.Errorf("%w: %s does not greet as an IMAP server", ErrProtocol, a.IMAP.HostPort())
	}
	if caps := s.client.Caps(); caps.Has(imap.CapLoginDisabled) {
		if caps.Has(imap.AuthCap("XOAUTH2")) || caps.Has(imap.AuthCap("OAUTHBEARER")) {
			return ErrOAuth
		}
		return errors.New("the server takes no password on this connection")
	}
	err := s.client.Login(a.User, a.Password).Wait()
	refusal, refused := errors.AsType[*imap.Error](err)
	if refused && refusal.Type == imap.StatusResponseTypeNo && refusal.Code != imap.ResponseCodeUnavailable {
		return ErrPassword
	}
	return s.fault(err)
}

// Close ends the session.
func (s *Session) Close() { _ = s.client.Close() }

// watchedConn notes that the server has hung up, which the library's errors do not always show.
type watchedConn struct {
	net.Conn
	hungUp atomic.Bool
}

func (c *watchedConn) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into)
	if err != nil && !errors.Is(err, net.ErrClosed) {
		c.hungUp.Store(true)
	}
	return n, err
}

// fault names the deadline or the server, where one of them ended the connection.
func (s *Session) fault(err error) error {
	switch _, refused := errors.AsType[*imap.Error](err); {
	case err == nil:
		return nil
	case s.ctx.Err() != nil:
		return s.ctx.Err()
	case !refused && s.conn.hungUp.Load():
		return io.ErrUnexpectedEOF
	}
	return err
}

func brokeOff(err error) bool {
	_, failed := errors.AsType[*net.OpError](err)
	return failed || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// Entry is a message in the inbox, without its content.
type Entry struct {
	UID             uint32
	Unread, Flagged bool
}

// Inbox is a listing. A UID means the same message for as long as Validity stays the same.
type Inbox struct {
	Validity uint32
	Entries  []Entry // the newest first
}

// List opens the inbox read-only, and lists at most so many messages that came on or after a day.
func (s *Session) List(since time.Time, most int) (Inbox, error) {
	selected, err := s.client.Select("INBOX", &imap.SelectOptions{ReadOnly: true}).Wait()
	if err != nil {
		return Inbox{}, s.fault(err)
	}
	var found [3][]imap.UID
	for i, criteria := range []imap.SearchCriteria{
		{Since: since, NotFlag: []imap.Flag{imap.FlagDeleted}},
		{Since: since, NotFlag: []imap.Flag{imap.FlagSeen}},
		{Since: since, Flag: []imap.Flag{imap.FlagFlagged}},
	} {
		if found[i], err = s.search(criteria); err != nil {
			return Inbox{}, err
		}
	}
	all, unread, flagged := found[0], found[1], found[2]
	inbox := Inbox{Validity: selected.UIDValidity}
	for _, uid := range slices.Backward(all[max(0, len(all)-most):]) {
		entry := Entry{UID: uint32(uid)}
		_, entry.Unread = slices.BinarySearch(unread, uid)
		_, entry.Flagged = slices.BinarySearch(flagged, uid)
		inbox.Entries = append(inbox.Entries, entry)
	}
	return inbox, nil
}

// search gives UIDs in rising order.
func (s *Session) search(criteria imap.SearchCriteria) ([]imap.UID, error) {
	const most = 5_000_000
	found, err := s.client.UIDSearch(&criteria, nil).Wait()
	if err != nil {
		return nil, s.fault(err)
	}
	set, _ := found.All.(imap.UIDSet)
	var count uint64
	for _, run := range set {
		count += uint64(run.Stop-run.Start) + 1
	}
	if count > most || set.Dynamic() {
		return nil, errors.New("the server lists more messages than a mailbox can hold")
	}
	uids, _ := set.Nums()
	slices.Sort(uids)
	return uids, nil
}

// Raw is the start of a message as the server has it.
type Raw struct {
	UID      uint32
	Received time.Time
	Content  []byte
}

// Fetch passes on the first so many bytes of messages that List gave. It marks none as read.
func (s *Session) Fetch(uids []uint32, bytes int64, take func(Raw) error) error {
	var set imap.UIDSet
	for _, uid := range uids {
		set.AddNum(imap.UID(uid))
	}
	command := s.client.Fetch(set, &imap.FetchOptions{
		UID:          true,
		InternalDate: true,
		BodySection:  []*imap.FetchItemBodySection{{Peek: true, Partial: &imap.SectionPartial{Size: bytes}}},
	})
	for message := command.Next(); message != nil; message = command.Next() {
		raw, err := readRaw(message, bytes)
		if err != nil {
			err = s.fault(err)
		} else if raw.Content != nil && set.Contains(imap.UID(raw.UID)) {
			err = take(raw)
		}
		if err != nil {
			go command.Close() // it only drains the reader, so that the session can close
			return err
		}
	}
	return s.fault(command.Close())
}

// readRaw gives no content for a message that the connection broke off in.
func readRaw(message *imapclient.FetchMessageData, bytes int64) (raw Raw, err error) {
	for item := message.Next(); item != nil; item = message.Next() {
		switch item := item.(type) {
		case imapclient.FetchItemDataUID:
			raw.UID = uint32(item.UID)
		case imapclient.FetchItemDataInternalDate:
			raw.Received = item.Time
		case imapclient.FetchItemDataBodySection:
			if item.Literal == nil {
				continue
			}
			raw.Content = make([]byte, min(item.Literal.Size(), bytes))
			if _, err := io.ReadFull(item.Literal, raw.Content); err != nil {
				return Raw{}, err
			}
		}
	}
	return raw, nil
}
