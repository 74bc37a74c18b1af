package mail

import (
	"context"
	"math"
	"slices"
	"strings"

	"max/providers/mail"
	"max/retrieval"
	"max/retrieval/keyword"
	"max/tiers/skills/contact"
)

const (
	messagesRead = 3    // for one question
	leastMatch   = 0.35 // the share of a question's weight that a message must have
	mostTerms    = 24
	passageBytes = 600
)

// Passages gives the text of the few messages that have most of a question's words, the likeliest
// first, for the reading that files get. The message at path, if that is one, is among them.
func (m *Mailbox) Passages(ctx context.Context, question, path string) (passages []retrieval.Passage) {
	in, _ := m.view.Get(ctx) // mail that cannot be read answers nothing
	messages := in.likeliest(question)
	if topic := in.at(path); topic != nil && !slices.Contains(messages, topic) {
		messages = append(messages, topic)
	}
	for _, message := range messages {
		text, _ := m.textOf(ctx, message)
		for _, part := range joined(text) {
			passages = append(passages, retrieval.Passage{
				Path:  message.summary().source("").Path,
				Title: message.Subject,
				Text:  part,
				Date:  message.Received.Local(),
			})
		}
	}
	return passages
}

// joined runs short paragraphs together where they stand so in the message.
func joined(text string) (parts []string) {
	for _, paragraph := range paragraphs(text) {
		if n := len(parts) - 1; n >= 0 {
			if both := parts[n] + "\n\n" + paragraph; len(both) <= passageBytes && strings.Contains(text, both) {
				parts[n] = both
				continue
			}
		}
		parts = append(parts, paragraph)
	}
	return parts
}

// likeliest weighs each word by how few messages have it. Of two that match alike, the newer wins.
func (in inbox) likeliest(question string) (best []*message) {
	terms := slices.DeleteFunc(keyword.QueryTerms(question), func(term string) bool {
		return slices.Contains(aboutMail, term)
	})
	scores, whole := make([]float64, len(in.messages)), 0.0
	var having []int
	for _, hash := range hashes(terms[:min(len(terms), mostTerms)]) {
		having = having[:0]
		for i, m := range in.messages {
			if m.Words.has(hash) {
				having = append(having, i)
			}
		}
		weight := math.Log(1 + float64(len(in.messages))/float64(max(len(having), 1)))
		whole += weight
		for _, i := range having {
			scores[i] += weight
		}
	}
	for range min(len(scores), messagesRead) {
		if i := slices.Index(scores, slices.Max(scores)); scores[i] > leastMatch*whole {
			best, scores[i] = append(best, in.messages[i]), 0
		}
	}
	return best
}

// aboutMail are the words by which a question points at mail, or at a kind of answer.
var aboutMail = keyword.Terms("email mail message inbox according say said write wrote tell told time day many")

// Senders implements contact.Mail.
func (m *Mailbox) Senders(ctx context.Context, name string) (found []contact.Sender) {
	in, _ := m.view.Get(ctx)
	for _, person := range in.peopleNamed(name) {
		found = append(found, contact.Sender{Name: person.Name, Address: person.Address})
	}
	return found
}

// peopleNamed finds senders by their name or their whole address, each address once.
func (in inbox) peopleNamed(name string) (found []mail.Person) {
	wanted, seen := contact.NameWords(name), map[string]bool{"": true}
	for _, s := range in.senders {
		named := contact.Among(wanted, s.words) && contact.Among(wanted, contact.NameWords(s.Name))
		if address := strings.ToLower(s.Address); !seen[address] && (named || strings.EqualFold(name, address)) {
			found, seen[address] = append(found, s.Person), true
		}
	}
	return found
}

// Signature implements contact.Mail.
func (m *Mailbox) Signature(ctx context.Context, address string) (contact.Signature, bool) {
	in, _ := m.view.Get(ctx)
	left := messagesRead
	for _, message := range in.messages {
		if !strings.EqualFold(message.From.Address, address) {
			continue
		}
		text, _ := m.textOf(ctx, message)
		if all := phoneLine.FindAllStringSubmatch(ownWords(text), -1); all != nil {
			last := all[len(all)-1]
			return contact.Signature{Phone: last[1] + last[2], Source: message.summary().source(last[0])}, true
		}
		if left--; left == 0 {
			break
		}
	}
	return contact.Signature{}, false
}
