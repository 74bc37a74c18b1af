package core

import (
	"context"
	"iter"
	"log/slog"
	"maps"
	"time"

	"max/tiers"
	"max/tiers/actions"
	"max/tiers/skills"
	"max/tiers/turn"
	"max/tiers/understanding"
	"max/voice"
)

// answerer hands the conversation to the voice.
type answerer struct {
	conversation *Conversation
	actor        string
	call         *actions.Call // what a button stands for, if the words are only its caption
	dryRun       bool
	delivered    func(turn.Record) // optional
	retracted    func()            // optional
}

func (a *answerer) Prepare(ctx context.Context, text string, doubt func(string) float64) voice.Draft {
	request := tiers.Request{Text: text, Actor: a.actor, Doubt: doubt, Call: a.call}
	if a.dryRun {
		return &draft{answerer: a, turn: a.conversation.Preview(ctx, request, time.Time{})}
	}
	return &draft{answerer: a, turn: a.conversation.Prepare(ctx, request)}
}

func (a *answerer) LikelyReplies(ctx context.Context) []string {
	return a.conversation.LikelyReplies(ctx, skills.Frequent)
}

func (a *answerer) Prefetch(ctx context.Context, start string) (reply string) {
	return a.conversation.Prefetch(ctx, tiers.Request{Text: start, Actor: a.actor})
}

// Unanswered is shown but not stored: there was no request.
func (a *answerer) Unanswered(reply string) {
	record := turn.NewRecord("", turn.Asked)
	record.Reply = reply
	if c := a.conversation; !a.dryRun {
		c.events.Publish(Event{Kind: EventTurn, ID: c.turnIDs.Add(1), Actor: a.actor, Turn: &record})
	}
	a.report(record)
}

func (a *answerer) report(record turn.Record) {
	if a.delivered != nil {
		a.delivered(record)
	}
}

type draft struct {
	answerer *answerer
	turn     *tiers.Turn

	// Set by Deliver.
	id     int64
	record turn.Record
}

var endings = map[understanding.Ending]voice.Ending{
	understanding.Open:       voice.Open,
	understanding.Closed:     voice.Closed,
	understanding.Unfinished: voice.Unfinished,
}

func (d *draft) Ending() voice.Ending   { return endings[d.turn.Ending()] }
func (d *draft) Risk() float64          { return d.turn.Risk() }
func (d *draft) Direct() bool           { return d.turn.Direct() }
func (d *draft) Guessed() bool          { return d.turn.Guessed() }
func (d *draft) Unclear() bool          { return d.turn.Unclear() }
func (d *draft) Changes() bool          { return d.turn.Changes() }
func (d *draft) Unprompted() bool       { return d.turn.Unprompted() }
func (d *draft) Peek() iter.Seq[string] { return d.turn.Peek() }

func (d *draft) Continues(ctx context.Context, rest, whole string) bool {
	return d.turn.Continues(ctx, rest, whole)
}

func (d *draft) Deliver(say func(string), end func() map[string]int) {
	if a := d.answerer; a.dryRun {
		d.record = d.turn.Record()
		maps.Copy(d.record.MS, end())
	} else {
		d.id = a.conversation.turnIDs.Add(1)
		d.record = a.conversation.finish(d.id, a.actor, d.turn, say, end)
	}
	d.answerer.report(d.record)
}

func (d *draft) Retract() {
	a := d.answerer
	if err := a.conversation.Retract(d.record); err != nil {
		slog.Warn("cannot take back a turn that ended too early", "error", err)
	}
	a.conversation.events.Publish(Event{Kind: EventRetract, ID: d.id})
	if a.retracted != nil {
		a.retracted()
	}
}

func (d *draft) Interrupted(words int) {
	if err := d.answerer.conversation.dialogue.Interrupted(d.record, words); err != nil {
		slog.Warn("cannot record an interruption", "error", err)
	}
}
