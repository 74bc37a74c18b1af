package mail

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/providers/mail"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/skills/contact"
)

const (
	mostRecipients = 20
	mostChoices    = 4
	longestTo      = 2000 // bytes
)

// Addressing is who a message is for, as the person named them.
type Addressing struct {
	To     string `json:"to,omitempty" jsonschema:"names or addresses, with commas between them"`
	Chosen string `json:"chosen,omitempty" jsonschema:"one more address, as the answer to a question"`
}

var (
	betweenPeople = regexp.MustCompile(`(?i)\s*[,;]\s*(?:and\s+)?|\s+and\s+`)
	oneself       = pattern.Must(`me|myself`)
)

func splitPeople(text string) []string {
	return slices.DeleteFunc(betweenPeople.Split(strings.TrimSpace(text), -1), func(s string) bool { return s == "" })
}

// recipients gives each name its address. It asks about a name that has none or several, and never
// guesses. call is the one that is being decided.
func (m *Mailbox) recipients(
	c actions.Context, from connections.Connection, a Addressing, call actions.Call,
) (people []mail.Person, _ error) {
	names := splitPeople(a.To)
	if a.Chosen != "" {
		names = append([]string{a.Chosen}, names...)
	}
	switch {
	case len(names) == 0:
		return nil, actions.Need("to", actions.Words, "Who is it for?")
	case len(names) > mostRecipients || len(a.To)+len(a.Chosen) > longestTo:
		return nil, actions.Refuse(actions.Invalid, "That's too many people. I write to %d at most.", mostRecipients)
	}
	for i, name := range names {
		found := m.candidates(c, from, name)
		if len(found) == 1 {
			people, names[i] = withPeople(people, found[0]), found[0].Address
			continue
		}
		spelledOut := strings.Contains(name, "@") || name == a.Chosen
		if len(found) == 0 && spelledOut {
			return nil, actions.Refuse(actions.Invalid, "“%s” is no email address, so I've written nothing.",
				mail.OneLine(name, longestName))
		}
		question := whichAddress(mail.OneLine(strings.TrimRight(name, ".!?"), longestName), found)
		question.Call = call.With("to", strings.Join(slices.Delete(names, i, i+1), ", ")).With("chosen", "")
		return nil, actions.Ask(question)
	}
	return people, nil
}

func withPeople(people []mail.Person, more ...mail.Person) []mail.Person {
	for _, p := range more {
		if !slices.ContainsFunc(people, func(q mail.Person) bool { return strings.EqualFold(p.Address, q.Address) }) {
			people = append(slices.Clip(people), p)
		}
	}
	return people
}

// candidates looks among those who have written only where no contact has an address, since
// anybody can write under any name.
func (m *Mailbox) candidates(c actions.Context, from connections.Connection, name string) (found []mail.Person) {
	if pattern.NewSentence(name, nil).Is(oneself) && senderOf(from).Address != "" {
		return []mail.Person{senderOf(from)}
	}
	in, _ := m.view.Get(c) // it was read when the connection was looked for
	if address, given := contact.SpokenAddress(name); given {
		person := mail.Person{Address: address}
		if card, known := m.Contacts.WithAddress(c, address); known {
			person.Name = card.Name
		} else if senders := in.peopleNamed(address); len(senders) > 0 {
			person.Name = senders[0].Name
		}
		return []mail.Person{person}
	}
	if strings.Contains(name, "@") {
		return nil
	}
	for _, card := range m.Contacts.Named(c, name) {
		for _, email := range card.Emails {
			if mail.ValidAddress(email.Value) {
				found = withPeople(found, mail.Person{Name: card.Name, Address: email.Value})
			}
		}
	}
	if len(found) > 0 {
		return found
	}
	return in.peopleNamed(name)
}

func whichAddress(name string, found []mail.Person) actions.Question {
	q := actions.Question{Argument: "chosen", Takes: actions.Words}
	switch name = contact.ToListener(name); {
	case len(found) == 0:
		q.Text = "I have no email address for " + name + ". What is it?"
	case len(found) > mostChoices:
		q.Text = fmt.Sprintf("I have %d addresses for %s. What's the full name?", len(found), name)
	default:
		var all []string
		for _, p := range found {
			all = append(all, inFull(p))
			words := strings.Join(contact.NameWords(p.Address), " ")
			q.Choices = append(q.Choices, actions.Choice{ID: p.Address, Name: cmp.Or(p.Name, p.Address), Words: words})
		}
		q.Takes, q.Text = actions.OneOf, "Which one: "+strings.Join(all, ", or ")+"?"
	}
	return q
}
