package tiers

import (
	"cmp"
	"context"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/understanding"
)

// LongestRequest is the most characters that one request may have.
const LongestRequest = 10_000

// refuse is the skill of a turn that no action took.
const refuse = "control.refuse"

// decision is a request that is understood and planned, and has had no effect. It never changes.
type decision struct {
	heard   string
	state   dialogue.State
	meaning understanding.Meaning
	plans   []actions.Plan // one for each reading; none for a request with no words
	seq     int64          // the newest audit row when it was made
	took    time.Duration
}

func (e *Engine) decide(ctx context.Context, r Request, state dialogue.State, now time.Time) (d decision) {
	defer func(start time.Time) { d.took = time.Since(start) }(time.Now())
	d = decision{heard: strings.TrimSpace(strings.ToValidUTF8(r.Text, "\uFFFD")), state: state}
	if length := utf8.RuneCountInString(d.heard); length > LongestRequest {
		d.heard = string([]rune(d.heard)[:80]) + "…"
		return d.refusing("That is too long for me: %d characters, and I take %d at most.", length, LongestRequest)
	}
	sentence := understanding.Normalize(d.heard)
	if !strings.ContainsFunc(sentence.Said, isWordLetter) {
		return d
	}

	var agreed string
	if r.Call != nil {
		d.meaning.Readings = []understanding.Reading{{Call: *r.Call}}
	} else {
		request := understanding.Request{Sentence: sentence, Now: now, Dialogue: state, Doubt: r.Doubt}
		d.meaning, agreed = e.understand(ctx, request)
	}
	if len(d.meaning.Readings) == 0 {
		return d.refusing("I can't answer that.")
	}
	d.heard = cmp.Or(d.meaning.Heard, d.heard)

	c := actions.Context{
		Context: ctx,
		Caller:  actions.Caller{Actor: r.Actor, Via: actions.Conversation, Agreed: agreed},
		Now:     now,
		Said:    d.heard,
		History: state.History,
		Open:    state.Open,
	}
	for _, reading := range d.meaning.Readings {
		d.plans = append(d.plans, e.plan(c, reading))
	}
	return d
}

func isWordLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func (d decision) refusing(format string, args ...any) decision {
	plan := actions.Plan{Call: actions.Call{Action: refuse}}
	d.plans = []actions.Plan{plan.Failing(actions.Refuse(actions.Invalid, format, args...))}
	return d
}

// understand takes the words as the answer to the open question if they are one, and otherwise
// as a request. agreed is the question that they give a plain yes to, if any.
func (e *Engine) understand(ctx context.Context, r understanding.Request) (_ understanding.Meaning, agreed string) {
	answer, answers := r.Dialogue.Answer(r.Said, r.Text, r.Now)
	if !answers || answer.AnyWords {
		request := e.understanding.Understand(ctx, r)
		if !answers || request.Confidence > understanding.Awaited {
			return request, ""
		}
	}
	meaning := understanding.Meaning{
		Readings:   []understanding.Reading{{Call: answer.Call, Ask: answer.Again}},
		Class:      answer.Call.Action,
		Confidence: understanding.Awaited,
	}
	if dialogue.ReadAssent(r.Said) != dialogue.Neither {
		meaning.Ending = understanding.Closed
	}
	return meaning, answer.Agreed
}

func (e *Engine) plan(c actions.Context, reading understanding.Reading) actions.Plan {
	plan := e.actions.Plan(c, reading.Call)
	switch {
	case reading.Ask != nil:
		return plan.Failing(actions.Ask(*reading.Ask))
	case reading.Check != "" && plan.Changes():
		return plan.Failing(actions.Ask(actions.Question{Text: reading.Check, Takes: actions.Agreement}))
	}
	return plan
}
