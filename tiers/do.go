package tiers

import (
	"context"
	"slices"
	"sync"
	"time"

	"max/audit"
	"max/tiers/actions"
	"max/tiers/turn"
)

var reasons = map[actions.Via]string{
	actions.Control: "The person chose so",
	actions.Agent:   "The agent chose so",
	actions.MCP:     "An MCP client asked",
}

// Plan decides a call that comes without words, and has no effect. For a final action that has no
// yes yet, its reply is the question that says what would happen.
func (e *Engine) Plan(ctx context.Context, caller actions.Caller, call actions.Call) actions.Plan {
	return e.actions.Plan(actions.Context{Context: ctx, Caller: caller, Now: e.now()}, call)
}

// Do calls an action without words, and leaves the conversation as it is. The error is why it was
// not done, which the record says too.
func (e *Engine) Do(ctx context.Context, caller actions.Caller, call actions.Call) (turn.Record, error) {
	start := time.Now()
	var jobRows []int64
	e.acting.Lock()
	plan := e.Plan(ctx, caller, call)
	if plan.Pending() {
		e.acting.Unlock()
		plan, jobRows = e.runWatched(ctx, caller.Actor, plan)
		e.acting.Lock()
	}
	seq, plan := e.commitCall(caller, plan)
	e.acting.Unlock()

	record := plan.Record()
	if seq > 0 {
		record.Audit = append(record.Audit, seq)
	}
	record.Audit = append(record.Audit, jobRows...)
	record.MS["total"] = milliseconds(time.Since(start))
	return record, plan.Err()
}

// runWatched does a plan's slow work, and returns the rows that it commits in the actor's name.
func (e *Engine) runWatched(ctx context.Context, actor string, plan actions.Plan) (actions.Plan, []int64) {
	var mu sync.Mutex
	var rows []int64
	stop := e.log.Watch(func(row audit.Row) {
		mu.Lock()
		defer mu.Unlock()
		if row.Actor == actor {
			rows = append(rows, row.Seq)
		}
	})
	plan = plan.Run(ctx, func(string) {})
	stop()
	mu.Lock()
	defer mu.Unlock()
	return plan, slices.Clone(rows)
}

// commitCall stores a call that changes something, and every call of an MCP client.
func (e *Engine) commitCall(caller actions.Caller, plan actions.Plan) (int64, actions.Plan) {
	if !plan.Commits() && caller.Via != actions.MCP {
		return 0, plan
	}
	reply := plan.Reply()
	entry := audit.Entry{
		Actor:  caller.Actor,
		Action: reply.Skill,
		What:   reply.Text,
		Why:    reasons[caller.Via],
		Data:   map[string]any{"call": plan.Stored()},
	}
	if e.actions.Get(plan.Call.Action) == nil {
		entry.Action = refuse // the chain keeps an action for good, so it never takes a caller's text
	}
	seq, err := e.log.Commit(entry, plan.Apply)
	switch {
	case err == nil:
		return seq, plan
	case plan.Commits() && caller.Via == actions.MCP:
		return e.commitCall(caller, plan.Failing(err))
	}
	return 0, plan.Failing(err)
}
