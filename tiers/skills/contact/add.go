package contact

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/internal/problem"
	"max/providers/contacts"
	"max/providers/dav"
	"max/providers/mail"
	"max/tiers/actions"
	"max/tiers/connections"
)

type addArgs struct {
	Name  string `json:"name"`
	Phone string `json:"phone,omitempty"`
	Email string `json:"email,omitempty"`
	Reach string `json:"reach,omitempty" jsonschema:"a number or an email address, as the answer to a question"`
}

// Added is a new card, or new details on one.
type Added struct {
	Name       string `json:"name"`
	Phone      string `json:"phone,omitempty"`
	Email      string `json:"email,omitempty"`
	New        bool   `json:"new"`
	Connection string `json:"connection"`
	URL        string `json:"url"`
	UID        string `json:"uid,omitempty"`
	// Card is the whole contact afterwards.
	Card contacts.Card `json:"card"`
}

func (a Added) what() string {
	details := phrase.Join(slices.DeleteFunc([]string{a.Phone, a.Email}, func(s string) bool { return s == "" }))
	if a.New {
		return a.Name + " to your contacts, with " + details
	}
	return details + " to " + a.Name + " in your contacts"
}

// Reply implements actions.Result.
func (a Added) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: "Added " + a.what() + ".", Refs: actions.Refs(PersonKind, a.Connection+"/"+a.URL)}
}

func (s *addressBook) add(c actions.Context, args addArgs) (*actions.Outcome[Added], error) {
	if err := s.connected(c); err != nil {
		return nil, err
	}
	books := slices.DeleteFunc(s.services.Of(kindName), func(c connections.Connection) bool {
		return c.Options[optionBook] == ""
	})
	if len(books) == 0 {
		return nil, actions.Refuse(actions.NotAllowed, "I can only read those contacts. Adding needs a CardDAV server.")
	}
	added, err := detailsToAdd(args)
	if err != nil {
		return nil, err
	}
	people := slices.DeleteFunc(s.Named(c, args.Name), func(p Contact) bool {
		writable := slices.ContainsFunc(books, func(b connections.Connection) bool { return b.ID == p.connection })
		return !writable || p.ID != args.Name && !Among(NameWords(args.Name), p.name)
	})
	switch len(people) {
	case 0:
		added.New, added.Connection, added.UID = true, books[0].ID, audit.NewID()
		added.URL, added.Card.Name = books[0].Options[optionBook]+added.UID+".vcf", added.Name
	case 1:
		added.Name, added.Connection, added.URL = people[0].Name, people[0].connection, people[0].key
		added.Card = people[0].Card
	default:
		return nil, actions.Ask(whichOf(args.Name, people))
	}
	if added.isIn(added.Card) {
		return nil, actions.Refuse(actions.Invalid, "%s already has that in your contacts.", added.Name)
	}
	added.Card.Phones, added.Card.Emails = with(added.Card.Phones, added.Phone), with(added.Card.Emails, added.Email)
	return actions.Outside(s.addingEffect(), added).Warn("Shall I add " + added.what() + "?"), nil
}

func with(details []contacts.Detail, value string) []contacts.Detail {
	if value == "" {
		return details
	}
	return append(slices.Clip(details), contacts.Detail{Value: value})
}

func detailsToAdd(args addArgs) (added Added, _ error) {
	const longest = 80
	if added.Name = mail.OneLine(args.Name, longest); added.Name == "" {
		return added, actions.Need("name", actions.Name, "What's their name?")
	}
	for _, given := range []string{args.Phone, args.Email, args.Reach} {
		if number, ok := spokenNumber(given); ok {
			added.Phone = number
		} else if address, ok := SpokenAddress(given); ok {
			added.Email = address
		} else if given != "" {
			return added, actions.Refuse(actions.Invalid,
				"“%s” is no number and no email address, so I've added nothing.", mail.OneLine(given, longest))
		}
	}
	if added.Phone+added.Email == "" {
		return added, actions.Need("reach", actions.Words, "What's the number or the email address?")
	}
	return added, nil
}

func (a Added) isIn(card contacts.Card) bool {
	dials := func(d contacts.Detail) bool { return sameNumber(digitsOf(d.Value), digitsOf(a.Phone)) }
	reaches := func(d contacts.Detail) bool { return strings.EqualFold(d.Value, a.Email) }
	return (a.Phone == "" || slices.ContainsFunc(card.Phones, dials)) &&
		(a.Email == "" || slices.ContainsFunc(card.Emails, reaches))
}

func (s *addressBook) addingEffect() actions.Effect[Added] {
	return actions.Effect[Added]{
		Name:     addAction,
		Deadline: 20 * time.Second,
		Intent:   func(a Added) string { return "Add " + a.what() + "." },
		Make: func(ctx context.Context, a Added) error {
			if err := explain(s.put(ctx, a)); err != nil {
				report := problem.Of(err)
				return actions.Refuse(report.Code, "I couldn't add that: %s.", report.Message)
			}
			return nil
		},
		Happened: s.wasAdded,
		Record: func(tx *audit.Tx, a Added) error {
			tx.Irreversible()
			return connections.Write(tx, a.Connection, []connections.Item{cardItem(a.URL, "", a.Card)}, nil)
		},
	}
}

func (s *addressBook) client(ctx context.Context, id string) (*dav.Client, error) {
	link, err := s.services.Link(ctx, id)
	if err != nil {
		return nil, err
	}
	return clientOf(link)
}

// put adds lines to the card as the server has it now, so that nothing else on it changes.
func (s *addressBook) put(ctx context.Context, a Added) error {
	client, err := s.client(ctx, a.Connection)
	if err != nil {
		return err
	}
	card := dav.Object{URL: a.URL, Data: contacts.Blank(a.UID, a.Name)}
	if !a.New {
		if card, err = client.Get(ctx, dav.Object{URL: a.URL}); err != nil {
			return err
		}
	}
	card.Data = contacts.Extended(card.Data, a.Phone, a.Email)
	_, err = client.Put(ctx, dav.CardDAV, card)
	return err
}

func (s *addressBook) wasAdded(ctx context.Context, a Added) (bool, error) {
	client, err := s.client(ctx, a.Connection)
	if err != nil {
		return false, err
	}
	card, err := client.Get(ctx, dav.Object{URL: a.URL})
	if errors.Is(err, dav.ErrNotFound) {
		return false, nil
	}
	return slices.ContainsFunc(contacts.Parse(card.Data), a.isIn), err
}
