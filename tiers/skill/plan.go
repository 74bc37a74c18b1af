// Package skill is the contract between the turn and whatever can answer one. Answering has
// two halves: deciding, which is pure and may be thrown away, and acting, inside the commit.
package skill

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"max/audit"
)

// Decider looks at a request and says what it would do, or that the request is not its own.
// It changes nothing and calls no language model: the person may still be speaking.
type Decider interface {
	Decide(ctx context.Context, r Request) (Plan, bool)
}

// DeciderFunc is a function that is a Decider.
type DeciderFunc func(ctx context.Context, r Request) (Plan, bool)

// Decide calls f.
func (f DeciderFunc) Decide(ctx context.Context, r Request) (Plan, bool) { return f(ctx, r) }

// Request is what the person said, without the wake name.
type Request struct {
	Text  string
	Actor string    // audit.Voice, audit.Window or audit.CommandLine
	Now   time.Time // in the person's time zone
	// History is the conversation so far, oldest first. It ends after a long silence.
	History []Exchange
	// Doubt says how much less likely than Text the recogniser finds another wording of the
	// same sound, in nats: 0 or less is as likely. Each call costs about 10 ms. Nil when typed.
	Doubt func(wording string) float64
}

// Last is the exchange before this one, or the zero Exchange.
func (r Request) Last() Exchange {
	if len(r.History) == 0 {
		return Exchange{}
	}
	return r.History[len(r.History)-1]
}

// Exchange is a finished turn of the conversation.
type Exchange struct {
	Record
	Seq   int64 // its audit row; 0 in read-only mode
	At    time.Time
	Focus json.RawMessage
	// Announced says that MAX spoke unasked.
	Announced bool
}

// FocusOf decodes an exchange's focus, if a skill of the given family left it.
func FocusOf[T any](e Exchange, family string) (focus T, ok bool) {
	ok = Family(e.Skill) == family && json.Unmarshal(e.Focus, &focus) == nil
	return focus, ok
}

// Family is the part of a skill's name before the dot.
func Family(skill string) string {
	family, _, _ := strings.Cut(skill, ".")
	return family
}

// Ending says whether more words could follow, which sets how long a pause ends the turn.
type Ending int

// The kinds of ending.
const (
	Open       Ending = iota // could go on: a duration, items, free text
	Closed                   // nothing could follow: "what time is it"
	Unfinished               // must go on: "remind me to"
)

// Plan is a decision that has had no effect yet.
type Plan struct {
	Skill  string // family.verb
	Tier   int    // 0 means 1
	Slots  Slots
	Ending Ending
	// Heard replaces the request's text in the record, when a likelier wording was acted on.
	Heard string
	Answer
	// Generate, if set, makes the answer in place of Answer, passing the reply to say as it
	// grows. It has no effects of its own, may start before the person has finished, and is
	// never called in a dry run. When cancelled, it returns what it has.
	Generate func(ctx context.Context, say func(text string)) Answer
	// Anticipate, if set, readies Generate for a request that begins with these words.
	Anticipate func(ctx context.Context)
	// Unasked marks words that were no request, and would be kept as they stand. Any mishearing can pass for them.
	Unasked bool
	// Late holds Generate back until the person has finished, so that it may start or answer a run.
	Late bool
}

// Answer is a reply and the change that goes with it.
type Answer struct {
	// Reply is written for the screen; the voice makes it speakable. It is given only once
	// Act has committed, so it may say that the thing is done.
	Reply     string
	Status    Status    // empty means Answered
	Certainty Certainty // empty means Sure
	Sources   []Source
	Model     string
	Approval  string
	// Focus is what the next words may refer to. It is stored as JSON, and read with FocusOf.
	Focus any
	// Act makes the change. If it fails, nothing is stored and the error is the reply.
	Act func(tx *audit.Tx) error
}
