package tiers

import (
	"context"
	"time"

	"max/tiers/skill"
)

// Foresee gives the replies that these requests would get, leaving out those that will have
// changed by the time a short request has been said.
func (e *Engine) Foresee(ctx context.Context, requests []string) (replies []string) {
	now := time.Now()
	for _, text := range requests {
		soon := e.Preview(ctx, skill.Request{Text: text, Now: now.Add(time.Second)}).plan.Reply
		if soon != "" && soon == e.Preview(ctx, skill.Request{Text: text, Now: now.Add(2 * time.Second)}).plan.Reply {
			replies = append(replies, soon)
		}
	}
	return replies
}

// Anticipate lets whatever would answer the start of a request get ready for the rest.
func (e *Engine) Anticipate(ctx context.Context, start skill.Request) {
	t := &Turn{engine: e, ctx: ctx, request: start, ms: map[string]int{}}
	if t.decide(); t.plan.Anticipate != nil {
		t.plan.Anticipate(ctx)
	}
}
