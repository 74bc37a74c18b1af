package mail

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"slices"
	"strings"
	"time"

	"max/providers/mail"
	"max/tiers/connections"
	"max/tiers/skills/contact"
	"max/tiers/turn"
)

// inbox is the copies of all mailboxes, without their text.
type inbox struct {
	messages []*message // the newest first
	byID     map[string]*message
	senders  []sender // who wrote last comes first
}

type message struct {
	*stored
	connection, key string
	unread, flagged bool
	size            int // of its Data
}

type sender struct {
	mail.Person
	words []string // of the name and the address
}

func buildInbox(items []connections.Item, before inbox) inbox {
	next := inbox{byID: make(map[string]*message, len(items))}
	for _, item := range items {
		m := &message{
			connection: item.Connection,
			key:        item.Key,
			unread:     strings.Contains(item.Tag, unreadTag),
			flagged:    strings.Contains(item.Tag, flaggedTag),
		}
		if old := before.byID[m.id()]; old != nil && old.size == len(item.Data) {
			m.stored = old.stored
		} else if m.stored = new(stored); json.Unmarshal(item.Data, m.stored) != nil {
			continue
		}
		m.size = len(item.Data)
		next.messages, next.byID[m.id()] = append(next.messages, m), m
	}
	slices.SortFunc(next.messages, func(a, b *message) int {
		return cmp.Or(b.Received.Compare(a.Received), cmp.Compare(len(b.key), len(a.key)), cmp.Compare(b.key, a.key))
	})
	seen := map[mail.Person]bool{}
	for _, m := range next.messages {
		if !seen[m.From] {
			seen[m.From] = true
			words := contact.NameWords(m.From.Name + " " + m.From.Address)
			next.senders = append(next.senders, sender{Person: m.From, words: words})
		}
	}
	return next
}

func (m *message) id() string { return m.connection + "/" + m.key }

// SourcePrefix begins the path of a source that is a message. Its id follows, and then a slash and
// the name that the source is called by.
const SourcePrefix = "mail:"

var notInPaths = strings.NewReplacer("/", " ", `\`, " ")

func (s Summary) source(quote string) turn.Source {
	name := "email from " + notInPaths.Replace(nameOf(s.From)) + ".mail"
	return turn.Source{Path: SourcePrefix + s.ID + "/" + name, Quote: quote}
}

// at finds the message of a source's path, or nil.
func (in inbox) at(source string) *message {
	return in.byID[path.Dir(strings.TrimPrefix(source, SourcePrefix))]
}

func nameOf(p mail.Person) string { return cmp.Or(p.Name, p.Address, "an unknown sender") }

// inFull gives the address too, since a sender chooses their own name.
func inFull(p mail.Person) string {
	if p.Name == "" {
		return p.Address
	}
	return p.Name + " (" + p.Address + ")"
}

func (m *Mailbox) textOf(ctx context.Context, message *message) (string, error) {
	bodies, err := m.Services.Bodies(ctx, message.connection, message.key)
	return bodies[message.key], err
}

// sendersNamed finds who is meant among those who have written: by their own name and address, or
// by what the contacts call them.
func (m *Mailbox) sendersNamed(ctx context.Context, in inbox, name string) map[mail.Person]bool {
	addresses, wanted := map[string]bool{}, contact.NameWords(name)
	if address, given := contact.SpokenAddress(name); given {
		addresses[strings.ToLower(address)], wanted = true, nil
	} else {
		for _, card := range m.Contacts.Named(ctx, name) {
			for _, email := range card.Emails {
				addresses[strings.ToLower(email.Value)] = true
			}
		}
	}
	found := map[mail.Person]bool{}
	for _, s := range in.senders {
		if addresses[strings.ToLower(s.Address)] || contact.Among(wanted, s.words) {
			found[s.Person] = true
		}
	}
	return found
}

// Summary is a message without its text.
type Summary struct {
	ID          string      `json:"id"`
	From        mail.Person `json:"from"`
	Subject     string      `json:"subject"`
	Received    time.Time   `json:"received"`
	Unread      bool        `json:"unread"`
	Flagged     bool        `json:"flagged,omitempty"`
	Attachments []string    `json:"attachments,omitempty"`
}

func (m *message) summary() Summary {
	return Summary{
		ID:          m.id(),
		From:        m.From,
		Subject:     m.Subject,
		Received:    m.Received,
		Unread:      m.unread,
		Flagged:     m.flagged,
		Attachments: m.Files,
	}
}

func summaries(messages []*message, most int) []Summary {
	all := []Summary{}
	for _, m := range messages[:min(len(messages), most)] {
		all = append(all, m.summary())
	}
	return all
}
