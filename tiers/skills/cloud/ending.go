package cloud

import (
	"cmp"
	"fmt"
	"time"

	"max/spendgate"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/turn"
)

// Ending is how a turn's request ended: in an answer, a failure, or the person's no.
type Ending struct {
	ID        string            `json:"id"`
	Model     string            `json:"model"`
	Status    spendgate.Status  `json:"status"`
	Question  string            `json:"question,omitempty"` // as in Queued, so that it can be asked again
	Text      string            `json:"text,omitempty"`
	Truncated bool              `json:"truncated,omitempty"`
	Problem   string            `json:"problem,omitempty"`
	Charge    *spendgate.Charge `json:"charge,omitempty"` // nil if it was never sent
}

// Announcement is what MAX says when a request has ended, if a turn queued it.
func Announcement(r spendgate.Request) (dialogue.Announcement, bool) {
	ending := Ending{
		ID:        r.ID,
		Model:     r.Model,
		Status:    r.Status,
		Question:  r.Asked(),
		Text:      r.Answer,
		Truncated: r.Truncated,
		Problem:   r.Problem,
		Charge:    r.Charge,
	}
	return dialogue.Announcement{
		Title:   ending.title(),
		Actor:   cmp.Or(r.EndedBy, r.ApprovedBy),
		Request: r.Asked(),
		Result:  ending,
		Took:    r.Took,
	}, r.Owner == Owner
}

func (e Ending) title() string {
	name := cmp.Or(nameOf(e.Model), "The cloud model")
	switch {
	case e.Charge == nil:
		return "Not sent"
	case e.Status == spendgate.Cancelled:
		return "Cancelled"
	case e.Status == spendgate.Failed:
		return name + " did not answer"
	}
	return name + " answered"
}

// Reply implements actions.Result.
func (e Ending) Reply(time.Time) actions.Reply {
	reply := actions.Reply{Skill: actionAsk, Tier: 2, Approval: e.ID}
	switch {
	case e.Charge == nil:
		reply.Text = fmt.Sprintf("The request was %s. Nothing was sent, and it cost nothing.", e.Status)
	case e.Status == spendgate.Cancelled:
		reply.Text = "The request was cancelled on its way. " + e.cost()
	case e.Status == spendgate.Failed:
		reply.Model, reply.Status, reply.Certainty = e.Model, turn.Failed, turn.Unknown
		reply.Text = fmt.Sprintf("%s: %s. %s I won't try again without another yes.", e.title(), e.Problem, e.cost())
	default:
		reply.Model, reply.Text, reply.Certainty = e.Model, e.Text, turn.Likely
		if e.Truncated {
			reply.Text += " (The answer was cut off at its token limit.)"
		}
	}
	return reply
}

func (e Ending) cost() string {
	switch {
	case e.Charge.Amount == 0:
		return "It cost nothing."
	case e.Charge.Basis == spendgate.Estimated:
		return fmt.Sprintf("No cost was reported, so I count the %s that I had reserved.", e.Charge.Amount)
	}
	return fmt.Sprintf("It cost %s.", e.Charge.Amount)
}
