package contact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/internal/phrase"
	"max/providers/contacts"
	"max/tiers/actions"
	"max/tiers/turn"
)

// The details of a contact that can be asked for. Without one, it is how to reach them.
const (
	phone    = "phone"
	email    = "email"
	address  = "address"
	birthday = "birthday"
)

var nouns = map[string]string{phone: "number", email: "email address", address: "address", birthday: "birthday"}

const (
	mostChoices = 4
	longestName = 300 // bytes
)

type findArgs struct {
	Name   string `json:"name" jsonschema:"a name, a nickname, an email address, a number or a contact's id"`
	Detail string `json:"detail,omitempty" jsonschema:"phone, email, address or birthday"`
	Kind   string `json:"kind,omitempty" jsonschema:"mobile, home or work"`
}

// Found is a contact, or what the mail shows of somebody who is none.
type Found struct {
	Contact Contact `json:"contact"`
	Detail  string  `json:"detail,omitempty"`
	Kind    string  `json:"kind,omitempty"`
	// FromMail says that the detail is from a message, and in no address book.
	FromMail bool         `json:"from_mail,omitempty"`
	Source   *turn.Source `json:"source,omitempty"`
	Stale    string       `json:"stale,omitempty"`
}

func (c Contact) details(detail string) []contacts.Detail {
	switch {
	case detail == phone:
		return c.Phones
	case detail == email:
		return c.Emails
	case detail == address:
		return c.Addresses
	case detail == birthday && c.Birthday != "":
		return []contacts.Detail{{Value: c.Birthday}}
	}
	return nil
}

func (c Contact) has(detail string) bool { return detail == "" || len(c.details(detail)) > 0 }

// people are the contacts of a name, or else those who have written under it.
func (s *addressBook) people(c actions.Context, name string) (found []Contact, fromMail bool) {
	if found = s.Named(c, name); len(found) > 0 || s.Mail == nil {
		return found, false
	}
	for _, sender := range s.Mail.Senders(c, name) {
		card := contacts.Card{Name: cmp.Or(sender.Name, sender.Address), Emails: with(nil, sender.Address)}
		found = append(found, Contact{ID: sender.Address, Card: card})
	}
	return found, true
}

func (s *addressBook) find(c actions.Context, args findArgs) (*actions.Outcome[Found], error) {
	switch {
	case strings.TrimSpace(args.Name) == "":
		return nil, cmp.Or(s.reachable(c), actions.Need("name", actions.Name, "Who do you mean?"))
	case len(args.Name) > longestName:
		return nil, actions.Refuse(actions.Invalid, "That name is too long.")
	case args.Detail != "" && nouns[args.Detail] == "":
		return nil, actions.Refuse(actions.Invalid, "The detail must be phone, email, address or birthday.")
	}
	people, fromMail := s.people(c, args.Name)
	stale := s.services.Staleness(kindName, c.Now)
	if len(people) == 0 {
		nobody := strings.TrimSpace("I can't find " + ToListener(args.Name) + " in your contacts. " + stale)
		return nil, cmp.Or(s.connected(c), actions.Refuse(actions.NotFound, "%s", nobody))
	}
	if people = distinct(people, args.Detail); len(people) > 1 {
		return nil, actions.Ask(whichOf(args.Name, people))
	}
	found := Found{Contact: people[0], Detail: args.Detail, Kind: args.Kind, FromMail: fromMail, Stale: stale}
	if args.Detail == phone && !found.Contact.has(phone) {
		s.addSignature(c, &found)
	}
	return actions.Answer(found), nil
}

// reachable fails if there is nowhere to look.
func (s *addressBook) reachable(c actions.Context) error {
	if len(s.services.Of("mail")) > 0 {
		return nil
	}
	return s.connected(c)
}

// distinct takes cards of one name for one person where they do not disagree, as when two address
// books have them.
func distinct(people []Contact, detail string) (kept []Contact) {
	for _, c := range people {
		same := slices.IndexFunc(kept, func(k Contact) bool {
			agree := slices.Equal(k.details(cmp.Or(detail, phone)), c.details(cmp.Or(detail, phone)))
			return k.Name == c.Name && (agree || !k.has(detail) || !c.has(detail))
		})
		if same < 0 {
			kept = append(kept, c)
		} else if !kept[same].has(detail) {
			kept[same] = c
		}
	}
	return kept
}

func (s *addressBook) addSignature(c actions.Context, found *Found) {
	for _, email := range found.Contact.Emails {
		if s.Mail == nil {
			return
		}
		if signed, ok := s.Mail.Signature(c, email.Value); ok {
			found.Contact.Phones = []contacts.Detail{{Value: signed.Phone}}
			found.FromMail, found.Source = true, &signed.Source
			return
		}
	}
}

func whichOf(name string, people []Contact) actions.Question {
	if len(people) > mostChoices {
		text := fmt.Sprintf("I have %d people for %s. What's the full name?", len(people), ToListener(name))
		return actions.Question{Text: text, Takes: actions.Name, Argument: "name"}
	}
	q := actions.Question{Takes: actions.OneOf, Argument: "name"}
	var names []string
	for _, c := range people {
		choice := actions.Choice{ID: c.ID, Name: c.Name, Words: strings.Join(c.Known, " ")}
		twin := slices.ContainsFunc(people, func(p Contact) bool { return p.Name == c.Name && p.ID != c.ID })
		if apart := slices.Concat(c.Emails, c.Phones, c.Addresses); twin && len(apart) > 0 {
			choice.Name += " (" + apart[0].Value + ")"
		}
		q.Choices, names = append(q.Choices, choice), append(names, choice.Name)
	}
	q.Text = "Which one: " + strings.Join(names, " or ") + "?"
	return q
}

// Reply implements actions.Result.
func (f Found) Reply(now time.Time) actions.Reply {
	reply := actions.Reply{Text: f.text(now), Refs: actions.Refs(PersonKind, f.Contact.ID)}
	if f.Source != nil {
		reply.Sources, reply.Certainty = []turn.Source{*f.Source}, turn.Likely
	} else if !f.Contact.has(f.Detail) {
		reply.Certainty = turn.Unknown
	}
	reply.Text = strings.TrimSpace(reply.Text + " " + f.Stale)
	return reply
}

func (f Found) text(now time.Time) string {
	c, noun := f.Contact, nouns[f.Detail]
	switch {
	case f.Source != nil:
		return fmt.Sprintf("I have no number for %s in your contacts, but their email gives %s.",
			c.Name, c.Phones[0].Value)
	case f.FromMail && f.Detail == email:
		return fmt.Sprintf("%s wrote from %s.", c.Name, c.Emails[0].Value)
	case f.FromMail && len(c.Emails) > 0:
		return fmt.Sprintf("%s isn't in your contacts. The mail shows only %s.", c.Name, c.Emails[0].Value)
	case f.Detail == "":
		all := slices.Concat(c.Phones, c.Emails, c.Addresses)
		if len(all) == 0 {
			return c.Name + " is in your contacts, with no number or address."
		}
		return c.Name + " is in your contacts: " + labelled(all) + "."
	case !c.has(f.Detail):
		return fmt.Sprintf("%s is in your contacts, but with no %s.", c.Name, noun)
	case f.Detail == birthday:
		return c.Name + "'s birthday is " + sayBirthday(c.Birthday, now) + "."
	}
	all := c.details(f.Detail)
	wanted := slices.DeleteFunc(slices.Clone(all), func(d contacts.Detail) bool {
		return f.Kind != "" && d.Label != f.Kind
	})
	switch len(wanted) {
	case 0:
		return fmt.Sprintf("I have no %s %s marked for %s, only %s.", f.Kind, noun, c.Name, labelled(all))
	case 1:
		return fmt.Sprintf("%s's %s is %s.", c.Name, strings.TrimSpace(wanted[0].Label+" "+noun), wanted[0].Value)
	}
	return c.Name + ": " + labelled(wanted) + "."
}

func labelled(details []contacts.Detail) string {
	var all []string
	for _, d := range details[:min(len(details), mostChoices)] {
		all = append(all, strings.TrimSpace(d.Label+" "+d.Value))
	}
	return strings.Join(all, "; ")
}

func sayBirthday(date string, now time.Time) string {
	day, err := time.Parse(time.DateOnly, date)
	text := day.Format("January 2, 2006")
	if err != nil {
		day, _ = time.Parse("--01-02", date)
		text = day.Format("January 2")
	}
	if day.Month() == now.Month() && day.Day() == now.Day() {
		return "today, " + text
	}
	return text
}

type listArgs struct {
	Limit int `json:"limit,omitempty" jsonschema:"the most to list; 20 without it"`
}

// Listed is the contacts by name.
type Listed struct {
	Count    int       `json:"count"`
	Contacts []Contact `json:"contacts" jsonschema:"the first of them"`
	Stale    string    `json:"stale,omitempty"`
}

func (s *addressBook) list(c actions.Context, args listArgs) (*actions.Outcome[Listed], error) {
	const usual, most = 20, 1000
	ix, err := s.view.Get(c)
	first := ix.all[:min(len(ix.all), cmp.Or(max(args.Limit, 0), usual), most)]
	listed := Listed{Count: len(ix.all), Contacts: append([]Contact{}, first...)}
	listed.Stale = s.services.Staleness(kindName, c.Now)
	return actions.Answer(listed), cmp.Or(err, s.connected(c))
}

// Reply implements actions.Result.
func (l Listed) Reply(time.Time) actions.Reply {
	const spoken = 6
	text := "You have " + phrase.Count(l.Count, "contact")
	if l.Count > 0 && l.Count <= min(spoken, len(l.Contacts)) {
		var names []string
		for _, c := range l.Contacts {
			names = append(names, c.Name)
		}
		text += ": " + phrase.Join(names)
	} else if l.Count > 0 {
		text += ". Ask for one by name"
	}
	return actions.Reply{Text: strings.TrimSpace(text + ". " + l.Stale)}
}
