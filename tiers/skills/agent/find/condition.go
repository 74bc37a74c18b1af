package find

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/alarm"
	"max/tiers/skills/memory/english"
)

// Verdict is whether a condition holds, with what that rests on.
type Verdict struct {
	Finding
	Holds bool
}

// condition is the words after an "if", and what was to be looked up before it.
type condition struct {
	words    string
	subject  goal.Subject
	denied   bool
	compared comparison
}

// comparison is a limit that the words put on a number.
type comparison struct {
	stated, below, orEqual bool
	limit                  float64
	unit                   string
	rest, before           string // the words without it, and those before it
}

func (k comparison) holds(value float64) bool {
	return k.orEqual && value == k.limit || value != k.limit && value < k.limit == k.below
}

var (
	above = pattern.Must(`over|above|exceeds|exceed|exceeded|(more|greater|higher|bigger|warmer|hotter|longer) than|
		at least|reaches|hits`)
	below = pattern.Must(`under|below|(less|fewer|lower|colder|cooler|cheaper|shorter) than|at most|(drops|falls) to`)
	equal = pattern.Must(`at least|at most|reaches|hits|(drops|falls) to`)
	none  = pattern.Must(`no|nothing|nobody|empty|out of`)
)

func readCondition(words string, subject goal.Subject) condition {
	sentence := pattern.NewSentence(words, nil)
	c := condition{words: words, subject: subject, denied: denies(words) || sentence.Has(none)}
	c.compared.rest = words
	for i := range sentence.Words {
		ends := slices.Concat(sentence.Ends(above, i), sentence.Ends(below, i))
		if len(ends) == 0 {
			continue
		}
		from := sentence.Words[slices.Max(ends)-1].End
		if n := phrase.Numbers(words[from:]); len(n) > 0 && len(pattern.Words(words[from:from+n[0].Start])) <= 1 {
			k := comparison{stated: true, limit: n[0].Value, orEqual: sentence.Has(equal)}
			k.below = len(sentence.Ends(below, i)) > 0
			k.unit = firstOf(strings.Fields(words[from+n[0].End:]))
			k.rest = phrase.Cut(words, phrase.Span{Start: sentence.Words[i].Start, End: from + n[0].End})
			k.before = words[:sentence.Words[i].Start]
			c.compared = k
			break
		}
	}
	return c
}

func firstOf(all []string) string { return append(all, "")[0] }

// withSubject is the condition with what its "it" stands for.
func (c condition) withSubject() string {
	all := slices.Concat([]string{c.compared.rest}, c.subject.Asks, []string{c.subject.When})
	return strings.TrimSpace(strings.Join(all, " "))
}

func (c condition) cannotTell(seen string) error {
	return notFound("%s", strings.TrimSpace(seen+" I can't tell whether "+strings.TrimRight(c.words, "?.")+"."))
}

// Check tells whether the condition of a step holds. Its error is a sentence for the person.
func (f *Finder) Check(ctx context.Context, step goal.Step, now time.Time) (Verdict, error) {
	s := &search{Finder: f, ctx: ctx, now: now}
	c := readCondition(step.Words, step.Subject)
	verdict, err := s.testFor(c)(c)
	verdict.Holds = verdict.Holds != step.Unless
	return verdict, err
}

var fromTo = pattern.Must(`from {start} (to|till|until)|between`)

var beingFree = pattern.Must(`(i am|am i|we are|are we) [not] (free|busy|open|available|around)|
	(i|we) have [not] [got] (something|anything|nothing) [on]`)

// testFor has the classifier say what a condition is about, among the things that can be looked up.
func (s *search) testFor(c condition) func(condition) (Verdict, error) {
	switch source := c.subject.Source; {
	case c.subject.Figure != "":
		return s.memoryHolds
	case c.subject.From != "", mentions(c.words, "list") && !mentions(c.words, "guest price"):
		return s.listHolds
	case mentions(source, ofCalendar), pattern.NewSentence(c.words, nil).Begins(beingFree):
		return s.calendarHolds
	case source != "" && !mentions(source, aMessage), c.compared.stated && mentions(c.words, stores):
		return s.memoryHolds
	}
	said := strings.Join(slices.Concat(c.subject.Asks, []string{c.subject.Source, c.subject.When, c.words}), " ")
	told, asked := s.oddsOf(said), s.oddsOf("tell me whether "+said)
	if s.isTimetabled(c) {
		return s.dayHolds
	}
	best, most := s.memoryHolds, 0.0
	for _, kind := range []struct {
		classes []string
		test    func(condition) (Verdict, error)
	}{
		{[]string{"question personal", "statement", "memory."}, s.memoryHolds},
		{[]string{"weather."}, s.weatherHolds},
		{[]string{"calendar."}, s.calendarHolds},
		{[]string{"mail."}, s.mailHolds},
		{[]string{"list."}, s.listHolds},
		{[]string{"home."}, s.homeHolds},
	} {
		if p := told.of(kind.classes...)/2 + asked.of(kind.classes...); p > most {
			best, most = kind.test, p
		}
	}
	return best
}

func (s *search) calendarHolds(c condition) (Verdict, error) {
	q := newQuery(goal.Subject{Asks: []string{c.words}})
	if _, _, named := alarm.PeriodIn(c.words, s.now); !named && len(phrase.Moments(c.words, s.now)) == 0 {
		q.When = c.subject.When
	}
	if m := phrase.Moments(q.When, s.now); len(m) == 1 && m[0].HasTime && !m[0].HasMeridiem {
		q.When = settled(m[0], q.When, mentions(c.subject.About, evening)).Format("January 2 2006 at 3:04 PM")
	}
	asksFree := mentions(c.words, "free clear available open around")
	q.terms = filter(q.terms, func(t term) bool {
		return !t.Among("free clear available open busy nothing something tied noon lunchtime t")
	})
	moments := phrase.Moments(c.words, s.now)
	if _, atAnEvent := pattern.NewSentence(c.words, nil).Slots(freeAt); atAnEvent && len(moments) == 0 {
		return s.freeFor(c, asksFree)
	}
	if len(q.titleWords()) > 0 && !asksFree {
		found, err := s.inCalendar(q, goal.Need{Want: goal.Words}, true)
		if err != nil {
			found.Said = "Your calendar has no such event."
		}
		return Verdict{Finding: found, Holds: (err == nil) != c.denied}, nil
	}
	if _, _, named := alarm.PeriodIn(c.words+" "+q.When, s.now); !named && len(phrase.Moments(c.words, s.now)) == 0 {
		return s.freeFor(c, asksFree)
	}
	call, ok := s.readAs(c.words+" "+q.When, "calendar.free", "calendar.free")
	if !ok {
		return Verdict{}, c.cannotTell("")
	}
	var result struct {
		At, Until time.Time
		Free      bool
	}
	reply, err := s.read(call, &result)
	timed := len(moments) == 1 && moments[0].HasTime && !moments[0].Deadline
	found := Finding{Said: reply.Text, Times: []Time{{At: result.At, Timed: timed}}}
	if pattern.NewSentence(c.words, nil).Has(fromTo) {
		found.Times[0] = Time{At: result.At, Until: result.Until, Timed: true}
	}
	return Verdict{Finding: found, Holds: (result.Free == asksFree) != c.denied}, err
}

var freeAt = pattern.Must(`{who} (free|busy|open|available|around|on) (for|when|during|[on] the day [of|that]) {event}`)

// freeFor tests the calendar at a time that must be looked up first: "if I'm free for the dinner".
func (s *search) freeFor(c condition, asksFree bool) (Verdict, error) {
	slots, _ := pattern.NewSentence(c.words, nil).Slots(freeAt)
	found, err := s.find(c.about(slots["event"]), goal.Need{Want: goal.Date, Timed: true, ForCalendar: true})
	if err != nil {
		return Verdict{}, c.cannotTell("")
	}
	var result struct{ Free bool }
	period := arguments{"at": found.Times[0].At}
	if t := found.Times[0]; t.Timed {
		period["until"] = cmp.Or(t.Until, t.At.Add(time.Hour))
	}
	reply, err := s.read(actions.NewCall("calendar.free", period), &result)
	found.Doubtful = !found.Settled()
	found.Said, found.Sources, found.Line = found.Evidence()+" "+withoutVerdict(reply.Text), nil, ""
	return Verdict{Finding: found, Holds: (result.Free == asksFree) != c.denied}, err
}

func (s *search) mailHolds(c condition) (Verdict, error) {
	found, err := s.mails(c.words)
	if err != nil {
		return Verdict{}, err
	}
	if c.compared.stated {
		return Verdict{Finding: found, Holds: c.compared.holds(found.Amounts[0].Value)}, nil
	}
	found.Items = nil
	return Verdict{Finding: found, Holds: found.Amounts[0].Value > 0 != c.denied}, nil
}

var onList = pattern.Must(`[{what}] (on|in) (the|my|our) [{name}] list [{more}]|(the|my|our) [{name}] list {what}`)

func (s *search) listHolds(c condition) (Verdict, error) {
	slots, named := pattern.NewSentence(c.compared.rest, nil).Slots(onList)
	if !named {
		slots = map[string]string{"what": c.compared.rest}
	}
	list, err := s.list(cmp.Or(slots["name"], c.subject.From))
	if err != nil {
		return Verdict{}, err
	}
	found := Finding{List: list.List, Items: list.Items}
	found.Said = "The " + list.List + " list has " + phrase.Count(len(list.Items), "item") + "."
	if c.compared.stated {
		return Verdict{Finding: found, Holds: c.compared.holds(float64(len(list.Items))) != c.denied}, nil
	}
	words := english.Split(slots["what"]).Without(func(w english.Word) bool {
		return w.Term == "" || strings.Contains(slots["what"][w.Start:w.End], "n't") ||
			w.Among("anything something nothing empty items things got left isnt arent theres dont")
	})
	if len(words) == 0 {
		return Verdict{Finding: found, Holds: len(list.Items) > 0 != c.denied}, nil
	}
	var checked struct{ Found, Missing []string }
	found.Items = between.Split(words.In(slots["what"]), -1)
	reply, err := s.read(actions.NewCall("list.check", arguments{"list": list.List, "items": found.Items}), &checked)
	found.Said = strings.TrimPrefix(strings.TrimPrefix(reply.Text, "Yes, "), "No, ")
	found.Said = Sentence(withoutVerdict(found.Said))
	return Verdict{Finding: found, Holds: (len(checked.Missing) == 0) != c.denied}, err
}
