package cloud

import (
	"cmp"
	"fmt"
	"strings"

	"max/audit"
	"max/spendgate"
	"max/tiers/actions"
	"max/tiers/turn"
)

// Offer is a request to a cloud model that an answer brings with it. A nil Offer is none.
type Offer struct {
	ID    string `json:"id"`
	Model string `json:"model"`
	// Earlier says that it was waiting already.
	Earlier bool `json:"earlier,omitempty"`

	actor string
	queue func(*audit.Tx) error
}

func (o *Offers) offer(c actions.Context, model, reason string, about subject) *Offer {
	ask := spendgate.Ask{ID: audit.NewID(), Owner: Owner, Model: model, Reason: reason, Request: about.request()}
	queue := func(tx *audit.Tx) error { return o.gate.Queue(tx, ask) }
	return &Offer{ID: ask.ID, Model: model, actor: c.Actor, queue: queue}
}

// AfterShortfall offers the usual cloud model, if there is one, for a question that the local
// model failed on or said that it cannot answer.
func (o *Offers) AfterShortfall(c actions.Context, question string, failed bool) *Offer {
	model, reason := o.gate.Usual(), "The local model said that it cannot answer."
	if model == "" {
		return nil
	}
	if failed {
		reason = "The local model failed or took too long."
	}
	return o.offer(c, model, reason, subject{question: question, before: c.History})
}

// AfterWrong offers the usual cloud model, if there is one, when another model's answer is called wrong.
func (o *Offers) AfterWrong(c actions.Context) *Offer {
	about, known := lastSubject(c.History)
	if !known || o.lastOffered(c.History) != nil {
		return nil
	}
	model, wrong := o.gate.Usual(), c.History[len(c.History)-1].Model
	if model == "" || wrong == "" || wrong == model {
		return nil
	}
	return o.offer(c, model, "You said that the last answer was wrong.", about)
}

// Queue puts the request at the spend gate, as part of the answer's commit.
func (o *Offer) Queue(tx *audit.Tx) error {
	if o == nil || o.queue == nil {
		return nil
	}
	return o.queue(tx)
}

// Add has a reply say that the request waits, and lets a no withdraw it.
func (o *Offer) Add(reply actions.Reply) actions.Reply {
	if o == nil {
		return reply
	}
	waits := fmt.Sprintf("A request to %s is waiting. ", cmp.Or(nameOf(o.Model), "the cloud model"))
	if o.Earlier {
		waits = "That request is already waiting. "
	}
	if reply.Text != "" && !strings.HasSuffix(reply.Text, " ") {
		reply.Text += " "
	}
	reply.Text += waits + o.where()
	reply.Status, reply.Approval = turn.Waiting, o.ID
	deny := actions.NewCall(actionDeny, requestArgs{o.ID})
	reply.Question = &actions.Question{
		Takes:    actions.Agreement,
		Call:     actions.NewCall(actionApprove, requestArgs{o.ID}),
		OnNo:     &deny,
		OnCancel: &deny,
	}
	return reply
}

func (o *Offer) where() string {
	if o.actor == audit.CommandLine {
		return "Read it with `max approvals`, and send it with `max approve " + o.ID + "`."
	}
	return "You can approve it on its card in the window."
}
