package spendgate

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"max/audit"
	"max/providers"
)

// longestCall ends a provider that hangs.
const longestCall = 10 * time.Minute

var (
	errStopped  = errors.New("MAX stopped before the answer arrived")
	errTimedOut = fmt.Errorf("no whole answer came in %.0f minutes", longestCall.Minutes())
)

// cancelledError names who stopped a call, for its audit row.
type cancelledError struct{ actor string }

func (cancelledError) Error() string { return "it was cancelled before the answer arrived" }

// Call is one prepared send. Its Chat reports usage only when the count is final.
type Call interface {
	providers.Model
	// Billed is the cost after Chat, where it is known without tokens: nothing for a call that was
	// refused or never connected, or the amount that a command-line tool states.
	Billed() (micros int64, known bool)
}

// flight is a send under way.
type flight struct {
	cancel context.CancelCauseFunc
	done   chan struct{}
	err    error // why its result was not stored; valid once done is closed
}

// Approve is the person's yes to a waiting request, and releases a held one. It returns at once
// with the request Sending or Held; Wait gives the result. A digest, unless empty, must be the
// one that the request has now.
func (g *Gate) Approve(ctx context.Context, actor, id, digest string) (Request, error) {
	if !decides(actor) {
		return Request{}, ErrActor
	}
	r, err := find(g.log, id)
	if err != nil {
		return Request{}, err
	}
	if err := r.undecided(); err != nil {
		return Request{}, err
	}
	month := g.Spend(time.Time{})
	shown, outgoing := r.card(g.log, month)
	if digest != "" && digest != shown.Digest {
		return Request{}, ErrChanged
	}
	// Connecting may wait for the person to unlock the key store, so it comes before the commit.
	var call Call
	obstacle := shown.obstacle(g.log, month)
	if obstacle == nil {
		call, obstacle = g.connect(ctx, shown.Model, shown.Address)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return Request{}, errors.New("MAX is closing; approve the request after it starts again")
	}
	entry := audit.Entry{Actor: actor, Action: "cloud.approve", Why: "The person approved it"}
	card, err := g.update(id, entry, func(tx *audit.Tx, r *record) error {
		return g.reserve(tx, r, shown.Digest, obstacle)
	})
	if err == nil && card.Status == Sending {
		g.launch(id, call, outgoing, shown.Replaced)
	}
	return card, err
}

// reserve takes the yes and the worst case in one transaction, so no two calls share any money.
func (g *Gate) reserve(tx *audit.Tx, r *record, digest string, obstacle error) error {
	if err := r.undecided(); err != nil {
		return err
	}
	now := g.now()
	month := spendOf(tx, now)
	card, _ := r.card(tx, month)
	if card.Digest != digest {
		return ErrChanged
	}
	obstacle = cmp.Or(card.obstacle(tx, month), obstacle)
	if obstacle != nil {
		r.setStatus(Held, obstacle)
		tx.Entry.Action = "cloud.hold"
		tx.Entry.What = fmt.Sprintf("Approved the request %s, which is held", r.ID)
		tx.Entry.Why = r.Problem
		return nil
	}
	r.setStatus(Sending, nil)
	r.SentAt = now
	r.Address = card.Address
	r.Highest = card.Highest
	r.ApprovedBy = tx.Entry.Actor
	tx.Entry.What = fmt.Sprintf("Sent the request %s to %s, with %s reserved", r.ID, r.Model, card.Highest)
	tx.Entry.Data = map[string]any{
		"id":              r.ID,
		"model":           r.Model,
		"address":         card.Address,
		"digest":          digest,
		"text":            card.Text,
		"reserved_micros": card.Highest,
	}
	return ledger(now).Put(tx, r.ID, Charge{
		ID:     r.ID,
		At:     now,
		Model:  r.Model,
		Amount: card.Highest,
		Basis:  Reserved,
		Price:  card.Price,
	})
}

// outcome is how a send ended.
type outcome struct {
	providers.Response
	err    error
	billed *Micros
	took   time.Duration
}

// launch makes the one send. It outlives the caller: closing a terminal must not waste a paid answer.
func (g *Gate) launch(id string, call Call, outgoing prompt, hidden []Replacement) {
	ctx, cancel := context.WithCancelCause(context.Background())
	f := &flight{cancel: cancel, done: make(chan struct{})}
	g.flights[id] = f
	go func() {
		defer cancel(nil)
		if f.err = g.settle(id, send(ctx, call, outgoing, hidden)); f.err == nil {
			if card, err := g.Get(id); err == nil {
				g.finished(card)
			}
		}
		g.mu.Lock()
		delete(g.flights, id)
		g.mu.Unlock()
		close(f.done)
	}()
}

func send(ctx context.Context, call Call, outgoing prompt, hidden []Replacement) (o outcome) {
	ctx, cancel := context.WithTimeoutCause(ctx, longestCall, errTimedOut)
	defer cancel()
	start := time.Now()
	o.Response, o.err = call.Chat(ctx, providers.Request(outgoing), nil)
	o.took = time.Since(start)
	o.Text = restore(strings.TrimSpace(o.Text), hidden)
	for i, toolCall := range o.ToolCalls {
		o.ToolCalls[i].Arguments = json.RawMessage(restore(string(toolCall.Arguments), hidden))
		if !json.Valid(o.ToolCalls[i].Arguments) {
			o.ToolCalls = nil
			o.err = errors.Join(o.err, errors.New("the model's tool call was cut short or malformed"))
			break
		}
	}
	switch {
	case o.err != nil && ctx.Err() != nil:
		o.err = context.Cause(ctx)
	case o.err == nil && o.Text == "" && len(o.ToolCalls) == 0 && o.Truncated:
		o.err = errors.New("the model used all its tokens before it answered; raise cloud.max_tokens and ask again")
	case o.err == nil && o.Text == "" && len(o.ToolCalls) == 0:
		o.err = errors.New("the model gave an empty answer")
	}
	if micros, known := call.Billed(); known {
		o.billed = new(Micros(micros))
	}
	return o
}

// settle stores the result, and replaces the reservation with the real cost if that is known.
func (g *Gate) settle(id string, o outcome) error {
	entry := audit.Entry{Actor: audit.Max, Action: "cloud.settle", Why: "The model answered"}
	_, err := g.update(id, entry, func(tx *audit.Tx, r *record) error {
		charge, reserved := ledger(r.SentAt).Get(tx, id)
		if r.Status != Sending || !reserved {
			return fmt.Errorf("the request %s is not on its way", id)
		}
		charge.Usage, charge.Basis = o.Usage, Settled
		switch {
		case o.billed != nil:
			charge.Amount = *o.billed
		case o.Usage != providers.Usage{} && charge.Price != nil:
			charge.Amount = charge.Price.cost(o.Usage)
		default:
			charge.Basis = Estimated
		}
		r.conclude(o)
		if r.Status != Answered {
			tx.Entry.Why = r.Problem
		}
		if cancelled, ok := errors.AsType[cancelledError](o.err); ok {
			tx.Entry.Actor, tx.Entry.Action = cancelled.actor, "cloud.cancel"
		}
		tx.Entry.What = fmt.Sprintf("Charged %s (%s) for the request %s to %s",
			charge.Amount, charge.Basis, id, r.Model)
		tx.Entry.Data = charge
		return ledger(r.SentAt).Put(tx, id, charge)
	})
	return err
}

func (r *record) conclude(o outcome) {
	if r.Forgotten {
		r.setStatus(Cancelled, errForgotten)
		return
	}
	r.Answer, r.Truncated, r.Took = o.Text, o.Truncated, o.took
	switch {
	case o.err == nil:
		r.setStatus(Answered, nil)
		r.ToolCalls = o.ToolCalls
	case errors.As(o.err, new(cancelledError)):
		r.setStatus(Cancelled, o.err)
	default:
		r.setStatus(Failed, o.err)
	}
}

// Wait returns a request once it is no longer on its way. Ending ctx does not stop the call.
func (g *Gate) Wait(ctx context.Context, id string) (Request, error) {
	if f := g.flight(id); f != nil {
		select {
		case <-ctx.Done():
			return Request{}, ctx.Err()
		case <-f.done:
		}
		if f.err != nil {
			return Request{}, fmt.Errorf("cannot store the result, so the reservation stays: %w", f.err)
		}
	}
	return g.Get(id)
}

func (g *Gate) flight(id string) *flight {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.flights[id]
}

// Cancel ends an open request. One that is on its way keeps its reservation, as an estimate.
func (g *Gate) Cancel(actor, id string) (Request, error) {
	if f := g.flight(id); f != nil {
		f.cancel(cancelledError{actor})
		return g.Wait(context.Background(), id)
	}
	return g.drop(id, Cancelled, audit.Entry{
		Actor:  actor,
		Action: "cloud.cancel",
		What:   "Cancelled the request " + id,
		Why:    "It is no longer needed",
	})
}

// Close stops the calls under way and stores how they ended. Close the log after it.
func (g *Gate) Close() {
	g.mu.Lock()
	g.closed = true
	var stopping []*flight
	for _, f := range g.flights {
		f.cancel(errStopped)
		stopping = append(stopping, f)
	}
	g.mu.Unlock()
	for _, f := range stopping {
		<-f.done
	}
}
