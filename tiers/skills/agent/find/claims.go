package find

import (
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file tests a condition against the person's own facts, notes and files.

var (
	contains = pattern.Must(`{whole} [does not|do not] (uses|use|needs|need|has|have|contains|contain|includes|include|
		calls for|call for) [any] {thing}`)
	current = pattern.Must(`[still] (valid|in date|covered|under warranty)`)
	lapsed  = pattern.Must(`(has|is) [already] (expired|lapsed|run out|overdue)`)
	sooner  = pattern.Must(`before|within|by|in the next|in less than|this (week|month|year)|next (week|month|year)`)
	further = pattern.Must(`after|later than`)
	than    = pattern.Must(`(more|less|cheaper|dearer|higher|lower|bigger|smaller) than|over|under|within`)
	old     = pattern.Must(`old|ago`)
)

func (s *search) memoryHolds(c condition) (Verdict, error) {
	sentence := pattern.NewSentence(c.words, nil)
	limit, timed := s.limitIn(c.words)
	switch slots, lists := sentence.Slots(contains); {
	case sentence.Has(current) || sentence.Has(lapsed):
		return s.dateHolds(c, "expires", func(at time.Time) bool { return at.Before(s.now) == sentence.Has(lapsed) })
	case timed && sentence.Has(old) && c.compared.stated:
		then := s.now.Add(-limit.Sub(s.now))
		return s.dateHolds(c, "date", func(at time.Time) bool { return at.Before(then) != c.compared.below })
	case timed && (sentence.Has(sooner) || sentence.Has(further)):
		return s.dateHolds(c, "", func(at time.Time) bool { return at.Before(limit) != sentence.Has(further) })
	case c.compared.stated:
		return s.limitHolds(c)
	case sentence.Has(than):
		return s.outweighs(c)
	case s.isTimetabled(c):
		return s.dayHolds(c)
	case lists:
		if found, err := s.find(c.about(slots["whole"]), goal.Need{Want: goal.Items}); err == nil {
			return c.among(found, slots["thing"]), nil
		}
	}
	return s.claimHolds(c)
}

var rising = pattern.Must(`(go|goes|gone|going|went) up|rises|rising|risen|increased|increases`)

// limitHolds sets a figure against the condition's limit: that of any row, a rise, or one that a text gives.
func (s *search) limitHolds(c condition) (Verdict, error) {
	switch q := newQuery(c.about(c.compared.before)); {
	case mentions(c.compared.before, "any anything anyone"):
		return s.anyRowHolds(c)
	case pattern.NewSentence(c.compared.before, nil).Has(rising):
		both := s.changeIn(q)
		if both == nil {
			return Verdict{}, c.cannotTell("")
		}
		rise := both[1].value.Value - both[0].value.Value
		return Verdict{Finding: gapBetween(q, both), Holds: c.compared.holds(rise) != c.denied}, nil
	}
	found, err := s.find(c.about(c.compared.rest), goal.Need{Want: goal.Number})
	if err != nil && !namesNothing(c.compared.before) { // the words after the limit may be only its unit
		found, err = s.find(c.about("how much "+c.compared.before), goal.Need{Want: goal.Number})
	}
	if err != nil || len(found.Amounts) != 1 {
		return Verdict{}, c.cannotTell(found.Said)
	}
	return Verdict{Finding: found, Holds: c.compared.holds(found.Amounts[0].Value) != c.denied}, nil
}

func (s *search) anyRowHolds(c condition) (Verdict, error) {
	q := newQuery(c.about(c.words))
	if rows := s.pickedRows(q); len(rows.lines) > 0 {
		found := rows.lines[0].finding()
		found.Items, found.Words = rows.items, phrase.Join(rows.items)
		return Verdict{Finding: found, Holds: !c.denied}, nil
	}
	rows := wholeTable(newQuery(c.about(c.compared.rest)), s.shelf(q)).lines
	if len(rows) == 0 {
		return Verdict{}, c.cannotTell("")
	}
	return Verdict{Finding: Finding{Said: "No row of " + rows[0].of.where + " fits that."}, Holds: c.denied}, nil
}

// about is the subject of a condition: what was asked for before it, or else its own words.
func (c condition) about(words string) goal.Subject {
	subject := c.subject
	if own := english.Split(words); len(subject.Asks) > 0 && subject.Source == "" && own.At(0).Among("the my our") {
		subject.Source, subject.Asks = strings.Join(subject.Asks, " "), nil // "check the report, and if the pads are…"
	}
	if len(subject.Asks) == 0 && subject.From == "" {
		subject.Asks = []string{strings.TrimSuffix(strings.TrimSpace(words), " is")}
	}
	return subject
}

// limitIn is the time that "within a month", "before June" or "this year" ends at.
func (s *search) limitIn(words string) (time.Time, bool) {
	year, month, _ := s.now.Date()
	sentence := pattern.NewSentence(words, nil)
	ahead := oneIf(mentions(words, "next"))
	switch lengths := phrase.Durations(words); {
	case len(lengths) == 1:
		return s.now.Add(lengths[0].Value), true
	case mentions(words, "year"):
		return time.Date(year+1+ahead, 1, 1, 0, 0, 0, 0, s.now.Location()), true
	case mentions(words, "month"):
		return time.Date(year, month+1+time.Month(ahead), 1, 0, 0, 0, 0, s.now.Location()), true
	case mentions(words, "week"):
		return s.now.AddDate(0, 0, 7*(1+ahead)), true
	}
	if moments := phrase.Moments(words, s.now); len(moments) == 1 && moments[0].HasDate {
		return moments[0].Time, true
	}
	for m := month + 1; m <= month+12; m++ {
		first := time.Date(year, m, 1, 0, 0, 0, 0, s.now.Location())
		if slices.Contains(pattern.Texts(sentence.Words), strings.ToLower(first.Month().String())) {
			return first, true
		}
	}
	return time.Time{}, false
}

func (s *search) dateHolds(c condition, sought string, holds func(time.Time) bool) (Verdict, error) {
	sentence := pattern.NewSentence(c.words, nil)
	words := c.words
	for i := range sentence.Words {
		if slices.ContainsFunc([]pattern.Pattern{sooner, further, current, lapsed, above, below},
			func(p pattern.Pattern) bool { return len(sentence.Ends(p, i)) > 0 }) {
			words = c.words[:sentence.Words[i].Start]
			break
		}
	}
	subject := c.about("when " + words)
	subject.Part = sought
	found, err := s.find(subject, goal.Need{Want: goal.Date, Each: mentions(words, "any anything")})
	if err != nil {
		return Verdict{}, err
	}
	some := slices.ContainsFunc(found.Times, func(t Time) bool { return holds(t.At) })
	return Verdict{Finding: found, Holds: some != c.denied}, nil
}

// among looks for a thing by its name. A sort of thing, such as dairy, may be there under another.
func (c condition) among(found Finding, thing string) Verdict {
	wanted := newQuery(goal.Subject{Asks: []string{thing}})
	found.Items = filter(found.Items, wanted.namedIn)
	if len(found.Items) == 0 {
		found.Said += " None is named " + thing + "."
		return Verdict{Finding: found, Holds: c.denied}
	}
	found.Said += " They include " + phrase.Join(found.Items) + "."
	return Verdict{Finding: found, Holds: !c.denied}
}

const (
	allowing   = "allow allows allowed permit permits permitted"
	forbidding = "forbidden prohibited banned"
)

// asQuestion turns "Jo is vegan" into "is Jo vegan".
func asQuestion(claim string) string {
	for _, w := range english.Split(claim) {
		if w.Among("is are am") && w.Start > 0 {
			return w.Low + " " + phrase.Cut(claim, w.Span)
		}
	}
	return "is it true that " + claim
}

// claimHolds takes memory's plain yes or no, or a sentence that allows or forbids the thing. Any
// other answer is for the person to judge.
func (s *search) claimHolds(c condition) (Verdict, error) {
	a := s.recall(asQuestion(c.words))
	if plain := strings.HasPrefix(a.Text, "Yes") || strings.HasPrefix(a.Text, "No"); a.known() && plain && !c.denied {
		return Verdict{Finding: Finding{Said: a.Text, Sources: a.Sources}, Holds: a.Text[0] == 'Y'}, nil
	}
	subject := c.subject
	subject.Asks = append(slices.Clone(subject.Asks), c.words)
	found, err := s.words(newQuery(subject))
	if err != nil {
		return Verdict{}, c.cannotTell("")
	}
	if mentions(c.words, allowing) && mentions(found.Line, allowing+" "+forbidding) && !found.Doubtful {
		forbids := denies(found.Line) || mentions(found.Line, "no "+forbidding)
		return Verdict{Finding: found, Holds: forbids == c.denied}, nil
	}
	return Verdict{}, c.cannotTell(found.Said)
}

var twoAmounts = pattern.Must(`{first} (is|are|costs|cost|comes to) [not] [still]
	((more|less|cheaper|dearer|higher|lower|bigger|smaller) than|over|under|within) {second}`)

// outweighs compares two amounts that must both be looked up.
func (s *search) outweighs(c condition) (Verdict, error) {
	sentence := pattern.NewSentence(c.words, nil)
	slots, ok := sentence.Slots(twoAmounts)
	if !ok {
		return s.claimHolds(c)
	}
	first, err := s.find(c.about(slots["first"]), goal.Need{Want: goal.Number})
	second, failure := s.find(goal.Subject{Asks: []string{slots["second"]}}, goal.Need{Want: goal.Number})
	if err != nil || failure != nil || len(first.Amounts) != 1 || len(second.Amounts) != 1 {
		return Verdict{}, c.cannotTell(first.Said + second.Said)
	}
	limit := comparison{limit: second.Amounts[0].Value, orEqual: mentions(c.words, "within")}
	limit.below = sentence.Has(below) || mentions(c.words, "within smaller")
	first.Said, first.Sources = first.Said+" "+second.Said, append(first.Sources, second.Sources...)
	first.Doubtful, first.Sole = first.Doubtful || second.Doubtful, first.Sole && second.Sole
	return Verdict{Finding: first, Holds: limit.holds(first.Amounts[0].Value) != c.denied}, nil
}

// onTheDay gives what a condition says of one day, and the lines for that day in the papers that speak of it.
func (s *search) onTheDay(c condition) (q query, lines []*line, day Time) {
	said := phrase.Moments(c.words, s.now)
	if len(said) != 1 || !said[0].HasDate || said[0].Deadline {
		return q, nil, day
	}
	q = newQuery(goal.Subject{Asks: []string{phrase.Cut(c.words, said[0].Spans...)}, Source: c.subject.Source})
	for i := range q.terms {
		q.terms[i].thing = true
	}
	for _, t := range s.shelf(q) {
		if t.kind != aFile || !slices.ContainsFunc(t.lines, func(l *line) bool { return q.namedIn(l.text) }) {
			continue
		}
		lines = append(lines, filter(t.lines, func(l *line) bool {
			at, dated := s.dateIn(l, q)
			return dated && phrase.DaysBetween(at.At, said[0].Time) == 0
		})...)
	}
	return q, lines, Time{At: onDay(said[0].Time, time.Time{})}
}

// isTimetabled reports whether a rota or the like says what happens on the day that a condition is about.
func (s *search) isTimetabled(c condition) bool {
	q, lines, _ := s.onTheDay(c)
	return len(lines) > 0 && len(q.things()) > 0
}

// dayHolds tests such a condition: "it's recycling on the 12th".
func (s *search) dayHolds(c condition) (Verdict, error) {
	q, lines, day := s.onTheDay(c)
	if own := filter(lines, func(l *line) bool { return l.words.Any(s.isOwnName) }); len(own) > 0 {
		lines = own
	}
	i := slices.IndexFunc(lines, func(l *line) bool { return q.namedIn(l.text) && !denies(l.text) })
	found := lines[max(0, i)].finding()
	found.Times, found.Doubtful = []Time{day}, len(lines) > 1
	return Verdict{Finding: found, Holds: i >= 0 != c.denied}, nil
}
