package parse

import (
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file reads a goal whose deeds follow a condition.

var (
	supposing = pattern.Must(`[and|then|but] (if|unless)`)
	otherwise = pattern.Must(`[and|but|or] (otherwise|else|if not)`)
	// These stand for a question that has just been asked, and for its denial.
	soItIs  = pattern.Must(`so|yes|(it|he|she|there|they|i|we) (is|are|am|does|do|has|have|will)`)
	itIsNot = pattern.Must(`not|(it|he|she|there|they|i|we) (is|are|am|does|do|has|have|will) not|
		(there|they) aren't|(i|we|they) haven't`)
	beingFree = pattern.Must(`free|clear|available`)
	courteous = pattern.Must(`you|possible`)
	checking  = pattern.Must(`(check|see|find out|look|tell me) (if|whether) {claim}`)
)

// branches are the stretches of a goal around its condition.
type branches struct {
	before, condition, then, otherwise string
	unless                             bool
	// asked says that the condition was put as a question first.
	asked bool
}

// Branching gives the steps of a goal that has a condition before its deeds, or else none. asked says
// that the condition was a question of its own, so that the words can be nothing else.
func Branching(text string, known Known) (steps []goal.Step, asked bool) {
	b, ok := branchesOf(text)
	if !ok {
		return nil, false
	}
	r := &reader{text: text, known: known}
	r.check(b)
	r.branch(goal.Then, b.then)
	if b.otherwise != "" {
		r.branch(goal.Else, b.otherwise)
	}
	if r.lost {
		return nil, false
	}
	return r.steps, b.asked
}

func branchesOf(text string) (b branches, ok bool) {
	s := pattern.NewSentence(text, nil)
	end := len(s.Words)
	if end > mostWords || !s.Has(supposing) {
		return b, false
	}
	from, to := firstAfter(s, supposing, 0)
	if before := s.Slice(0, to); has(before+" x", checking) {
		from, to = firstAfter(s, supposing, to)
	}
	if from == end {
		return b, false
	}
	b.before, b.unless = s.Slice(0, from), s.Words[to-1].Text == "unless"
	until, rest := firstAfter(s, otherwise, to+1)
	b.otherwise = s.Slice(rest, end)
	for i := to + 1; i < until && b.then == ""; i++ {
		if then := strings.TrimPrefix(s.Slice(i, until), "then "); opensWithADeed(then, pausesBefore(s, i)) {
			b.condition, b.then = s.Slice(to, i), then
		}
	}
	if b.then == "" || begins(b.condition, courteous) {
		return b, false
	}
	return b.withItsQuestion()
}

// firstAfter gives the words that a pattern first takes from some word on, or else the sentence's end twice.
func firstAfter(s *pattern.Sentence, p pattern.Pattern, start int) (from, to int) {
	for i := start; i < len(s.Words); i++ {
		if ends := s.Ends(p, i); len(ends) > 0 {
			return i, slices.Max(ends)
		}
	}
	return len(s.Words), len(s.Words)
}

// opensWithADeed needs a pause before words that could as well be more of a condition.
func opensWithADeed(text string, paused bool) bool {
	if !paused && !commands(text) && !begins(text, deedVerb) {
		return false
	}
	if paused && strings.HasPrefix(text, "put in ") {
		return true
	}
	clauses := clausesOf(text)
	return len(clauses) > 0 && clauses[0].isDeed() && (paused || !clauses[0].loose)
}

// withItsQuestion puts the question that was asked in the place of "so" or "not".
func (b branches) withItsQuestion() (branches, bool) {
	stated := pattern.NewSentence(b.condition, nil)
	if !stated.Is(soItIs) && !stated.Is(itIsNot) {
		return b, true
	}
	b.unless, b.asked = stated.Is(itIsNot), true
	question := b.before
	if at := strings.LastIndexAny(question, ".!"); at >= 0 {
		question = strings.TrimSpace(question[at+1:])
	}
	b.before = strings.TrimSuffix(b.before, question)
	if slots, ok := slotsOf(question, checking); ok {
		b.condition = slots["claim"]
		return b, true
	}
	words := english.Split(question)
	switch verb := words.At(0); {
	case len(words) < 3:
		return b, false
	case verb.Among("do does"):
		b.condition = words[1:].In(question)
	case verb.Among(auxiliaries+" am") && words[1].Among("it there i we he she they"):
		b.condition = join(words[1:2].In(question), verb.Low, words[2:].In(question))
	default:
		return b, false // where a longer subject ends is the tagger's matter
	}
	return b, true
}

// check writes the step that tests the condition, against whatever the words before it have named.
func (r *reader) check(b branches) {
	for _, c := range clausesOf(b.before) {
		switch {
		case c.is(look, sum):
			r.look(c)
		case c.is(setting):
			r.about = join(r.about, c.text)
		case !c.is(aside):
			r.lost = true
		}
	}
	step := goal.Step{Kind: goal.Check, Words: b.condition, Unless: b.unless}
	if name := LastName(r.about); name != "" && english.Split(b.condition).Any(among("he she his her")) {
		step.Words = spelled(b.condition, name)
	}
	if r.pending {
		step.Subject = r.topic[0]
	}
	if !namesADay(b.condition) && step.Subject.When == "" {
		step.Subject.When, step.Subject.About = readTiming(r.about).when, r.about
	}
	r.steps, r.pending, r.condition = append(r.steps, step), false, step.Words
}

// branch writes the deeds of one outcome.
func (r *reader) branch(only goal.Branch, text string) {
	from := len(r.steps)
	if thing, puts := strings.CutPrefix(text, "put in "); puts && has(r.condition, beingFree) {
		text = "pencil in " + thing
	}
	clauses := clausesOf(text)
	if last := r.steps[from-1]; len(clauses) > 0 && clauses[0].namesMoreItems(clause{frame: frame{kind: last.Kind}}) {
		clauses[0].kind, clauses[0].slots["list"] = goal.Add, last.List
	}
	requests := r.gather(clauses)
	for i, req := range requests {
		if !r.lost && !r.takeByCondition(req) {
			r.take(req, requests[:i])
		}
	}
	for i := range r.steps[from:] {
		r.steps[from+i].Only = only
	}
}

var (
	stocked = pattern.Must(`[{whose}] ((than|under|below|only|down to) {count:count} [{measure} of]|out of|low on|
		(there is|there are|have|got) (no|any|a|an)) {thing} [left] [(on|in) {where}]`)
	listedThing = pattern.Must(`{thing} (is|are) [not] [still|already] (on|in) {where} list`)
	someOfIt    = pattern.Must(`it|them|those|one|some|[some] more`)
)

// takeByCondition writes a deed that takes its thing or its day from the condition, if req is one.
func (r *reader) takeByCondition(req request) bool {
	switch {
	case req.is(goal.Add) && pattern.NewSentence(req.slots["what"], nil).Is(someOfIt):
		thing := thingOf(r.condition)
		r.steps = append(r.steps, goal.Step{Kind: goal.Add, List: req.slots["list"], Items: []string{thing}})
		r.lost = thing == ""
	case req.is(goal.Remind, goal.Alarm):
		t := readTiming(join(req.slots["first"], req.slots["rest"]))
		goesByItsDay := len(t.shifts) > 0 && t.anchor == "" && namesADay(r.condition)
		if !goesByItsDay && (len(t.shifts) > 0 || t.when == "") {
			return false
		}
		step := goal.Step{Kind: req.kind, Label: t.label, Link: t.link, When: t.when, Shifts: t.shifts}
		if goesByItsDay {
			step.Need.Want = goal.Date
		}
		r.steps = append(r.steps, step)
	case req.is(goal.Event) && namesADay(r.condition) && !isDefinite(req.slots["what"]):
		t := readTiming(join(req.slots["what"], req.slots["more"]))
		r.steps = append(r.steps, withItsLength(goal.Step{Kind: goal.Event, Label: t.label, When: t.when}))
		r.lost = isVague(t.label)
	default:
		return false
	}
	return true
}

// thingOf is what a condition counts, or looks for on a list.
func thingOf(condition string) string {
	sentence := pattern.NewSentence(condition, counts)
	for _, p := range []pattern.Pattern{stocked, listedThing} {
		if slots, ok := sentence.Slots(p); ok && !isVague(slots["thing"]) {
			return slots["thing"]
		}
	}
	return ""
}

// withItsLength takes "a half-hour" out of an event's label, and gives it to the step.
func withItsLength(step goal.Step) goal.Step {
	if found := phrase.Durations(step.Label); len(found) == 1 && step.Length == "" {
		step.Length = step.Label[found[0].Start:found[0].End]
		words := english.Split(phrase.Cut(step.Label, found[0].Span))
		step.Label = contentOf(words).In(phrase.Cut(step.Label, found[0].Span))
	}
	return step
}

// contentOf is words without the function words at either end.
func contentOf(words english.Words) english.Words {
	for len(words) > 0 && words[0].Term == "" && !words[0].Among("dr mr mrs ms") {
		words = words[1:]
	}
	for len(words) > 0 && words[len(words)-1].Term == "" {
		words = words[:len(words)-1]
	}
	return words
}
