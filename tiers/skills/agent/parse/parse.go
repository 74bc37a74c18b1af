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

// gather gives each deed its details, and puts a search that comes last before the deed that needs it.
func (r *reader) gather(clauses []clause) (requests []request) {
	var leftOut []string
	last := -1
	for i, c := range clauses {
		dictated := c.is(goal.Draft, goal.Remind, detail) && has(c.text, harmless)
		framed := c.is(aside, goal.Calc) || c.seeksTime() || c.is(goal.Remove) && !has(c.text, supposing)
		r.lost = r.lost || c.is(broken) || has(c.text, tagged) && !dictated && !framed
		asksFor := begins(c.slots["what"], asking) && !has(c.text, someone)
		switch {
		case c.is(aside):
			r.list = cmp.Or(c.slots["list"], r.list)
		case c.is(except) && c.mayLeaveOut(clauses):
			leftOut = append(leftOut, c.slots["what"])
		case last >= 0 && c.namesMoreItems(requests[last].clause):
			c.kind, c.slots["list"] = goal.Add, requests[last].slots["list"]
			requests = append(requests, request{clause: c})
		case c.is(setting) && last >= 0 && !opensStatement(c.text) && !states(c.text):
			if c.kind = goal.Other; isDefinite(c.text) { // "and the concert too"
				c.kind, c.slots = ditto, map[string]string{"what": c.text}
			}
			requests = append(requests, request{clause: c})
		case c.is(setting) && isAWish(clauses, i), c.is(detail) && last >= 0 && !requests[last].takes(c):
			c.kind = goal.Other
			requests = append(requests, request{clause: c})
		case c.is(setting) && last < 0 && reportedIn(c.text) != "":
			c.kind, c.slots = look, map[string]string{"what": reportedIn(c.text)}
			requests = append(requests, request{clause: c})
		case c.is(setting) && last < 0 && wantedIn(c.text, clauses[i+1:]) != "":
			c.kind, c.slots = look, map[string]string{"what": withArticle(wantedIn(c.text, clauses[i+1:]))}
			requests = append(requests, request{clause: c})
		case c.is(setting) && last < 0 && isTopic(c.text):
			c.kind, c.slots = look, map[string]string{"what": withArticle(c.text)}
			requests = append(requests, request{clause: c})
		case c.is(setting, except):
			r.about = join(r.about, c.text)
		case c.is(detail) && last >= 0 && (!c.loose || asksFor || requests[last].is(goal.Draft)):
			requests[last].details = append(requests[last].details, c)
		case c.is(detail):
			r.lost = true
		default:
			if requests = append(requests, request{clause: c}); c.isDeed() || c.is(goal.Calc) {
				last = len(requests) - 1
			}
		}
	}
	if i := slices.IndexFunc(requests, func(req request) bool { return req.is(goal.Add) }); i >= 0 {
		requests[i].except = leftOut
	}
	if n := len(requests) - 1; last >= 0 && last == n-1 && requests[n].is(look) && !requests[n].loose {
		requests[last], requests[n] = requests[n], requests[last]
	}
	deeds := slices.DeleteFunc(slices.Clone(requests), func(req request) bool { return req.is(look, sum) })
	r.lost, r.severalDeeds = r.lost || last < 0, len(deeds) > 1
	return requests
}

var (
	theirDay = pattern.Must(`day|time`) // "exam day" sets the scene
	reported = pattern.Must(`{who} (asks|asked|asking|wondering|wonders|to know|not (know|remember)|
		forget|forgotten|forgetting) [me] {what:question} [again]`)
	wanted = pattern.Must(`{who} (needs|wants|(asks|asked|asking) [me] for|is after|forgotten|forgetting|lost|
		sent [me|us] [round|over|through]) {what:thing}|{who} (emailed|wrote|written|texted) [me|us] about {what}|
		(i|we) [have] (wrote down|written down|jotted down|noted [down]|saved) {what} [somewhere]`)
)

// isTopic reports whether a clause only names a value, which a deed then points at: "Boiler service date."
func isTopic(text string) bool {
	return isFragment(text) && namesAValue(withArticle(text)) && !has(text, theirDay)
}

// reportedIn is the question in "Jo keeps asking when the play is", or empty.
func reportedIn(text string) string {
	slots, _ := slotsOf(text, reported)
	return slots["what"]
}

// wantedIn is the thing in "Jo needs the gate code", if a later clause points back at it. Otherwise it is empty.
func wantedIn(text string, later []clause) string {
	slots, _ := slotsOf(text, wanted)
	pointsBack := func(c clause) bool {
		what := c.slots["what"]
		return what != "" && namesNothing(what) || begins(what, fromThere) || c.is(goal.Draft)
	}
	if i := slices.IndexFunc(later, func(c clause) bool { return !c.is(aside, setting) }); i < 0 || !pointsBack(later[i]) {
		return ""
	}
	return slots["what"]
}

// isAWish tells "…, and we need eggs", which asks for something, from "we need eggs, so …".
func isAWish(all []clause, i int) bool {
	follows := i > 0 && all[i].added && !all[i-1].is(setting)
	leads := i+1 < len(all) && all[i+1].isDeed()
	if leads && !all[i+1].added || leads && has(all[i+1].text, goal.Pronoun) {
		return false
	}
	return (follows || leads) && begins(all[i].text, wishing)
}

// takes reports whether a deed has a place for a detail. One that it has none for is a request of its own.
func (req request) takes(d clause) bool {
	return req.is(goal.Draft) || d.slots["what"] != "" && !req.is(goal.Timer)
}

// namesMoreItems tells "and add foil" from "and add their number".
func (c clause) namesMoreItems(before clause) bool {
	adds := before.is(goal.Add, goal.Remove) && c.is(detail) && begins(c.text, deedVerb)
	return adds && !namesAValue(c.slots["what"]) && !namesNothing(c.slots["what"])
}

// mayLeaveOut tells "we've got eggs" from "I've got a party on Friday".
func (c clause) mayLeaveOut(all []clause) bool {
	lists := slices.ContainsFunc(all, func(other clause) bool { return other.is(goal.Add) })
	first := all[0].text == c.text && !strings.Contains(c.text, "already")
	return lists && (!opensStatement(c.text) || !first && !english.Split(c.slots["what"]).At(0).Among("a an to"))
}

func (r *reader) take(req request, earlier []request) {
	switch req.kind {
	case look, sum:
		r.look(req.clause)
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
	r.handled = referent(req.text)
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
	opensAText = pattern.Must(`open|read|scan|(look|go) (in|through)`)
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

// thingsIn parts the words, and gives each part the source that they end with.
func thingsIn(text string) []string {
	slots, placed := slotsOf(text, inSource)
	if !placed || located(text).From != "" {
		return apart(text)
	}
	all := apart(slots["ask"])
	if len(all) == 1 {
		return []string{text}
	}
	for i := range all {
		all[i] += " from " + slots["source"]
	}
	return all
}

// resolve gives what words would stand for, in the light of the goal so far, and how surely they do.
// beside are the words around them, which may say whose it is.
func (r *reader) resolve(text, beside string, want goal.Want) ([]goal.Subject, grade) {
	s, g := located(text), gradeOf(text, want)
	ask := strings.Join(s.Asks, " ")
	if r.handled != "" && len(r.topic) == 0 && begins(ask, ofTheTopic) {
		return []goal.Subject{{Asks: []string{spelled(ask, r.handled)}, Source: s.Source}}, surely
	}
	if r.handled != "" && len(r.topic) == 0 && begins(ask, asMoved) {
		return []goal.Subject{{Asks: []string{"when " + r.handled + " is"}}}, surely
	}
	if s.From == "" && s.Source == "" && (isVague(ask) || r.echoes(ask)) {
		return r.pointedAt(ask, want)
	}
	if ask != "" {
		if name := LastName(r.about); name != "" && english.Split(ask).Any(among("he she his her")) {
			ask = spelled(ask, name)
		} else if owner := r.ownerBefore(text); owner != "" && speaksOfThem(ask, want) {
			ask = spelled(ask, owner)
		}
		s.Asks[0], s.When = withoutDay(ask)
	}
	if beside != text && s.From == "" {
		s.About = beside
	}
	if s.About = join(s.About, r.about); len(r.topic) == 0 {
		if namesNothing(ask) && s.About != "" && isDefinite(ask) && want == goal.Items {
			g = surely
		}
		return []goal.Subject{s}, g
	}
	topic := r.topic[0]
	switch {
	case g == literal && !namesNothing(ask), s.From != "":
		return []goal.Subject{s}, g
	case topic.From != "" && r.pending:
		s = goal.Subject{From: topic.From}
		if !namesNothing(ask) {
			s.Part = ask
		}
	case len(topic.Asks) > 0 && r.pending && strings.HasPrefix(ask, "its "):
		s, s.Part, g = topic, ask, surely
	case want == goal.Date && namesNothing(ask) && len(topic.Asks) > 0:
		s, s.Part = topic, ask
	case len(topic.Asks) == 0 && s.Source == "":
		s.Source = topic.Source
	case r.pending || namesNothing(ask) || begins(ask, ofTheTopic):
		s.About = join(s.About, strings.Join(topic.Asks, " "), topic.Source)
	}
	if r.pending && !r.asked || namesNothing(ask) {
		g = surely
	}
	return []goal.Subject{s}, g
}

// echoing pairs a sort of question with the words that stand for its answer.
var echoing = [][2]pattern.Pattern{
	{pattern.Must(`how much|owe|owes|cost|costs`), pattern.Must(`the amount`)},
	{pattern.Must(`where`), pattern.Must(`the (place|address|venue|location)`)},
	{pattern.Must(`split|divide`), pattern.Must(`[what|how much] (his|her|their|my|each|everyone's) share [is]`)},
	{pattern.Must(`split|divide`), pattern.Must(`(what|how much) (he|she|they) (owe|owes) [me|us]`)},
	{
		pattern.Must(`cheapest|cheaper|lowest|highest|dearest|most|least`),
		pattern.Must(`(who it is|which [one] [it is]|the name) [and the (price|cost|amount)]|the (price|cost|amount)`),
	},
}

// echoes reports whether words stand for the answer to what has just been asked.
func (r *reader) echoes(words string) bool {
	if len(r.topic) == 1 && r.topic[0].Figure != "" && (words == "the number" || words == "the amount") {
		return true
	}
	return len(r.topic) == 1 && slices.ContainsFunc(echoing, func(pair [2]pattern.Pattern) bool {
		return has(strings.Join(r.topic[0].Asks, " "), pair[0]) && pattern.NewSentence(words, nil).Is(pair[1])
	})
}

func speaksOfThem(ask string, want goal.Want) bool {
	return want == goal.Date && begins(ask, theirs) ||
		want == goal.Items && english.Split(ask).Any(among("he she he'd she'd"))
}

// ownerBefore is whom a "his" or a "her" at the front of some words would mean.
func (r *reader) ownerBefore(text string) string {
	before, _, _ := strings.Cut(r.text, text)
	for _, w := range slices.Backward(english.Split(before)) {
		if w.Owner && w.Capital && !w.Temporal() {
			return LastName(before[:w.End])
		}
	}
	return LastName(before)
}

var (
	ofTheTopic = pattern.Must(`its|their`)
	asMoved    = pattern.Must(`the new (time|date|day)`)
	theirs     = pattern.Must(`his|her`)
	ofTime     = pattern.Must(`when|date|dates|day|time|deadline`)
	many       = pattern.Must(`both|each|all|every|dates`)
)

// pointedAt is what "it" stands for: the topic, or else what the goal's statements speak of.
func (r *reader) pointedAt(words string, want goal.Want) (all []goal.Subject, g grade) {
	switch {
	case len(r.topic) > 0:
		for _, s := range r.topic {
			if has(words, ofTime) && !has(strings.Join(s.Asks, " "), ofTime) || has(words, many) && want == goal.Date {
				s.Part = words
			}
			all = append(all, s)
		}
		return all, surely
	case r.about == "", want == goal.Date && (namesADay(r.about) || namesAnHour(r.about)):
		return nil, literal
	case isFragment(r.about) && want != goal.Length:
		return []goal.Subject{located(withArticle(r.about))}, gradeOf(withArticle(r.about), want)
	case want == goal.Date && referent(r.about) != "":
		for _, thing := range apart(referent(r.about)) {
			all = append(all, goal.Subject{Asks: []string{thing}, About: r.about})
		}
		return all, perhaps
	case want == goal.Items && english.Split(r.about+" "+words).Any(among(collections+" everything rest")):
		return []goal.Subject{{Asks: []string{"the things"}, About: r.about}}, surely
	case want == goal.Length:
		return []goal.Subject{{Asks: []string{"how long"}, About: r.about}}, perhaps
	}
	return nil, literal
}

// described gives what to look up for some words, or nothing if they are to be kept as they stand.
func (r *reader) described(text, beside string, need goal.Need) []goal.Subject {
	subjects, g := r.resolve(text, beside, need.Want)
	known := func(s goal.Subject) bool { return r.known(s, need) }
	if g == surely || g == perhaps && slices.ContainsFunc(subjects, known) {
		return subjects
	}
	return nil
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
