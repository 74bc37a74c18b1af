package mail

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/internal/phrase"
	"max/providers/mail"
	"max/tiers/actions"
)

// Writer is somebody whose mail is unread.
type Writer struct {
	mail.Person
	Count   int     `json:"count"`
	Contact bool    `json:"contact" jsonschema:"they are in the person's contacts"`
	Latest  Summary `json:"latest"`
}

// Unread is who has written, for the briefing and for Today. Its reply is one sentence.
type Unread struct {
	Connected bool     `json:"connected"`
	Count     int      `json:"count"`
	Senders   int      `json:"senders"`
	Writers   []Writer `json:"writers" jsonschema:"some of the senders: contacts first, and then the latest"`
	Stale     string   `json:"stale,omitempty"`
}

func (m *Mailbox) unread(c actions.Context, _ actions.None) (*actions.Outcome[Unread], error) {
	unread := Unread{Connected: len(m.Services.Of(kindName)) > 0, Writers: []Writer{}}
	if !unread.Connected {
		return actions.Answer(unread), nil
	}
	messages, err := m.find(c, Filter{Unread: true})
	if err != nil {
		return nil, err
	}
	var known, others []Writer
	counts := map[string]int{}
	for _, message := range messages {
		address := strings.ToLower(message.From.Address)
		if counts[address]++; counts[address] > 1 {
			continue
		}
		writer := Writer{Person: message.From, Latest: message.summary()}
		if card, found := m.Contacts.WithAddress(c, address); found {
			writer.Name, writer.Contact = cmp.Or(card.Name, writer.Name), true
			known = append(known, writer)
		} else {
			others = append(others, writer)
		}
	}
	for _, writer := range slices.Concat(known, others)[:min(len(counts), usualListed)] {
		writer.Count = counts[strings.ToLower(writer.Address)]
		unread.Writers = append(unread.Writers, writer)
	}
	unread.Count, unread.Senders, unread.Stale = len(messages), len(counts), m.Services.Staleness(kindName, c.Now)
	return actions.Answer(unread), nil
}

// Reply implements actions.Result.
func (u Unread) Reply(time.Time) actions.Reply {
	if !u.Connected {
		return actions.Reply{Text: notConnected}
	}
	if u.Count == 0 {
		return actions.Reply{Text: sentences("You have no unread email.", u.Stale)}
	}
	var names []string
	var latest []Summary
	for _, writer := range u.Writers[:min(len(u.Writers), spokenMessages)] {
		names, latest = append(names, nameOf(writer.Person)), append(latest, writer.Latest)
	}
	if more := u.Senders - len(names); more > 0 {
		names = append(names, phrase.Count(more, "other"))
	}
	text := fmt.Sprintf("You have %s, from %s.", phrase.Count(u.Count, "unread email"), phrase.Join(names))
	return actions.Reply{Text: sentences(text, u.Stale), Refs: refsTo(latest, nil)}
}
