package mail

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"max/providers/mail"
	"max/retrieval/document"
	"max/tiers/connections"
)

// The bounds of the copy, besides its days.
const (
	mostMessages = 25_000
	fetchedBytes = 256 << 10 // of each message; its text comes before its attachments
	keptBytes    = 16 << 10  // of its text
	mostFiles    = 10        // names of attachments

	longestName    = 80 // characters
	longestSubject = 200

	fetchedAtOnce = 100
)

// stored is a message's Data in the copy. Its JSON is a stored format. The flags are in its tag,
// and its text is its body.
type stored struct {
	mail.Envelope
	Subject  string    `json:"subject,omitempty"`
	Received time.Time `json:"received"`
	Files    []string  `json:"files,omitempty"`
	Words    wordSet   `json:"words,omitempty"`
}

const (
	unreadTag  = "u"
	flaggedTag = "f"
)

func tagOf(e mail.Entry) (tag string) {
	if e.Unread {
		tag += unreadTag
	}
	if e.Flagged {
		tag += flaggedTag
	}
	return tag
}

// keyOf holds the validity, so that nothing copied under another one is taken for current.
func keyOf(inbox mail.Inbox, uid uint32) string { return fmt.Sprintf("%d.%d", inbox.Validity, uid) }

func (m *Mailbox) refresh(ctx context.Context, link connections.Link, mirror *connections.Copy) error {
	return m.withSession(ctx, link.ID, func(session *mail.Session) error {
		inbox, err := session.List(time.Now().AddDate(0, 0, -daysOf(link.Connection)), mostMessages)
		if err != nil {
			return err
		}
		tags, reflagged := map[string]string{}, map[string]string{}
		var fresh []uint32
		for _, entry := range inbox.Entries {
			key := keyOf(inbox, entry.UID)
			tags[key] = tagOf(entry)
			if before, known := mirror.Tags[key]; !known {
				fresh = append(fresh, entry.UID)
			} else if before != tags[key] {
				reflagged[key] = tags[key]
			}
		}
		// Before any is put, so that no part of a recopy stands beside what it replaces.
		mirror.KeepOnly(func(key string) bool {
			_, listed := tags[key]
			return listed
		})
		if err := m.retag(ctx, link.ID, reflagged, mirror); err != nil {
			return err
		}
		for uids := range slices.Chunk(fresh, fetchedAtOnce) {
			err := session.Fetch(uids, fetchedBytes, func(raw mail.Raw) error {
				item := itemOf(raw)
				item.Key = keyOf(inbox, raw.UID)
				item.Tag = tags[item.Key]
				return cmp.Or(mirror.Put(item), mirror.Idle())
			})
			if err != nil {
				return err
			}
		}
		return m.settleDrafts(session, link.Connection)
	})
}

// retag gives messages their new flags without fetching them again.
func (m *Mailbox) retag(ctx context.Context, id string, tags map[string]string, mirror *connections.Copy) error {
	if len(tags) == 0 {
		return nil
	}
	items, err := m.Services.Items(ctx, id)
	if err != nil {
		return err
	}
	bodies, err := m.Services.Bodies(ctx, id, slices.Collect(maps.Keys(tags))...)
	if err != nil {
		return err
	}
	for _, item := range items {
		if tag, changed := tags[item.Key]; changed {
			item.Tag, item.Body = tag, bodies[item.Key]
			if err := mirror.Put(item); err != nil {
				return err
			}
		}
	}
	return nil
}

// itemOf keeps even a message that cannot be read, so that it is counted and not fetched again.
func itemOf(raw mail.Raw) connections.Item {
	s := stored{Envelope: mail.ReadEnvelope(raw.Content), Received: raw.Received}
	var text string
	if parsed, _ := document.ParseMessage(raw.Content); parsed != nil {
		s.Subject = mail.OneLine(parsed.Subject, longestSubject)
		if s.From.Address == "" {
			s.From.Name = mail.OneLine(parsed.Sender, longestName)
		}
		for _, file := range parsed.Attachments[:min(len(parsed.Attachments), mostFiles)] {
			s.Files = append(s.Files, mail.OneLine(file.Name, longestName))
		}
		text = printable(parsed.Body[:min(len(parsed.Body), keptBytes)])
	}
	s.Words = wordsOf(strings.Join(slices.Concat([]string{s.From.Name, s.Subject}, s.Files, []string{text}), "\n"))
	data, _ := json.Marshal(s) // plain data
	return connections.Item{Data: data, Body: text}
}
