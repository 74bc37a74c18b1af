package core

import (
	"context"
	"maps"
	"sync/atomic"
	"time"

	"max/tiers"
	"max/tiers/dialogue"
	"max/tiers/turn"
)

// Conversation is the engine, with its turns reported as events.
type Conversation struct {
	*tiers.Engine

	dialogue   *dialogue.Dialogue
	events     *Bus
	foreground *Foreground
	turnIDs    atomic.Int64
}

// Ask runs one typed turn.
func (c *Conversation) Ask(ctx context.Context, request tiers.Request) turn.Record {
	defer c.foreground.Enter()()
	start := time.Now()
	total := func() map[string]int { return map[string]int{"total": int(time.Since(start).Milliseconds())} }
	return c.finish(c.turnIDs.Add(1), request.Actor, c.Prepare(ctx, request), func(string) {}, total)
}

// History is the conversation so far, oldest first.
func (c *Conversation) History() []turn.Exchange { return c.dialogue.History() }

// Flush has every announcement made now, as before a command ends.
func (c *Conversation) Flush() { c.dialogue.Flush() }

// finish completes a turn and reports it. timings gives the stages that the engine cannot see.
func (c *Conversation) finish(
	id int64, actor string, t *tiers.Turn, say func(string), timings func() map[string]int,
) turn.Record {
	c.events.Publish(Event{Kind: EventHeard, ID: id, Actor: actor, Text: t.Heard()})
	record := t.Finish(func(text string) {
		if text != "" {
			c.events.Publish(Event{Kind: EventReply, ID: id, Text: text})
			say(text)
		}
	})
	maps.Copy(record.MS, timings())
	c.events.Publish(Event{Kind: EventTurn, ID: id, Actor: actor, Turn: &record})
	return record
}
