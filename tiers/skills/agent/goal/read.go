package goal

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/understanding"
	"max/tiers/understanding/classify"
)

// The most that a plan may have and still be whole.
const mostSteps, mostClauses = 24, 12

// Read gives a goal's plan. While the classifier cannot run, it has no steps.
func Read(classifier understanding.Classifier, text string) Plan {
	guess, _ := classifier.Classify(text, "") // a guess that failed has no spans
	return FromSpans(classifier, text, guess.Spans(Class))
}

// Clauses cuts a text at its joints, without the tagger. The last of very many has all the rest.
func Clauses(text string) (all []string) {
	clauses := newMarked(text, nil).clauses
	for i, c := range clauses {
		if i == mostClauses-1 {
			return append(all, text[c.Start:])
		}
		all = append(all, text[c.Start:c.End])
	}
	return all
}

// FromSpans is Read for a goal that has been tagged.
func FromSpans(classifier understanding.Classifier, text string, spans []classify.Span) Plan {
	g := newMarked(text, spans)
	plan := Plan{Clauses: Clauses(text)}
	if len(spans) == 0 || len(g.clauses) > mostClauses {
		return plan
	}
	g.doubt()
	g.findGist()
	g.findSums()
	g.findCondition()
	g.findList()
	g.findDeeds(classifier)
	g.findSubject()
	w := writer{parts: gather(g), used: map[*subject]bool{}}
	w.write()
	plan.Steps = w.steps
	plan.Whole = g.whole() && !w.stray && len(w.steps) <= mostSteps
	plan.LooksFirst = len(g.marks) > 0 && g.opensWithLook()
	plan.Conditional = g.has(mark.isCondition) && pattern.NewSentence(text, nil).Has(conditional)
	return plan
}

// writer puts the parts in the order in which they must be done.
type writer struct {
	*parts
	steps []Step
	used  map[*subject]bool
	// found is the subject of the last Find, and sought that step.
	found  *subject
	sought Step
	// checked is the last condition that has a step, and worked the end of the last sum that has one.
	checked *mark
	worked  int
}

func (w *writer) write() {
	for _, d := range w.deeds {
		w.writeDeed(d)
	}
	end := mark{Span: phrase.Span{Start: len(w.text)}, clause: len(w.clauses)}
	unworked := w.has(func(m mark) bool { return m.is(string(Calc)) && m.End > w.worked })
	if s := w.subjectNear(end); s != nil && (unworked || !w.used[s] && (s.Figure != "" || len(w.deeds) > 0)) {
		w.writeDeed(&deed{Step: Step{Kind: Tell}, at: end})
	}
}

func (w *writer) writeDeed(d *deed) {
	s := w.subjectFor(d)
	w.writeSums(s, d.at)
	step := d.Step
	if condition := w.conditionOf(d); condition != nil {
		w.writeCheck(condition, s)
		step.Only = w.branchOf(d, *condition)
	}
	if step = tidied(step); s != nil {
		step = s.fitted(step, d.at.Start < s.at.Start && !w.used[s])
	}
	step.Need = w.needOf(step, d, s)
	step.Need.Each = step.Need.Each || d.each && step.Need.Want == Words
	if step.Need.Want == Date && s != nil && s.isSeveral() && !w.opensWithLook() {
		step.Need.Each = true // "put the fair and the play in my calendar"
	}
	if step.Kind == Move && step.Need.Want == "" && s != nil {
		step.Subject.From, w.used[s] = s.From, true
	}
	addsWhatWasChecked := step.Kind == Add && step.Only != "" && step.List+d.part == "" && s != nil && s.isWholeList()
	if step.Need.Want != "" && s != nil && !addsWhatWasChecked {
		w.writeFind(s, d.part, step.Need, step.Only)
	}
	w.steps = append(w.steps, step)
}

// subjectFor is what a deed is about. One that is named later counts only if no other deed has it.
func (w *writer) subjectFor(d *deed) *subject {
	s := w.subjectNear(d.at)
	if s == nil || s.at.clause <= d.at.clause {
		return s
	}
	if slices.ContainsFunc(w.deeds, func(other *deed) bool { return other.at.clause >= s.at.clause }) {
		return nil
	}
	return s
}

// writeFind adds a step, unless what was found last will do.
func (w *writer) writeFind(s *subject, part string, need Need, only Branch) {
	step := Step{Kind: Find, Subject: s.Subject, Need: need, Only: only}
	step.Subject.Part = cmp.Or(part, s.Part)
	afterDate := need.Want == Words && slices.ContainsFunc(s.Asks, asksForADay)
	afterItems := need.Want == Date && w.sought.Need.Want == Items
	if part != "" && w.used[s] && (afterDate || afterItems) {
		// One thing has been found, and this is something else about the same thing.
		step.Subject = Subject{Asks: []string{part}, Source: join(s.Source, strings.Join(s.Asks, " "))}
	}
	last := w.sought
	atHand := w.found == s && (last.Only == "" || last.Only == only)
	serves := need.Want == Words || need.Want == last.Need.Want && (last.Need.Timed || !need.Timed)
	if atHand && serves && (part == "" || need.Want == Gap || reflect.DeepEqual(step.Subject, last.Subject)) {
		return
	}
	w.steps = append(w.steps, step)
	w.found, w.sought, w.used[s] = s, step, true
}

// writeSums adds the sums that are named before the end of a deed's clause.
func (w *writer) writeSums(s *subject, until mark) {
	for _, m := range w.marks {
		if !m.is(string(Calc)) || m.End <= w.worked || m.clause > until.clause {
			continue
		}
		if w.worked = m.End; s == nil {
			w.stray = true
			continue
		}
		w.writeFind(s, "", Need{Want: Number}, "")
		w.steps = append(w.steps, Step{Kind: Calc, Words: w.words(m)})
	}
}

// conditionOf is the last condition before a deed, or one that follows it and has no deed of its own.
func (w *writer) conditionOf(d *deed) (condition *mark) {
	for i, m := range w.marks {
		if !m.isCondition() {
			continue
		}
		follows := func(other *deed) bool { return other.at.Start > m.Start }
		beside := func(other *deed) bool { return other.at.clause == m.clause }
		leads := slices.ContainsFunc(w.deeds, func(other *deed) bool { return follows(other) && beside(other) })
		alone := !slices.ContainsFunc(w.deeds, follows) && !slices.ContainsFunc(w.deeds, beside)
		if follows(d) || beside(d) && !leads || alone {
			condition = &w.marks[i]
		}
	}
	return condition
}

func (w *writer) writeCheck(condition *mark, s *subject) {
	if w.checked == condition {
		return
	}
	step := Step{Kind: Check, Words: w.words(*condition)}
	i := slices.Index(w.marks, *condition)
	step.Unless = i > 0 && w.marks[i-1].is("unless") || slices.Contains(w.wordsBefore(i), "unless")
	if s != nil && s.at.clause <= condition.clause {
		step.Subject, w.used[s] = s.Subject, true
	}
	w.steps, w.checked, w.found = append(w.steps, step), condition, nil
}

// branchOf is Else after an "otherwise", and before an "if not" that ends the goal.
func (w *writer) branchOf(d *deed, condition mark) Branch {
	last := slices.Index(w.deeds, d) == len(w.deeds)-1
	if w.has(func(m mark) bool {
		return m.is("else") && m.Start > condition.Start && (m.Start < d.at.Start || last)
	}) {
		return Else
	}
	return Then
}

// tidied moves a detail that the tagger took for its neighbour.
func tidied(step Step) Step {
	switch step.Kind {
	case Timer:
		step.Length, step.When = cmp.Or(step.Length, step.When), ""
	case Add:
		if step.Label != "" {
			step.Items, step.Label = append(step.Items, step.Label), ""
		}
	default:
	}
	if len(step.Shifts) == 0 && ReadShift(step.When).Moves() {
		step.Shifts, step.When = []string{step.When}, ""
	}
	return step
}

// fitted settles what a deed and its subject say of each other. One that follows may point back.
func (s *subject) fitted(step Step, follows bool) Step {
	if step.Kind == Add && step.List == "" && step.Lack && s.From != "" && s.Source != "" {
		step.List, s.From = s.From, "" // "check my packing list against the letter and add what's missing"
	}
	for i, ask := range s.Asks {
		owner, thing, _ := strings.Cut(ask, " ")
		if (owner == "his" || owner == "her") && step.To != "" && !pattern.NewSentence(step.To, nil).Has(Pronoun) {
			s.Asks[i] = step.To + "'s " + thing
		} else if follows && s.Source == "" {
			s.Asks[i] = spelled(ask, referent(step.Label+strings.Join(step.Items, " ")))
		}
	}
	return step
}

// needOf is what a deed lacks, which must be found. A first deed uses its subject in any case.
func (w *writer) needOf(step Step, d *deed, s *subject) Need {
	unused := s != nil && !w.used[s]
	switch step.Kind {
	case Add, Remove, Move:
		if len(step.Items) == 0 || s != nil && (step.Lack || d.part != "") {
			return Need{Want: Items}
		}
		pointsBack := d.Label != "" || pattern.NewSentence(step.Items[0], nil).Has(Pronoun)
		if step.Kind == Add && unused && step.Only == "" && (pointsBack || s.namesAValue()) {
			return Need{Want: Words} // "add a to-do to call them"
		}
	case Timer:
		if step.Length == "" {
			return Need{Want: Length}
		}
	case Remind, Alarm, Event:
		return timeNeeded(step, d, s, unused)
	case Note, Draft, Tell:
		ownWords := step.Label != "" && (step.Only != "" || step.Kind == Note && step.Link == "to")
		if unused || d.part != "" || !ownWords && (s != nil || step.Label == "") {
			return wordsNeeded(step, s)
		}
	case Other:
		switch sentence := pattern.NewSentence(step.Words, nil); {
		case s != nil && sentence.Has(toThat):
			return Need{Want: Number}
		case unused && step.Only == "" && sentence.Has(Pronoun):
			return Need{Want: Words}
		}
	default:
	}
	return Need{}
}

func wordsNeeded(step Step, s *subject) Need {
	switch {
	case s != nil && s.Free != "":
		return Need{Want: Gap}
	case step.Lack:
		return Need{Want: Items}
	}
	return Need{Want: Words}
}

// Pronoun points back at what was found.
var Pronoun = pattern.Must(`it|them|that|him|her|those`)

var (
	toThat      = pattern.Must(`(set|turn) {device} to (it|that)`)
	aboutADay   = pattern.Must(`when|date|day|deadline|birthday|expiry`)
	aboutAValue = pattern.Must(`number|code|password|address|reference|price|cost|amount|how (much|many)`)
)

func timeNeeded(step Step, d *deed, s *subject, unused bool) Need {
	need := Need{Want: Date, Each: d.each, ForCalendar: step.Kind == Event && len(step.Shifts) == 0}
	need.Timed = step.When == "" && (step.Kind != Remind || len(step.Shifts) == 0)
	for _, words := range step.Shifts {
		shift := ReadShift(words)
		if shift.ByFinding {
			return Need{Want: Length}
		}
		need.Timed = shift.Time != 0
		need.Past = need.Past || shift.Forward()
	}
	switch {
	case s == nil && len(step.Shifts) == 0:
		return Need{}
	case s != nil && s.Free != "" && (step.When == "" || unused):
		return Need{Want: Gap}
	case len(step.Shifts) > 0, step.When == "" && step.Only == "" && (d.part != "" || !asksForAValue(s)):
		return need
	case step.Only == "" && !namesADay(step.When) && slices.ContainsFunc(s.Asks, asksForADay):
		return need
	case unused && (step.Kind == Remind || step.Kind == Event && step.Label == ""):
		return Need{Want: Words}
	}
	return Need{}
}

func asksForAValue(s *subject) bool {
	return !slices.ContainsFunc(s.Asks, asksForADay) &&
		slices.ContainsFunc(s.Asks, func(ask string) bool { return pattern.NewSentence(ask, nil).Has(aboutAValue) })
}

func asksForADay(ask string) bool { return pattern.NewSentence(ask, nil).Has(aboutADay) }

func namesADay(when string) bool {
	return slices.ContainsFunc(phrase.Moments(when, time.Now()), func(m phrase.Moment) bool {
		return m.HasDate || m.Relative || m.Repeat != nil
	})
}
