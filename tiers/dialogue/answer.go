package dialogue

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
)

// Drop is the action that a refused question comes to. Its arguments are Dropped.
const Drop = "control.cancel"

// Dropped says why a question was dropped.
type Dropped struct {
	NeededYes bool `json:"needed_yes,omitempty" jsonschema:"the question needed a plain yes, and got less"`
}

// Answer is what words come to as the answer to the open question.
type Answer struct {
	Call actions.Call
	// Agreed is the question that got a plain yes.
	Agreed string
	// Again, if set, is asked in place of making the call.
	Again *actions.Question
	// AnyWords says that any words would have done, so these may be a new request after all.
	AnyWords bool
}

// Answer reads words as the answer to the open question. said is the words as they came, and
// text the same without courtesies.
func (s State) Answer(said, text string, now time.Time) (Answer, bool) {
	q := s.Open
	if q == nil {
		return Answer{}, false
	}
	if assent := ReadAssent(said); assent != Neither {
		return answerAssent(q, assent)
	}
	switch q.Takes {
	case actions.PlainYes: // "undo" backs out of the question, and must not reach the change before it
		return Answer{Call: actions.NewCall(Drop, Dropped{NeededYes: true})}, pattern.NewSentence(text, nil).Is(undoing)
	case actions.Words:
		return Answer{Call: q.Call.With(q.Argument, withoutLeadIn(said)), AnyWords: true}, true
	case actions.Name:
		return answerName(q, text)
	case actions.Items:
		return answerItems(q, text)
	case actions.Number:
		n, ok := loneNumber(text)
		return Answer{Call: q.Call.With(q.Argument, n)}, ok
	case actions.Duration:
		return answerDuration(q, text)
	case actions.Moment:
		return answerMoment(q, text, now)
	case actions.OneOf:
		return answerChoice(q, text)
	}
	return Answer{}, false
}

func answerAssent(q *actions.Question, assent Assent) (Answer, bool) {
	drop := actions.NewCall(Drop, Dropped{})
	agrees := assent == Yes || assent == Okay
	switch {
	case assent == No:
		return Answer{Call: *cmp.Or(q.OnNo, &drop)}, true
	case assent == Cancel:
		return Answer{Call: *cmp.Or(q.OnCancel, &drop)}, true
	case q.Takes == actions.PlainYes && assent == Yes:
		return Answer{Call: q.Call, Agreed: q.Text}, true
	case q.Takes == actions.PlainYes:
		return Answer{Call: actions.NewCall(Drop, Dropped{NeededYes: true})}, true
	case q.Takes == actions.Agreement:
		return Answer{Call: q.Call}, agrees
	case agrees && len(q.Choices) == 1:
		return Answer{Call: q.Call.With(q.Argument, q.Choices[0].ID)}, true
	}
	return Answer{Call: q.Call, Again: q}, true
}

var (
	undoing = pattern.Must(`[no|oops|whoops] ((undo|revert|reverse|scratch) [that|it|this]|take (that|it) back)`)
	naming  = pattern.Must(`[(call|name) it|on|to|from] [the|my] {name} [list|one]`)
	listing = pattern.Must(`[add|put|remove] {items}`)
	// A sentence has one of these words, and a name or a list of things has none.
	sentence = pattern.Must(`i|you|we|he|she|they|it|that|this|me|is|are|was|what|how|why|when|where|who|which`)
)

var leadIn = pattern.Must(`[oh|ah] [right|ok|okay|sorry] [yeah|yes]`)

// withoutLeadIn drops the "oh right yeah," before an answer.
func withoutLeadIn(said string) string {
	if lead, rest, parted := strings.Cut(said, ", "); parted && pattern.NewSentence(lead, nil).Is(leadIn) {
		return rest
	}
	return said
}

const longestName = 4 // words

func answerName(q *actions.Question, text string) (Answer, bool) {
	slots, _ := pattern.NewSentence(text, nil).Slots(naming)
	name := pattern.NewSentence(slots["name"], nil)
	fits := len(name.Words) > 0 && len(name.Words) <= longestName && !name.Has(sentence)
	return Answer{Call: q.Call.With(q.Argument, name.Text), AnyWords: true}, fits
}

func answerItems(q *actions.Question, text string) (Answer, bool) {
	slots, ok := pattern.NewSentence(text, nil).Slots(listing)
	fits := ok && !pattern.NewSentence(slots["items"], nil).Has(sentence)
	return Answer{Call: q.Call.With(q.Argument, []string{slots["items"]}), AnyWords: true}, fits
}

// around is all that may stand beside the value in an answer.
var around = pattern.Must(`[no|sorry|wait|yes|yeah] [i (dunno|do not know|suppose|guess|reckon|think)]
	[make (it|that)|i (meant|said|mean)|how about|let us (say|do|try)|say|call it|give it|it is] [maybe|probably]
	[for|by|to|at|in] [about|around|roughly|maybe|like|just|only]
	[percent|or so|or thereabouts|ish|instead|long] [i (think|suppose|guess|reckon)|(should|will) do [it]|is fine|then]
	[thanks]`)

func onlyValue(text string, value ...phrase.Span) bool {
	return pattern.NewSentence(phrase.Cut(text, value...), nil).Is(around)
}

func loneNumber(text string) (float64, bool) {
	found := phrase.Numbers(text)
	if len(found) != 1 || !onlyValue(text, found[0].Span) {
		return 0, false
	}
	return found[0].Value, true
}

// UnitQuestion asks for the unit of a length of time that was given as a bare number.
func UnitQuestion(argument string, count float64) actions.Question {
	return actions.Question{
		Text:     fmt.Sprintf("%g seconds, minutes or hours?", count),
		Takes:    actions.Duration,
		Argument: argument,
		Count:    count,
	}
}

func answerDuration(q *actions.Question, text string) (Answer, bool) {
	tries := []string{text}
	if q.Count > 0 {
		tries = append(tries, fmt.Sprintf("%g %s", q.Count, strings.TrimPrefix(text, "in ")))
	}
	for _, try := range tries {
		if found := phrase.Durations(try); len(found) == 1 && onlyValue(try, found[0].Span) {
			return Answer{Call: q.Call.With(q.Argument, found[0].Value.Seconds())}, true
		}
	}
	count, ok := loneNumber(text)
	again := UnitQuestion(q.Argument, count)
	again.Call = q.Call
	return Answer{Call: q.Call, Again: &again}, ok
}

func answerMoment(q *actions.Question, text string, now time.Time) (Answer, bool) {
	words, ok := MomentIn(text, now)
	if !ok {
		return Answer{}, false
	}
	var given map[string]any
	_ = json.Unmarshal(q.Call.Args, &given) // with no arguments, nothing was given
	earlier, _ := given[q.Argument].(string)
	return Answer{Call: q.Call.With(q.Argument, strings.TrimSpace(earlier+"\n"+words))}, true
}

// MomentIn reads words that say only when. They may lack their preposition, as "seven" and
// "ten minutes" do, and are returned with it.
func MomentIn(text string, now time.Time) (words string, ok bool) {
	whole := pattern.NewSentence(text, nil)
	tries := []string{text}
	for _, start := range whole.Ends(around, 0) {
		rest := whole.Slice(start, len(whole.Words))
		tries = append(tries, "at "+rest, "in "+rest)
	}
	for _, try := range tries {
		found := phrase.Moments(try, now)
		if len(found) == 0 || !onlyValue(try, found[0].Spans...) {
			continue
		}
		var parts []string
		for _, span := range found[0].Spans {
			parts = append(parts, try[span.Start:span.End])
		}
		return strings.Join(parts, " "), true
	}
	return "", false
}
