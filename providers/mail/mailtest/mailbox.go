package mailtest

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// The folders on the server. Drafts has a name that no program would guess.
const (
	Inbox  = "INBOX"
	Drafts = "Brouillons"
	Sent   = "Sent"
)

// Mailbox is a new user's, as another mail program would see it.
type Mailbox struct {
	User string // also its address
	// Plain offers STARTTLS, and Secure begins with TLS. Each is a host:port.
	Plain, Secure string

	t      testing.TB
	client *imapclient.Client
}

var serial atomic.Int64

// New makes an empty mailbox.
func New(t testing.TB) *Mailbox {
	t.Helper()
	d := server(t)
	m := &Mailbox{User: fmt.Sprintf("me%d@home.example", serial.Add(1)), Plain: d.plain, Secure: d.secure, t: t}
	client, err := imapclient.DialInsecure(d.plain, nil)
	m.check(err)
	t.Cleanup(func() { _ = client.Close() })
	m.client = client
	m.check(client.Login(m.User, Password).Wait())
	return m
}

func (m *Mailbox) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

// Letter is a message to deliver.
type Letter struct {
	From, Subject, Text string
	Headers             []string  // further ones
	At                  time.Time // zero means now
	Read                bool
}

func (m *Mailbox) content(l Letter) string {
	header := append([]string{
		"From: " + l.From,
		"To: " + m.User,
		"Subject: " + l.Subject,
		"Date: " + l.At.Format(time.RFC1123Z),
		fmt.Sprintf("Message-ID: <%d@letters.example>", serial.Add(1)),
	}, l.Headers...)
	return strings.ReplaceAll(strings.Join(header, "\n")+"\n\n"+l.Text+"\n", "\n", "\r\n")
}

// Deliver puts messages into the inbox.
func (m *Mailbox) Deliver(letters ...Letter) {
	m.t.Helper()
	for _, l := range letters {
		l.At = cmp.Or(l.At, time.Now())
		options := &imap.AppendOptions{Time: l.At}
		if l.Read {
			options.Flags = []imap.Flag{imap.FlagSeen}
		}
		m.Put(Inbox, m.content(l), options)
	}
}

// Flood is Deliver for thousands, each with its time. It writes them straight into Dovecot's folder.
func (m *Mailbox) Flood(letters []Letter) {
	m.t.Helper()
	for n, l := range letters {
		file := shared.server.file(fmt.Sprintf("home/%s/Maildir/cur/%d.%d.flood:2,", m.User, l.At.Unix(), n))
		if l.Read {
			file += "S"
		}
		m.check(os.WriteFile(file, []byte(m.content(l)), 0o644))
		m.check(os.Chtimes(file, l.At, l.At))
	}
	m.Unread() // has the server list them
}

// Put stores a message as it is. options may be nil.
func (m *Mailbox) Put(folder, content string, options *imap.AppendOptions) {
	m.t.Helper()
	if folder == Sent {
		_ = m.client.Create(Sent, nil).Wait() // it may be there
	}
	command := m.client.Append(folder, int64(len(content)), options)
	_, _ = command.Write([]byte(content)) // Wait has the error
	_ = command.Close()
	_, err := command.Wait()
	m.check(err)
}

// Messages is the content of a folder, which may be missing.
func (m *Mailbox) Messages(folder string) (contents []string) {
	m.t.Helper()
	selected, err := m.client.Select(folder, nil).Wait()
	if err != nil || selected.NumMessages == 0 {
		return nil
	}
	whole := &imap.FetchOptions{BodySection: []*imap.FetchItemBodySection{{Peek: true}}}
	messages, err := m.client.Fetch(imap.SeqSet{{Start: 1, Stop: selected.NumMessages}}, whole).Collect()
	m.check(err)
	for _, message := range messages {
		contents = append(contents, string(message.BodySection[0].Bytes))
	}
	return contents
}

func (m *Mailbox) search(folder string, criteria imap.SearchCriteria) []imap.UID {
	m.t.Helper()
	_, err := m.client.Select(folder, nil).Wait()
	m.check(err)
	found, err := m.client.UIDSearch(&criteria, nil).Wait()
	m.check(err)
	return found.AllUIDs()
}

// Unread counts the inbox's messages that are not marked as read.
func (m *Mailbox) Unread() int {
	return len(m.search(Inbox, imap.SearchCriteria{NotFlag: []imap.Flag{imap.FlagSeen}}))
}

func (m *Mailbox) mark(folder, words string, flag imap.Flag) {
	m.t.Helper()
	uids := imap.UIDSetNum(m.search(folder, imap.SearchCriteria{Text: []string{words}})...)
	change := &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{flag}}
	m.check(m.client.Store(uids, change, nil).Close())
}

// MarkRead marks the inbox's messages that hold these words.
func (m *Mailbox) MarkRead(words string) { m.mark(Inbox, words, imap.FlagSeen) }

// Delete removes a folder's messages that hold these words.
func (m *Mailbox) Delete(folder, words string) {
	m.t.Helper()
	m.mark(folder, words, imap.FlagDeleted)
	m.check(m.client.Expunge().Close())
}

// ChangeValidity gives the inbox a new UIDVALIDITY, as a restore from a backup would.
func (m *Mailbox) ChangeValidity() {
	m.t.Helper()
	path, err := program("doveadm")
	m.check(err)
	_, err = m.client.Select(Drafts, nil).Wait() // Dovecot drops a client whose open folder changes so
	m.check(err)
	command := exec.Command(path, "-c", shared.server.file("dovecot.conf"),
		"mailbox", "update", "-u", m.User, "--uid-validity", fmt.Sprint(serial.Add(1)), Inbox)
	if output, err := command.CombinedOutput(); err != nil {
		m.t.Fatalf("doveadm: %v: %s", err, output)
	}
}
