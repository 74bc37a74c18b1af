package mail

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"max/providers/mail/mailtest"
	"max/tiers/connections"
	"max/tiers/connections/connectionstest"
	"max/tiers/skills/contact"
	"max/tiers/skills/control"
	"max/tiers/skills/skilltest"
	"max/tiers/understanding"
)

func TestMain(m *testing.M) { mailtest.Main(m) }

const noor = "Noor Haddad <noor@work.example>"

const cards = `BEGIN:VCARD
FN:Noor Haddad
EMAIL:noor@work.example
TEL;TYPE=CELL:07700 900111
END:VCARD
BEGIN:VCARD
FN:Sam Ortiz
EMAIL:sam@ortiz.example
END:VCARD
BEGIN:VCARD
FN:Sam Lee
EMAIL:slee@school.example
END:VCARD
`

// rig is a conversation with a real mailbox, on the real clock.
type rig struct {
	*skilltest.Talk
	mailbox  *Mailbox
	services *connections.Service
	box      *mailtest.Mailbox
	relay    *mailtest.Relay
	smtp     *mailtest.SMTP
	t        testing.TB
}

func assemble(t testing.TB, talk *skilltest.Talk, classifier understanding.Classifier) *rig {
	r := &rig{Talk: talk, services: connectionstest.New(talk.Log), t: t}
	r.Now = time.Time{}
	book := contact.New(r.services)
	r.mailbox = New(Config{Log: r.Log, Services: r.services, Contacts: book})
	r.Install(classifier, r.mailbox.Skill(), book.Skill(contact.Elsewhere{Mail: r.mailbox}), control.New(r.Log))
	return r
}

func connectedRig(t testing.TB, letters ...mailtest.Letter) *rig {
	return assemble(t, skilltest.Open(t), nil).connect(letters...)
}

func (r *rig) connect(letters ...mailtest.Letter) *rig {
	r.box, r.smtp = mailtest.New(r.t), mailtest.NewSMTP(r.t, false)
	r.relay = mailtest.NewRelay(r.t, r.box.Plain)
	r.box.Deliver(letters...)
	file := filepath.Join(r.t.TempDir(), "people.vcf")
	if err := os.WriteFile(file, []byte(cards), 0o600); err != nil {
		r.t.Fatal(err)
	}
	connectionstest.Connect(r.t, r.services, connections.Connection{Kind: "contacts", Address: file}, "")
	connectionstest.Connect(r.t, r.services, r.connection(), mailtest.Password)
	return r
}

func (r *rig) connection() connections.Connection {
	return connections.Connection{
		Kind:    kindName,
		Address: "imap://" + r.relay.Address,
		Options: map[string]string{optionSMTP: "smtp://" + r.smtp.Address, optionFrom: r.box.User},
	}
}

func (r *rig) sync() connections.Counts {
	r.t.Helper()
	counts, err := r.services.Refresh(r.t.Context(), kindName)
	if err != nil {
		r.t.Fatal(err)
	}
	return counts
}

// holds checks that a folder has one message for each of the parts, in order.
func (r *rig) holds(folder string, parts ...string) {
	r.t.Helper()
	messages := r.box.Messages(folder)
	if len(messages) != len(parts) {
		r.t.Fatalf("%s holds %q, want %q", folder, messages, parts)
	}
	for i, part := range parts {
		if !strings.Contains(messages[i], part) {
			r.t.Errorf("%s holds %q, want %q", folder, messages[i], part)
		}
	}
}

func (r *rig) hasSent(count int) {
	r.t.Helper()
	if sent := r.smtp.Taken(); len(sent) != count {
		r.t.Fatalf("it has sent %+v, want %d", sent, count)
	}
}

func everyday() []mailtest.Letter {
	ago := func(hours int) time.Time { return time.Now().Add(-time.Duration(hours) * time.Hour) }
	return []mailtest.Letter{
		{From: "Old Friend <old@far.example>", Subject: "Long ago", Text: "Hello.", At: ago(100 * 24)},
		{From: noor, Subject: "Slides", Text: "The projector is booked.", At: ago(72), Read: true},
		{
			From:    "Gwen Price <gwen@boilers.example>",
			Subject: "Boiler service",
			Text:    "Our engineer comes on 14 May. The service costs £85.\n\nGwen\nTel: 0113 496 0001",
			At:      ago(50),
		},
		{
			From:    noor,
			Subject: "Lunch?",
			Text:    "Does Friday work? See https://maps.example/x?y=1.\n\nOn Monday, you wrote:\n> Let's meet",
			Headers: []string{"Cc: Sam Ortiz <sam@ortiz.example>"},
		},
	}
}
