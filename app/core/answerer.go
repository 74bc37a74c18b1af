package core

import (
	"context"
	"iter"
	"log/slog"
	"maps"

	"max/tiers"
	"max/tiers/skill"
	"max/tiers/skills"
	"max/voice"
)

// answerer hands the engine to the voice.
type answerer struct {
	core      *Core
	actor     string
	dryRun    bool
	delivered func(skill.Record) // optional
	retracted func()             // optional
}

var endings = map[skill.Ending]voice.Ending{skill.Open: voice.Open, skill.Closed: voice.Closed, skill.Unfinished: voice.Unfinished}

func (a *answerer) Prepare(ctx context.Context, text string, doubt func(string) float64) voice.Draft {
	request := skill.Request{Text: text, Actor: a.actor, Doubt: doubt}
	if a.dryRun {
		return &draft{answerer: a, turn: a.core.Engine.Preview(ctx, request)}
	}
	return &draft{answerer: a, turn: a.core.Engine.Prepare(ctx, request)}
}

func (a *answerer) LikelyReplies(ctx context.Context) []string {
	return a.core.Engine.Foresee(ctx, skills.Frequent)
}

func (a *answerer) Prefetch(ctx context.Context, start string) {
	a.core.Engine.Anticipate(ctx, skill.Request{Text: start, Actor: a.actor})
}

// Unanswered is shown but not stored: there was no request.
func (a *answerer) Unanswered(reply string) {
	record := skill.NewRecord("", skill.Asked)
	record.Reply = reply
	if !a.dryRun {
		a.core.Events.Publish(Event{Kind: EventTurn, ID: turnIDs.Add(1), Actor: a.actor, Turn: &record})
	}
	a.report(record)
}

func (a *answerer) report(record skill.Record) {
	if a.delivered != nil {
		a.delivered(record)
	}
}

type draft struct {
	*answerer
	turn   *tiers.Turn
	id     int64
	record skill.Record
}

func (d *draft) Ending() voice.Ending { return endings[d.turn.Plan().Ending] }
func (d *draft) Direct() bool {
	return d.turn.Plan().Generate == nil && d.turn.Plan().Certainty != skill.Unknown
}
func (d *draft) Unprompted() bool       { return d.turn.Plan().Unasked }
func (d *draft) Peek() iter.Seq[string] { return d.turn.Peek() }

func (d *draft) Deliver(say func(string), end func() map[string]int) {
	if d.dryRun {
		d.record = d.turn.Record()
		maps.Copy(d.record.MS, end())
	} else {
		d.id = turnIDs.Add(1)
		d.record = d.core.finish(d.id, d.turn, say, func(ms map[string]int) { maps.Copy(ms, end()) })
	}
	d.report(d.record)
}

func (d *draft) Retract() {
	if err := d.core.Engine.Retract(d.record); err != nil {
		slog.Warn("cannot take back a turn that ended too early", "error", err)
	}
	d.core.Events.Publish(Event{Kind: EventRetract, ID: d.id})
	if d.retracted != nil {
		d.retracted()
	}
}

func (d *draft) Interrupted(words int) {
	if err := d.core.Engine.Interrupted(d.record, words); err != nil {
		slog.Warn("cannot record an interruption", "error", err)
	}
}

func (d *draft) Continues(ctx context.Context, _, whole string) bool {
	return d.core.Engine.Preview(ctx, skill.Request{Text: whole, Actor: d.actor}).Plan().Skill == d.record.Skill
}
