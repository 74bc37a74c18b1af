package mail

import (
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"
)

// Folder is a folder by its use. It is also the name that a missing one is created under.
type Folder string

// The folders that are written to.
const (
	Drafts Folder = "Drafts"
	Sent   Folder = "Sent"
)

var uses = map[Folder]struct {
	attribute imap.MailboxAttr
	names     []string // on a server that marks no folder's use
	flags     []imap.Flag
}{
	Drafts: {
		attribute: imap.MailboxAttrDrafts,
		names:     []string{"drafts", "draft"},
		flags:     []imap.Flag{imap.FlagSeen, imap.FlagDraft},
	},
	Sent: {
		attribute: imap.MailboxAttrSent,
		names:     []string{"sent", "sent items", "sent messages", "sent mail"},
		flags:     []imap.Flag{imap.FlagSeen},
	},
}

// nameOf is empty if the server has no such folder.
func (s *Session) nameOf(folder Folder) (string, error) {
	if s.folders != nil {
		return s.folders[folder], nil
	}
	all, err := s.client.List("", "*", nil).Collect()
	if err != nil {
		return "", s.fault(err)
	}
	s.folders = map[Folder]string{}
	for _, listed := range all {
		name := strings.ToLower(strings.TrimPrefix(listed.Mailbox, "INBOX"+string(listed.Delim)))
		for f, use := range uses {
			if slices.Contains(listed.Attrs, use.attribute) || s.folders[f] == "" && slices.Contains(use.names, name) {
				s.folders[f] = listed.Mailbox
			}
		}
	}
	return s.folders[folder], nil
}

// find looks among a folder's newest messages. It reads their envelopes, because not every server
// can search a header.
func (s *Session) find(folder Folder, messageID string) (found imap.UIDSet, err error) {
	const newest = 200
	name, err := s.nameOf(folder)
	if err != nil || name == "" {
		return nil, err
	}
	selected, err := s.client.Select(name, nil).Wait()
	if err != nil || selected.NumMessages == 0 {
		return nil, s.fault(err)
	}
	var last imap.SeqSet
	last.AddRange(max(selected.NumMessages, newest)-newest+1, selected.NumMessages)
	messages, err := s.client.Fetch(last, &imap.FetchOptions{UID: true, Envelope: true, Flags: true}).Collect()
	for _, m := range messages {
		if m.Envelope != nil && m.Envelope.MessageID == messageID && !slices.Contains(m.Flags, imap.FlagDeleted) {
			found.AddNum(m.UID)
		}
	}
	return found, s.fault(err)
}

// Has reports whether a folder holds the message of this Message-ID.
func (s *Session) Has(folder Folder, messageID string) (bool, error) {
	found, err := s.find(folder, messageID)
	return len(found) > 0, err
}

// File puts a message into a folder, unless it is there already.
func (s *Session) File(folder Folder, m Outgoing) error {
	content, err := m.Bytes()
	if err != nil {
		return err
	}
	if there, err := s.Has(folder, m.MessageID); there || err != nil {
		return err
	}
	if s.folders[folder] == "" {
		if err := s.client.Create(string(folder), nil).Wait(); err != nil {
			return s.fault(err)
		}
		s.folders[folder] = string(folder)
	}
	command := s.client.Append(s.folders[folder], int64(len(content)), &imap.AppendOptions{Flags: uses[folder].flags})
	_, _ = command.Write(content) // Wait has the error
	_ = command.Close()
	_, err = command.Wait()
	return s.fault(err)
}

// Remove deletes the message of this Message-ID from a folder. Where the server cannot expunge one
// message alone, it is only marked as deleted.
func (s *Session) Remove(folder Folder, messageID string) error {
	found, err := s.find(folder, messageID)
	if err != nil || len(found) == 0 {
		return err
	}
	deleted := &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{imap.FlagDeleted}}
	if err := s.client.Store(found, deleted, nil).Close(); err != nil || !s.client.Caps().Has(imap.CapUIDPlus) {
		return s.fault(err)
	}
	return s.fault(s.client.UIDExpunge(found).Close())
}
