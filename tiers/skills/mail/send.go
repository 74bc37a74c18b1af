package mail

import (
	"context"
	"errors"
	"time"

	"max/audit"
	"max/internal/problem"
	"max/providers/mail"
	"max/tiers/actions"
)

// Uncertain is the code of a message that may or may not have been sent.
const Uncertain problem.Code = "uncertain"

const (
	sendingLimit = 45 * time.Second
	tidyingLimit = 10 * time.Second
)

// Attempt is a draft that was handed to the server, or may have been. It is stored before the server
// is called, and no undo removes it, so no draft goes twice. Its JSON is a stored format.
type Attempt struct {
	Draft      string    `json:"draft"`
	Connection string    `json:"connection"`
	To         string    `json:"to"`
	At         time.Time `json:"at"`
	Sent       bool      `json:"sent" jsonschema:"false means that nobody can tell"`
}

const (
	attempts      = audit.Table[Attempt]("mail_attempt")
	attemptAction = "mail.attempt" // of its audit rows
)

func (a Attempt) say(now time.Time) string {
	if a.Sent {
		return "I sent the email to " + a.To + " " + sayPast(a.At, now) + "."
	}
	return "I can't tell whether the email to " + a.To + " went, so I won't send it again. " +
		"Look in your Sent folder, or ask them."
}

type sendArgs struct {
	draftArgs
	writeArgs
	Run string `json:"run,omitempty" jsonschema:"the run that wrote the text, which ends once it is sent"`
}

// Sent is a message that the server has taken.
type Sent struct {
	Message   Draft  `json:"message"`
	MessageID string `json:"message_id"`
	// Filed says that a copy is in the server's Sent folder.
	Filed bool   `json:"filed"`
	Run   string `json:"run,omitempty"`
}

// Reply implements actions.Result.
func (s *Sent) Reply(time.Time) actions.Reply {
	text := "Sent to " + namesOf(s.Message.To) + "."
	if !s.Filed {
		text += " I couldn't put a copy in your Sent folder."
	}
	return actions.Reply{Text: text, Refs: actions.Refs(draftKind, s.Message.ID)}
}

func (m *Mailbox) send(c actions.Context, args sendArgs) (*actions.Outcome[*Sent], error) {
	d, err := m.toSend(c, args)
	if err != nil {
		return nil, err
	}
	if a, tried := attempts.Get(m.Log, d.ID); tried {
		return nil, actions.Refuse(actions.NotAllowed, "%s", a.say(c.Now))
	}
	if from, _ := m.Services.Get(d.Connection); !canSend(from) {
		return nil, actions.Refuse(actions.Invalid,
			"I can't send from %s. Connect it again, with the server that sends.", from.Name)
	}
	expected := Sent{Message: d, MessageID: d.sentID(), Filed: true, Run: args.Run}
	begin := func(context.Context, func(string)) (*actions.Outcome[*Sent], error) {
		return actions.Outside(m.sendingEffect(), new(expected)), m.claim(c, d)
	}
	warning := sentences("This goes to "+d.toInFull()+".", d.wording(), "Shall I send it? Say yes or no.")
	return actions.Job(&expected, begin).Warn(warning), nil
}

// toSend is a new message if there is a text, and otherwise a draft.
func (m *Mailbox) toSend(c actions.Context, args sendArgs) (Draft, error) {
	call := actions.NewCall(sendAction, args)
	if args.ID != "" && args.Text+args.Subject != "" {
		return Draft{}, actions.Refuse(actions.Invalid, "Give either a draft or a text, and not both.")
	}
	if args.Text+args.Subject != "" {
		return m.compose(c, args.writeArgs, call)
	}
	d, err := m.draft(c, args.ID)
	if err == nil {
		d.To, err = m.readdressed(c, d, args.Addressing, false, call)
	}
	return d, err
}

// claim stores the attempt, unless there is one.
func (m *Mailbox) claim(c actions.Context, d Draft) error {
	entry := audit.Entry{
		Actor:  c.Actor,
		Action: attemptAction,
		What:   "About to send " + d.sentID(),
		Why:    "The person said yes",
	}
	return m.note(entry, func(tx *audit.Tx) error {
		if a, tried := attempts.Get(tx, d.ID); tried {
			return actions.Refuse(actions.NotAllowed, "%s", a.say(c.Now))
		}
		return attempts.Put(tx, d.ID, Attempt{Draft: d.ID, Connection: d.Connection, To: namesOf(d.To), At: c.Now})
	})
}

func (m *Mailbox) sendingEffect() actions.Effect[*Sent] {
	return actions.Effect[*Sent]{
		Name:     "mail.send",
		Deadline: sendingLimit + 2*tidyingLimit,
		Intent: func(s *Sent) string {
			return "Send the email to " + s.Message.toInFull() + " with the subject " + quoted(s.Message.Subject)
		},
		Make:     m.deliver,
		Happened: m.isInSent,
		Record:   m.recordSending,
	}
}

func (m *Mailbox) deliver(ctx context.Context, s *Sent) error {
	d, message := s.Message, s.Message.outgoing(s.MessageID, time.Now())
	err := m.submit(ctx, d, message)
	if errors.Is(err, mail.ErrUncertain) {
		return actions.Refuse(Uncertain, "The server broke off. %s", Attempt{To: namesOf(d.To)}.say(time.Time{}))
	}
	if err != nil {
		entry := audit.Entry{Actor: audit.Max, Action: attemptAction, What: "Not sent: " + s.MessageID, Why: cause(err)}
		_ = m.note(entry, func(tx *audit.Tx) error { return attempts.Delete(tx, d.ID) }) // or it stays in doubt
		return actions.Refuse(problem.Of(err).Code, "It wasn't sent: %s.", cause(err))
	}
	tidying, cancel := context.WithTimeout(ctx, tidyingLimit)
	defer cancel()
	filed := m.withSession(tidying, d.Connection, func(session *mail.Session) error {
		if err := session.File(mail.Sent, message); err != nil {
			return err
		}
		_ = session.Remove(mail.Drafts, d.filedID()) // the next refresh makes sure
		return nil
	})
	if ctx.Err() == nil {
		s.Filed = filed == nil
	}
	return nil
}

var errMovedOn = errors.New("the draft has gone from your Drafts, so it was sent, changed or deleted somewhere else")

func (m *Mailbox) submit(ctx context.Context, d Draft, message mail.Outgoing) error {
	ctx, cancel := context.WithTimeout(ctx, sendingLimit)
	defer cancel()
	if _, filed := filings.Get(m.Log, d.filedID()); filed {
		err := m.withSession(ctx, d.Connection, func(session *mail.Session) error {
			if there, err := session.Has(mail.Drafts, d.filedID()); there || err != nil {
				return err
			}
			return errMovedOn
		})
		if err != nil {
			return err
		}
	}
	link, err := m.Services.Link(ctx, d.Connection)
	if err != nil {
		return err
	}
	return explain(accountOf(link).Send(ctx, message))
}

// isInSent never says no: a message can have gone without a copy being filed.
func (m *Mailbox) isInSent(ctx context.Context, s *Sent) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, tidyingLimit)
	defer cancel()
	return true, m.withSession(ctx, s.Message.Connection, func(session *mail.Session) error {
		if there, err := session.Has(mail.Sent, s.MessageID); there || err != nil {
			return err
		}
		return mail.ErrUncertain
	})
}

func (m *Mailbox) recordSending(tx *audit.Tx, s *Sent) error {
	if s.Run != "" && m.Runs != nil {
		_ = m.Runs.Stop(s.Run)(tx) // it may have ended
	}
	tx.Irreversible()
	attempt, _ := attempts.Get(tx, s.Message.ID)
	attempt.Sent = true
	return errors.Join(attempts.Put(tx, s.Message.ID, attempt), drafts.Delete(tx, s.Message.ID))
}
