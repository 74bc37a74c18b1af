// Package parse reads a goal by its grammar. It cuts the words into clauses, fits each to a frame of
// frames.txt, and decides whether each deed's object is a thing or describes one to look up. No model
// runs. A goal that it cannot account for is left to the tagger.
package parse

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

const mostJoints, mostWords = 14, 80

// Known reports whether the person's things have what some words may describe.
type Known func(goal.Subject, goal.Need) bool

// request is a deed's clause, with those that only add to it.
type request struct {
	clause
	details []clause
	except  []string
}

// reader writes the steps of one goal.
type reader struct {
	text  string
	known Known
	// about is what the goal's statements say.
	about string
	// list is one that has only been mentioned.
	list string
	// condition is the one that the deeds depend on, and handled is what the last request of no frame was for.
	condition, handled string
	// topic is what "it" stands for. pending says that no deed has used it, and asked that it was a question.
	topic          []goal.Subject
	pending, asked bool

	steps []goal.Step
	// sought is the step of the last finding that a deed can use.
	sought goal.Step
	// depends is set by a deed that uses a finding, and lost by words that have no place.
	depends, lost bool
	severalDeeds  bool
	// shared says that the topic's figure has been split, and moved that what was handled has a new time.
	shared, moved bool
}

var (
	// ofADeed spares most sentences the frames: each deed's frames have one of these words.
	ofADeed = pattern.Must(`list|checklist|groceries|shopping|calendar|diary|schedule|event|events|entry|entries|pencil|
		(it|that|them) (in|down)|block|after|before|(hang|hold) (on|onto)|keep|chase|
		book in|whoever|whoever's|diarise|diarize|remind|reminder|reminders|reminded|reminding|nudge|ping|alert|warn|
		heads up|forget|alarm|alarms|wake|timer|countdown|time|note|notes|jot|write|save|record|draft|message|email|
		mail|text|reply|response|respond|letter|line|get back|let|tell|convert|give|
		remember|memorise|memorize|memory|mind`)
	// tagged are the words of the goals that only the tagger reads.
	tagged = pattern.Must(`if|unless|whether|otherwise|summarize|summarise|summary of|compare|count|multiply|divide|
		convert|halve|double it|split it|subtract|take (off|away) the|what is left over|
		how many days|(free|spare|clear|empty|open) [half]
		(hour|hours|slot|time|gap|morning|afternoon|evening|minutes)|a (gap|slot)|(am|are) free|missing|
		(do not|haven't|have not) [already] (have|got)|(not|aren't) already`)
	harmless = pattern.Must(`(ask|asking|see|check|checking) [him|her|them] (if|whether)|if (you|possible)|
		ask (whoever|whoever's)`)
)

// Goal gives the steps of a goal in which a deed depends on something to look up, or else none.
func Goal(text string, known Known) []goal.Step {
	if steps := freeTime(text, known); steps != nil {
		return steps
	}
	if !has(text, ofADeed) {
		return nil
	}
	r := &reader{text: text, known: known}
	requests := r.gather(clausesOf(text))
	for i, req := range requests {
		if !r.lost {
			r.take(req, requests[:i])
		}
	}
	if r.tellPending(); r.lost || !r.depends {
		return nil
	}
	r.tellPassedOver(requests)
	return r.steps
}

// Parts gives the steps of a sentence of several clauses, though nothing is to be looked up. A clause
// that does not fit becomes a request of its own.
func Parts(text string, known Known) (steps []goal.Step, allFit bool) {
	clauses := clausesOf(text)
	for i, c := range clauses {
		if c.is(broken) {
			clauses[i].kind = goal.Other
		}
	}
	r := &reader{text: text, known: known}
	requests := r.gather(clauses)
	if r.lost || len(clauses) < 2 {
		return nil, false
	}
	allFit = true
	for i, req := range requests {
		before := *r
		if r.take(req, requests[:i]); r.lost {
			*r, allFit = before, allFit && req.is(goal.Note) && states(req.text)
			r.steps = append(r.steps, goal.Step{Kind: goal.Other, Words: req.text})
		}
	}
	r.tellPending()
	r.tellPassedOver(requests)
	if len(r.steps) == 1 && (r.steps[0].Kind != goal.Event || r.about == "") {
		return nil, false // it is one request, and another skill's
	}
	return r.steps, allFit
}

func (r *reader) take(req request, earlier []request) {
	switch req.kind {
	case look, sum:
		if !r.share(req.clause) {
			r.look(req.clause)
		}
	case goal.Calc:
		r.convert(req.clause)
	case ditto:
		r.again(req.clause, earlier)
	case goal.Add:
		if !r.move(req) {
			r.add(req)
		}
	case goal.Remove:
		r.remove(req)
	case goal.Event:
		r.event(req)
	case goal.Remind, goal.Alarm:
		r.remind(req)
	case goal.Timer:
		r.timer(req)
	case goal.Note, goal.Remember:
		r.note(req)
	case goal.Draft:
		r.draft(req)
	default:
		r.other(req)
	}
}

func (r *reader) other(req request) {
	r.steps = append(r.steps, goal.Step{Kind: goal.Other, Words: req.text})
	r.lost = r.lost || r.pending // it may be a sum on what was found
	r.handled, r.moved = referent(req.text), req.slots["when"] != ""
}

// look makes what a clause asks for the topic.
func (r *reader) look(c clause) {
	what, source := c.slots["what"], c.slots["source"]
	if r.looksAgain(what) {
		return
	}
	if thing := referent(r.about); thing != "" && len(r.topic) == 0 && namesNothing(what) && !isSource(what) {
		what = spelled(what, thing)
	}
	var found []goal.Subject
	switch opened := begins(c.text, opensAText) && isDefinite(what) && isFragment(what); {
	case c.is(sum) && isVague(what) && len(r.topic) > 0:
		found = r.topic
	case (isSource(what) || opened) && located(what).From == "":
		found = []goal.Subject{{Source: what, About: r.about}}
	default:
		if source != "" {
			r.topic, r.pending = []goal.Subject{{Source: source}}, true
			if place := located(source); place.From != "" {
				r.topic[0] = place
			}
		}
		for _, thing := range thingsIn(what) {
			subjects, _ := r.resolve(thing, what, goal.Words)
			found = append(found, subjects...)
		}
		for i := range found {
			if r.pending && len(r.topic[0].Asks) == 0 && found[i].From == "" {
				found[i].Source = cmp.Or(found[i].Source, r.topic[0].Source)
			}
		}
	}
	if len(found) == 0 || states(what) {
		r.lost = true
		return
	}
	if c.is(sum) || asksForATotal(what) {
		total := found[0]
		for _, s := range found[1:] {
			total.Asks = slices.Concat(total.Asks, s.Asks)
		}
		total.Figure = goal.Sum
		found = []goal.Subject{total}
	} else if r.pending && len(r.topic[0].Asks) > 0 && !reflect.DeepEqual(found, r.topic) && len(found[0].Asks) > 0 {
		found = slices.Concat(r.topic, found)
	}
	r.topic, r.pending, r.asked = found, true, c.loose
}

var (
	whatIsLeft = pattern.Must(`(who's|(who|what) is) (left|still on it) [on it|on the list]`)
	fromThere  = pattern.Must(`(it|that|them) (from|off|out of|in) {place}`)
)

// looksAgain takes words that only point at the topic, or at the list that has just been changed.
func (r *reader) looksAgain(what string) bool {
	if n := len(r.steps); n > 0 && r.steps[n-1].List != "" && pattern.NewSentence(what, nil).Is(whatIsLeft) {
		r.topic, r.pending, r.sought = []goal.Subject{{From: r.steps[n-1].List, About: what}}, true, goal.Step{}
		return true
	}
	slots, placed := slotsOf(what, fromThere)
	if !r.pending || !placed {
		return false
	}
	for i := range r.topic {
		r.topic[i].Source = slots["place"]
	}
	return true
}

var (
	itself     = pattern.Must(`it|its|they`)
	opensAText = pattern.Must(`open|read|scan|(look|go) (in|through)|look at`)
)

// convert works out what was asked about in another unit, and tells it.
func (r *reader) convert(c clause) {
	if len(r.topic) != 1 || len(r.topic[0].Asks) == 0 {
		r.lost = true
		return
	}
	r.find(r.topic[0], goal.Need{Want: goal.Number})
	r.steps = append(r.steps, goal.Step{Kind: goal.Calc, Words: "convert it to " + c.slots["unit"]},
		goal.Step{Kind: goal.Tell, Need: goal.Need{Want: goal.Words}})
}

var (
	inAll = pattern.Must(`in (total|all)|altogether|(cost|costs|come|weigh|take) together|combined|
		(add|adds|come|comes) [up] to`)
	ofMany   = pattern.Must(`and|all|my|our|i|we|altogether`)
	theTotal = pattern.Must(`the (total|combined) [cost|amount|price] (of|for)`)
)

func asksForATotal(text string) bool {
	return has(text, theTotal) || has(text, inAll) && has(text, ofMany)
}

// find adds a search, unless its finding is at hand.
func (r *reader) find(s goal.Subject, need goal.Need) {
	r.depends, r.pending = true, false
	step, last := goal.Step{Kind: goal.Find, Subject: s, Need: need}, r.sought
	if isVague(s.Part) && last.Need.Want == goal.Date {
		s.Part = last.Subject.Part
	}
	atHand := reflect.DeepEqual(s, last.Subject) && (need.Want == last.Need.Want || need.Want == goal.Words)
	switch {
	case need.Enclosed:
		r.steps = append(r.steps, step)
	case !atHand:
		r.steps, r.sought = append(r.steps, step), step
	}
}

// tellPending answers what was asked for and no deed has used.
func (r *reader) tellPending() {
	if !r.pending || len(r.topic[0].Asks) == 0 && r.topic[0].From == "" {
		return
	}
	depends, need := r.depends, goal.Need{Want: goal.Words}
	for _, s := range r.topic {
		r.find(s, need)
		r.steps = append(r.steps, goal.Step{Kind: goal.Tell, Need: need})
	}
	r.depends = depends
}

var ofAValue = pattern.Must(`how (much|many)|who|who's|where`)

// tellPassedOver answers each question that no search has answered. A date answers none that asks how
// much, who or where.
func (r *reader) tellPassedOver(requests []request) {
	for _, req := range requests {
		what := req.slots["what"]
		answers := func(step goal.Step) bool {
			s := step.Subject
			sought := english.Split(join(strings.Join(s.Asks, " "), s.Source, s.From, s.Part)).Terms()
			if s.From != "" && s.About == what {
				return true
			}
			shared := english.Split(what).Any(func(w english.Word) bool { return slices.Contains(sought, w.Term) })
			ofAPart := step.Need.Want == goal.Length && s.Part != ""
			return shared && !ofAPart && (step.Need.Want != goal.Date || !begins(what, ofAValue))
		}
		asks := req.is(look) && (req.loose || begins(what, ofAValue))
		if asks && !namesNothing(what) && !slices.ContainsFunc(r.steps, answers) {
			r.topic, r.pending, r.sought = []goal.Subject{located(what)}, true, goal.Step{}
			r.tellPending()
		}
	}
}

// again repeats the last deed, with another thing in the place of its own.
func (r *reader) again(c clause, earlier []request) {
	if len(earlier) == 0 {
		r.lost = true
		return
	}
	last := earlier[len(earlier)-1]
	t := readTiming(join(last.slots["first"], last.slots["rest"]))
	thing := last.slots["what"]
	if !namesNothing(t.anchor) {
		thing = referent(t.anchor)
	} else if t.label != "" {
		thing = referent(t.label)
	}
	if isVague(thing) || !last.isDeed() {
		r.steps = append(r.steps, goal.Step{Kind: goal.Other, Words: c.text})
		return
	}
	last.clause = readClause(strings.ReplaceAll(last.text, thing, c.slots["what"]))
	r.topic, r.pending = nil, false
	r.take(last, nil)
}

func join(texts ...string) string { return strings.Join(strings.Fields(strings.Join(texts, " ")), " ") }
