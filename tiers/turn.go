// Package tiers runs a turn: it asks the deciders in order, lowest tier first, and commits the
// first plan together with its audit row.
package tiers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"max/audit"
	"max/tiers/skill"
)

// LongestRequest is the most characters that one request may have.
const LongestRequest = 10_000

// Engine holds the one conversation that the voice, the window and the command line share.
type Engine struct {
	log      *audit.Log
	deciders []skill.Decider
	history  *history
	acting   sync.Mutex // from the last look at the state to the commit
}

// New returns an engine that resumes the conversation found in the log.
func New(log *audit.Log, deciders ...skill.Decider) *Engine {
	return &Engine{log: log, deciders: deciders, history: newHistory(log)}
}

// Turn is a request that is decided but has had no effect. Cancelling the context given to
// Prepare discards it, or cuts its answer short.
type Turn struct {
	engine  *Engine
	ctx     context.Context
	request skill.Request
	plan    skill.Plan
	decided int64 // the newest audit row when the plan was made
	ms      map[string]int
	stream  *stream // nil unless the answer is generated
}

// Prepare routes a request and starts generating its answer, if that needs a model.
func (e *Engine) Prepare(ctx context.Context, r skill.Request) *Turn {
	t := &Turn{engine: e, ctx: ctx, request: r, ms: map[string]int{}}
	t.decide()
	t.generate()
	return t
}

// Preview routes a request on its own, with no language model. The turn is read, never finished.
func (e *Engine) Preview(ctx context.Context, r skill.Request) *Turn {
	t := &Turn{engine: e, ctx: ctx, request: r, ms: map[string]int{}}
	t.route()
	return t
}

// Record is the turn as it is planned.
func (t *Turn) Record() skill.Record { return t.record(t.plan.Answer) }

// History is the conversation so far, oldest first.
func (e *Engine) History() []skill.Exchange { return e.history.current(time.Now()) }

func (t *Turn) decide() {
	t.decided = t.engine.log.Seq()
	t.request.Now = time.Now()
	t.request.History = t.engine.history.current(t.request.Now)
	t.route()
}

func (t *Turn) route() {
	defer t.timed("route", time.Now())
	t.request.Text = strings.TrimSpace(strings.ToValidUTF8(t.request.Text, "\uFFFD"))
	if t.request.Now.IsZero() {
		t.request.Now = time.Now()
	}
	switch length := utf8.RuneCountInString(t.request.Text); {
	case length > LongestRequest:
		t.request.Text = string([]rune(t.request.Text)[:80]) + "…"
		t.plan = refusal(fmt.Sprintf("That is too long for me: %d characters, and I take %d at most.", length, LongestRequest))
		return
	case !strings.ContainsFunc(t.request.Text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }):
		t.plan = skill.Plan{Answer: skill.Answer{Status: skill.Ignored, Certainty: skill.Unknown}}
		return
	}
	for _, decider := range t.engine.deciders {
		if plan, ok := decider.Decide(t.ctx, t.request); ok {
			t.plan = plan
			return
		}
	}
	t.plan = refusal("I can't answer that.")
}

func refusal(reply string) skill.Plan {
	return skill.Plan{Skill: "control.refuse", Answer: skill.Answer{Reply: reply, Status: skill.Failed, Certainty: skill.Unknown}}
}

func (t *Turn) generate() {
	if t.plan.Generate != nil && !t.plan.Late {
		t.stream = startStream(t.ctx, t.plan.Generate)
	}
}

// Request is what the turn answers.
func (t *Turn) Request() skill.Request { return t.request }

// Plan is what the turn would do.
func (t *Turn) Plan() skill.Plan { return t.plan }

// Peek yields the reply as it is now expected, so that its sound can be made early.
// Finish has the last word.
func (t *Turn) Peek() iter.Seq[string] {
	if t.stream != nil {
		return t.stream.chunks
	}
	reply := t.plan.Reply
	return func(yield func(string) bool) { yield(reply) }
}

// Finish acts, commits and passes the reply to say. A direct reply is said after its commit;
// a generated one as it grows. Call it once.
func (t *Turn) Finish(say func(text string)) skill.Record {
	if t.stream == nil {
		t.engine.acting.Lock()
		if t.engine.log.Seq() != t.decided {
			t.decide() // something changed while the person was pausing
			t.generate()
		}
		if t.plan.Late {
			t.stream = startStream(t.ctx, t.plan.Generate)
		}
		if t.stream == nil {
			record := t.commit(t.plan.Answer)
			t.engine.acting.Unlock()
			say(record.Reply)
			return record
		}
		t.engine.acting.Unlock()
	}
	var said strings.Builder
	for chunk := range t.stream.chunks {
		said.WriteString(chunk)
		say(chunk)
	}
	t.ms["first_token"], t.ms["model"] = t.stream.times()
	t.engine.acting.Lock()
	record := t.commit(t.stream.answer)
	t.engine.acting.Unlock()
	if rest, continues := strings.CutPrefix(record.Reply, said.String()); continues {
		say(rest)
	} else if record.Status == skill.Failed {
		say(" " + record.Reply)
	}
	return record
}

func (t *Turn) commit(answer skill.Answer) skill.Record {
	record := t.record(answer)
	if record.Status == skill.Ignored {
		return record
	}
	defer t.timed("commit", time.Now())
	seq, err := t.engine.history.commit(t.request.Actor, record, answer, false)
	var broken *audit.BreakError
	if err != nil && answer.Act != nil {
		reply := fmt.Sprintf("I couldn't do that: %v.", err)
		if errors.As(err, &broken) {
			reply = fmt.Sprintf("I can't change anything: my audit log is broken at row %d. Accept the break, and I'll go on.", broken.Seq)
		}
		return t.commit(refusal(reply).Answer)
	}
	if err == nil {
		record.Audit = []int64{seq}
	}
	return record
}

func (t *Turn) record(answer skill.Answer) skill.Record {
	r := skill.NewRecord(cmp.Or(t.plan.Heard, t.request.Text), cmp.Or(answer.Status, skill.Answered))
	if r.Status != skill.Ignored {
		r.Tier = cmp.Or(t.plan.Tier, 1)
	}
	r.Skill, r.Slots, r.MS = t.plan.Skill, t.plan.Slots, t.ms
	r.Reply, r.Model, r.Approval = answer.Reply, answer.Model, answer.Approval
	r.Certainty = cmp.Or(answer.Certainty, skill.Sure)
	r.Sources = append(r.Sources, answer.Sources...)
	return r
}

func (t *Turn) timed(stage string, start time.Time) {
	t.ms[stage] = int(time.Since(start).Round(time.Millisecond).Milliseconds())
}
