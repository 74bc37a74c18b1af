package core

import (
	"context"
	"sync/atomic"
	"time"

	"max/tiers"
	"max/tiers/skill"
	"max/voice"
)

var turnIDs atomic.Int64

// Ask runs one typed turn, passing the reply to say, which may be nil, as it comes.
func (c *Core) Ask(ctx context.Context, actor, text string, say func(string)) skill.Record {
	defer c.Foreground.Enter()()
	start := time.Now()
	return c.finish(turnIDs.Add(1), c.Engine.Prepare(ctx, skill.Request{Text: text, Actor: actor}), say, func(ms map[string]int) {
		ms["total"] = int(time.Since(start).Milliseconds())
	})
}

// finish completes a turn and reports it. timings adds the stages that the engine cannot see.
func (c *Core) finish(id int64, turn *tiers.Turn, say func(string), timings func(ms map[string]int)) skill.Record {
	request := turn.Request()
	c.Events.Publish(Event{Kind: EventHeard, ID: id, Actor: request.Actor, Text: request.Text})
	record := turn.Finish(func(text string) {
		if text == "" {
			return
		}
		c.Events.Publish(Event{Kind: EventReply, ID: id, Text: text})
		if say != nil {
			say(text)
		}
	})
	timings(record.MS)
	c.Events.Publish(Event{Kind: EventTurn, ID: id, Actor: request.Actor, Turn: &record})
	return record
}

// Announce has MAX speak unasked, and shows the same in the window and as a notification.
// It does not wait.
func (c *Core) Announce(title, text string) {
	c.Events.Publish(Event{Kind: EventNotice, Title: title, Text: text})
	c.Speak(text)
}

// Speak says text aloud when nobody else is speaking, if MAX is listening.
func (c *Core) Speak(text string) {
	if loop := c.loop.Load(); loop != nil {
		loop.Announce(voice.Announcement{Text: text})
	}
}
