package mail

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/internal/problem"
	"max/providers/mail"
	"max/tiers/actions"
	"max/tiers/connections"
)

// Draft is a message that has not been sent. Its JSON is a stored format.
type Draft struct {
	ID         string `json:"id"`
	Connection string `json:"connection"`
	// Revision is new with each change, and names the copy in the server's Drafts.
	Revision string        `json:"revision"`
	From     mail.Person   `json:"from"`
	To       []mail.Person `json:"to"`
	Subject  string        `json:"subject"`
	Text     string        `json:"text"`
	Thread   []string      `json:"thread,omitempty"`
	Changed  time.Time     `json:"changed"`
}

// filing is a revision that is in the server's Drafts. No undo touches it, so a refresh can tell
// what an undo has left to be done there. Its JSON is a stored format.
type filing struct {
	MessageID  string `json:"message_id"`
	Connection string `json:"connection"`
}

const (
	drafts  = audit.Table[Draft]("mail_draft")
	filings = audit.Table[filing]("mail_filing")
)

// filingLimit is how long a reply waits for the server. After that, a refresh does the filing.
const filingLimit = 5 * time.Second

func (d Draft) messageID(local string) string {
	_, domain, _ := strings.Cut(d.From.Address, "@")
	return local + "." + d.ID + "@" + domain
}

// filedID differs from sentID, because some servers keep one message for each Message-ID, and
// would delete the sent one with the draft.
func (d Draft) filedID() string { return d.messageID(d.Revision) }
func (d Draft) sentID() string  { return d.messageID("sent") }

func (d Draft) outgoing(messageID string, at time.Time) mail.Outgoing {
	return mail.Outgoing{
		MessageID: messageID,
		From:      d.From,
		To:        d.To,
		Subject:   d.Subject,
		Text:      d.Text,
		Date:      at,
		Thread:    d.Thread,
	}
}

func (d Draft) toInFull() string {
	var all []string
	for _, p := range d.To {
		all = append(all, inFull(p))
	}
	return phrase.Join(all)
}

func namesOf(people []mail.Person) string {
	var all []string
	for _, p := range people {
		all = append(all, nameOf(p))
	}
	return phrase.Join(all)
}

func (d Draft) wording() string { return "Subject: " + quoted(d.Subject) + " Text: " + quoted(d.Text) }

// Drafted is a draft as it now stands.
type Drafted struct {
	Draft Draft `json:"draft"`
	// Discarded says that it is gone.
	Discarded bool `json:"discarded,omitempty"`
	// Behind says why the server's Drafts do not show that yet.
	Behind string `json:"behind,omitempty"`
	// Replaces is the Message-ID of the revision before.
	Replaces string `json:"replaces,omitempty"`
}

// Reply implements actions.Result.
func (d *Drafted) Reply(time.Time) actions.Reply {
	if d.Discarded {
		text := "Discarded the draft to " + namesOf(d.Draft.To) + "."
		if d.Behind != "" {
			text += " It's still in your Drafts for now: " + d.Behind + "."
		}
		return actions.Reply{Text: text}
	}
	where := "It's in your Drafts."
	if d.Behind != "" {
		where = "I've kept it, but it's not in your Drafts yet: " + d.Behind + "."
	}
	return d.Draft.shown(where + ` Say "send it", or tell me what to change.`)
}

func (d Draft) shown(after string) actions.Reply {
	return actions.Reply{
		Text: sentences("Draft to "+d.toInFull()+".", d.wording(), after),
		Refs: actions.Refs(draftKind, d.ID),
	}
}

// filingEffect stores a draft whether or not the server can be reached. It can be made twice with
// no harm, so after a crash it is finished.
func (m *Mailbox) filingEffect() actions.Effect[*Drafted] {
	return actions.Effect[*Drafted]{
		Name:     "mail.file",
		Deadline: 2 * filingLimit,
		Intent:   func(d *Drafted) string { return "Update the draft to " + namesOf(d.Draft.To) + " in Drafts." },
		Make:     m.file,
		Happened: func(ctx context.Context, d *Drafted) (bool, error) { return true, m.file(ctx, d) },
		Record:   recordFiling,
	}
}

// keep is the outcome that stores or discards a draft. The effect writes to a result of its own,
// since the expected one may be read meanwhile.
func (m *Mailbox) keep(expected Drafted) *actions.Outcome[*Drafted] {
	return actions.Job(&expected, func(context.Context, func(string)) (*actions.Outcome[*Drafted], error) {
		return actions.Outside(m.filingEffect(), new(expected)), nil
	})
}

func (m *Mailbox) file(ctx context.Context, d *Drafted) error {
	limited, cancel := context.WithTimeout(ctx, filingLimit)
	defer cancel()
	err := m.withSession(limited, d.Draft.Connection, func(session *mail.Session) error {
		if !d.Discarded {
			if err := session.File(mail.Drafts, d.Draft.outgoing(d.Draft.filedID(), d.Draft.Changed)); err != nil {
				return err
			}
		}
		if d.Replaces == "" {
			return nil
		}
		return session.Remove(mail.Drafts, d.Replaces)
	})
	if ctx.Err() == nil && err != nil {
		d.Behind = cause(err)
	}
	return ctx.Err()
}

// cause words a failure for the ear.
func cause(err error) string {
	if connections.Offline(err) {
		return "I can't reach the mail server"
	}
	return problem.Of(err).Message
}

func recordFiling(tx *audit.Tx, d *Drafted) error {
	var filed error
	if d.Behind == "" {
		filed = tx.WithoutUndo(func() error {
			if err := filings.Delete(tx, d.Replaces); err != nil || d.Discarded {
				return err
			}
			return d.Draft.noteFiled(tx)
		})
	}
	if d.Discarded {
		return errors.Join(filed, drafts.Delete(tx, d.Draft.ID))
	}
	return errors.Join(filed, drafts.Put(tx, d.Draft.ID, d.Draft))
}

func (d Draft) noteFiled(tx *audit.Tx) error {
	return filings.Put(tx, d.filedID(), filing{MessageID: d.filedID(), Connection: d.Connection})
}

// settleDrafts brings the server's Drafts into line after an undo or a time offline. A draft that
// has gone from there was sent, changed or deleted in another program, and is dropped here too.
func (m *Mailbox) settleDrafts(session *mail.Session, c connections.Connection) error {
	var changes []func(*audit.Tx) error
	filed, current := filings.All(m.Log), map[string]bool{}
	for _, d := range drafts.All(m.Log) {
		if d.Connection != c.ID {
			continue
		}
		current[d.filedID()] = true
		change, err := settleDraft(session, d, slices.Contains(filed, filing{MessageID: d.filedID(), Connection: c.ID}))
		if err != nil {
			return err
		}
		if change != nil {
			changes = append(changes, change)
		}
	}
	for _, f := range filed {
		if f.Connection != c.ID || current[f.MessageID] {
			continue
		}
		if err := session.Remove(mail.Drafts, f.MessageID); err != nil {
			return err
		}
		changes = append(changes, func(tx *audit.Tx) error { return filings.Delete(tx, f.MessageID) })
	}
	if len(changes) == 0 {
		return nil
	}
	what := "Brought " + phrase.Count(len(changes), "draft") + " into line with " + c.ID
	return m.note(audit.Entry{Actor: audit.Max, Action: "mail.settle", What: what, Why: "They differed"}, changes...)
}

// settleDraft returns what is left to store, or nil.
func settleDraft(session *mail.Session, d Draft, filed bool) (func(*audit.Tx) error, error) {
	if !filed {
		return d.noteFiled, session.File(mail.Drafts, d.outgoing(d.filedID(), d.Changed))
	}
	if there, err := session.Has(mail.Drafts, d.filedID()); there || err != nil {
		return nil, err
	}
	return func(tx *audit.Tx) error {
		if now, _ := drafts.Get(tx, d.ID); now.Revision != d.Revision { // it was changed here meanwhile
			return nil
		}
		return errors.Join(drafts.Delete(tx, d.ID), filings.Delete(tx, d.filedID()))
	}, nil
}

// note commits what is known of the server, which no undo can change.
func (m *Mailbox) note(entry audit.Entry, changes ...func(*audit.Tx) error) error {
	_, err := m.Log.Commit(entry, func(tx *audit.Tx) error {
		return tx.WithoutUndo(func() (err error) {
			for _, change := range changes {
				err = cmp.Or(err, change(tx))
			}
			return err
		})
	})
	return err
}

// dropDrafts goes with a connection. The server's Drafts stay as they are.
func dropDrafts(tx *audit.Tx, id string) (err error) {
	for _, d := range drafts.All(tx) {
		if d.Connection == id {
			err = errors.Join(err, drafts.Delete(tx, d.ID))
		}
	}
	for _, f := range filings.All(tx) {
		if f.Connection == id {
			err = errors.Join(err, filings.Delete(tx, f.MessageID))
		}
	}
	for _, a := range attempts.All(tx) {
		if a.Connection == id {
			err = errors.Join(err, attempts.Delete(tx, a.Draft))
		}
	}
	return err
}
