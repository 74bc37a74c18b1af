// Package tiers takes a turn from words to deeds:
//
//	words -> normalise -> dialogue -> understanding -> action -> guard -> commit -> reply
//
// Its folders are those stages. dialogue owns the open question, understanding decides what
// words mean, actions is the one way to do anything, skills has the abilities, and runs carries
// out those of several steps.
package tiers

import (
	"context"
	"sync"
	"time"

	"max/audit"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/turn"
	"max/tiers/understanding"
)

// Engine runs turns. Its methods may be called from any goroutine.
type Engine struct {
	log           *audit.Log
	dialogue      *dialogue.Dialogue
	understanding *understanding.Understanding
	actions       *actions.Registry
	now           func() time.Time

	acting sync.Mutex // from the last look at the state to the commit
}

// New joins the stages. now is the clock, in the person's time zone.
func New(
	log *audit.Log, d *dialogue.Dialogue, u *understanding.Understanding, a *actions.Registry, now func() time.Time,
) *Engine {
	return &Engine{log: log, dialogue: d, understanding: u, actions: a, now: now}
}

// Request is what the person said, without the wake name.
type Request struct {
	Text  string
	Actor string // audit.Voice, audit.Window or audit.CommandLine
	// Doubt scores another wording of the same sound. It is nil for typed words.
	Doubt func(wording string) float64
	// Call, if set, is what a button in the conversation stands for. Text is then only its caption.
	Call *actions.Call
}

// Prepare decides a request, and starts the model if one is to answer. It has no effect until
// Finish. Cancelling ctx discards the turn, or cuts its answer short.
func (e *Engine) Prepare(ctx context.Context, r Request) *Turn {
	t := &Turn{engine: e, ctx: ctx, request: r}
	t.first = t.decideNow()
	t.stream = t.first.startStream(ctx)
	return t
}

// Preview decides a request on its own, as if at that time, or with the zero time now. It calls no
// language model. The turn is read, never finished.
func (e *Engine) Preview(ctx context.Context, r Request, at time.Time) *Turn {
	if at.IsZero() {
		at = e.now()
	}
	return &Turn{engine: e, ctx: ctx, request: r, first: e.decide(ctx, r, dialogue.State{}, at)}
}

// Peek decides a request in the conversation as it stands, and calls no language model.
// The turn is read, never finished.
func (e *Engine) Peek(ctx context.Context, r Request) *Turn {
	t := &Turn{engine: e, ctx: ctx, request: r}
	t.first = t.decideNow()
	return t
}

// Prefetch lets a model that would answer the start of a request get ready for the rest. If a
// skill would answer it, that reply is returned, as the rest often changes nothing.
func (e *Engine) Prefetch(ctx context.Context, start Request) (reply string) {
	t := e.Peek(ctx, start)
	for _, plan := range t.first.plans {
		plan.Prefetch(ctx)
	}
	if record := t.Record(); t.Direct() && record.Status == turn.Answered {
		return record.Reply
	}
	return ""
}

// LikelyReplies gives the replies that these requests would get, leaving out those that will
// have changed by the time a short request has been said.
func (e *Engine) LikelyReplies(ctx context.Context, requests []string) (replies []string) {
	now := e.now()
	for _, text := range requests {
		after := func(wait time.Duration) string {
			return e.Preview(ctx, Request{Text: text}, now.Add(wait)).Record().Reply
		}
		if soon := after(time.Second); soon != "" && soon == after(2*time.Second) {
			replies = append(replies, soon)
		}
	}
	return replies
}

// Retract reverses a spoken turn that was taken as finished too early.
func (e *Engine) Retract(record turn.Record) error {
	e.acting.Lock()
	defer e.acting.Unlock()
	return e.dialogue.Retract(record)
}
