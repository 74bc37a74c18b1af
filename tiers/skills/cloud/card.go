package cloud

import (
	"context"
	"fmt"
	"time"

	"max/spendgate"
	"max/tiers/actions"
)

// cardActions are the buttons on a request's card. No words lead to them.
func (o *Offers) cardActions() []*actions.Action {
	spec := actions.ForPerson
	return []*actions.Action{
		actions.Define(spec("cloud.approve", "Send a waiting request once, and pay for it.", actions.Guarded),
			o.approve),
		actions.Define(spec("cloud.deny", "Refuse a waiting or held request.", actions.Change), ending(o.gate.Deny)),
		actions.Define(spec("cloud.cancel", "Stop a request, even one that is on its way.", actions.Change),
			ending(o.gate.Cancel)),
		actions.Define(spec("cloud.edit", "Change a request before it is sent.", actions.Change), o.edit),
		actions.Define(spec("cloud.retry", "Queue a finished request again, for another yes.", actions.Change),
			o.retry),
	}
}

// Card is a request as it now stands. It holds only what would be sent: the placeholders are
// named without their values.
type Card struct {
	spendgate.Request
	Replaced []string `json:"replaced"`
}

// NewCard shows a request.
func NewCard(r spendgate.Request) Card {
	card := Card{Request: r, Replaced: []string{}}
	for _, replacement := range r.Replaced {
		card.Replaced = append(card.Replaced, replacement.Placeholder)
	}
	return card
}

// Reply implements actions.Result.
func (c Card) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: fmt.Sprintf("The request %s is %s.", c.ID, c.Status), Approval: c.ID}
}

type carded = *actions.Outcome[Card]

func atGate(work func(context.Context) (spendgate.Request, error)) (carded, error) {
	return actions.Task(func(ctx context.Context) (Card, error) {
		request, err := work(ctx)
		return NewCard(request), err
	}), nil
}

type approveArgs struct {
	ID     string `json:"id"`
	Digest string `json:"digest,omitempty" jsonschema:"approve only if the request still has this digest"`
}

func (o *Offers) approve(c actions.Context, args approveArgs) (carded, error) {
	return atGate(func(ctx context.Context) (spendgate.Request, error) {
		return o.gate.Approve(ctx, c.Actor, args.ID, args.Digest)
	})
}

type endArgs struct {
	ID string `json:"id"`
}

func ending(end func(actor, id string) (spendgate.Request, error)) func(actions.Context, endArgs) (carded, error) {
	return func(c actions.Context, args endArgs) (carded, error) {
		return atGate(func(context.Context) (spendgate.Request, error) { return end(c.Actor, args.ID) })
	}
}

type editArgs struct {
	ID          string `json:"id"`
	Question    string `json:"question,omitempty" jsonschema:"replaces the person's last message"`
	Model       string `json:"model,omitempty" jsonschema:"another PROVIDER/MODEL"`
	DropContext bool   `json:"drop_context,omitempty" jsonschema:"send the question without the messages around it"`
}

func (o *Offers) edit(c actions.Context, args editArgs) (carded, error) {
	change := spendgate.Change{Question: args.Question, Model: args.Model, DropContext: args.DropContext}
	return atGate(func(context.Context) (spendgate.Request, error) { return o.gate.Edit(c.Actor, args.ID, change) })
}

type retryArgs struct {
	ID    string `json:"id"`
	Model string `json:"model,omitempty" jsonschema:"another PROVIDER/MODEL"`
}

func (o *Offers) retry(c actions.Context, args retryArgs) (carded, error) {
	return atGate(func(context.Context) (spendgate.Request, error) {
		return o.gate.Retry(c.Actor, args.ID, args.Model)
	})
}
