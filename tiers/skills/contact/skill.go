package contact

import (
	"context"
	"embed"

	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/skills/skill"
	"max/tiers/turn"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

const (
	findAction   = "contact.find"
	listAction   = "contact.list"
	addAction    = "contact.add"
	manageAction = "contact.manage"
)

// Sender is somebody who has written.
type Sender struct{ Name, Address string }

// Signature is a number that somebody gave in a message.
type Signature struct {
	Phone  string
	Source turn.Source
}

// Mail is what the inbox shows of people.
type Mail interface {
	// Senders finds those who have written under a name, or from an address.
	Senders(ctx context.Context, name string) []Sender
	// Signature finds a number in the latest messages from an address.
	Signature(ctx context.Context, address string) (Signature, bool)
}

// Elsewhere is where to look for what no contact has. Either field may be nil.
type Elsewhere struct {
	Mail Mail
	// Memory gives the person's own plain answer to a question, if there is one.
	Memory func(c actions.Context, question string) (actions.Reply, bool)
}

type addressBook struct {
	*Book
	Elsewhere
}

// Skill declares the actions.
func (b *Book) Skill(elsewhere Elsewhere) skill.Skill {
	s := &addressBook{Book: b, Elsewhere: elsewhere}
	return skill.Skill{
		Actions: []*actions.Action{
			actions.Define(actions.Spec{
				Name:        findAction,
				Description: "Look up a contact's number, email, address or birthday.",
				Risk:        actions.Read,
			}, s.find),
			actions.Define(actions.Spec{
				Name:        listAction,
				Description: "List the contacts.",
				Risk:        actions.Read,
			}, s.list),
			actions.Define(actions.Spec{
				Name:        addAction,
				Description: "Add a contact, or a number or an email address to one.",
				Risk:        actions.Final, // MAX deletes no card, so it could not undo this
			}, s.add),
			actions.Define(actions.Spec{
				Name:        manageAction,
				Description: "Say what is left to a contacts program.",
				Risk:        actions.Read,
				PersonOnly:  true,
			}, manage),
		},
		Effects: []actions.Recoverable{s.addingEffect()},
		Grammar: understanding.Grammar{
			Data: data,
			Readers: map[string]understanding.Reader{
				findAction:            s.readFind,
				findAction + " known": s.readKnown,
				findAction + " other": s.readOther,
				findAction + " more":  s.readMore,
				addAction:             s.readAdd,
			},
			Kinds:  kinds,
			People: func() []string { return b.index(context.Background()).people },
			Help: []understanding.Help{{
				Family: "contact",
				Topic:  "contacts",
				Words:  []string{"contact", "address book", "phone book"},
				Try:    []string{"look up Noor in my contacts", "add Sam to my contacts"},
			}},
		},
	}
}

func (s *addressBook) connected(c actions.Context) error {
	if len(s.services.Of(kindName)) > 0 {
		return nil
	}
	how := connections.HowToConnect(c.Actor, "contacts ADDRESS")
	return actions.Refuse(actions.NotConnected, "Your address book isn't connected. %s", how)
}

func manage(actions.Context, actions.None) (*actions.Outcome[actions.Message], error) {
	const text = "I can't do that yet. I can look contacts up and add them, but not change, share or remove them."
	return actions.Answer(actions.Message{Text: text}), nil
}
