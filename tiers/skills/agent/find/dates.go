package find

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

const (
	mostDates = 20
	// alike is how far behind the best a date may score, where each is wanted.
	alike = 0.6

	ending = "expire expires expiry expiration end ends ending finishes run_out runs_out " +
		"renew renews renewal up lapses"
	endsAt  = "until till through to expires expiry ends end renews renewal due valid"
	beganAt = "issued dated bought purchased started start starts began signed sent from commenced"
	// comingBack marks the second half of a journey, which is meant only if it is named.
	comingBack = "return returns returning inbound back home check_out"
	// beginning marks a sentence that gives the hour of the day before it.
	beginning = "arrive arrival start starts begin begins doors meet report"
	evening   = "dinner supper drinks party concert gig film movie cinema theatre pub quiz evening night tonight show"
)

// dated is a moment in a line.
type dated struct {
	Time
	hasDay bool
}

func (s *search) date(q query, need goal.Need) (Finding, error) {
	all := pick(s, q, picking[dated]{
		question: q.question("when is"),
		in:       func(l *line) []candidate[dated] { return s.datesIn(l, q, need) },
		same: func(a, b dated) bool {
			return phrase.DaysBetween(a.At, b.At) == 0 && (!need.Timed || a.At.Equal(b.At))
		},
	})
	if len(all) == 0 {
		return Finding{}, q.lacking("date or time")
	}
	if l := s.putOff(q, all[0]); l != nil {
		return Finding{}, notFound("I found no date yet. %s", l.finding().Said)
	}
	if need.Each {
		return s.eachDate(all, q), nil
	}
	best := all[0]
	if q.mentions("next upcoming first earliest soonest") {
		best = slices.MinFunc(s.toCome(all), func(a, b candidate[dated]) int { return a.value.At.Compare(b.value.At) })
		best.plainly = best.about
	}
	found := best.finding(best.value.Say(s.now))
	found.Times, found.Topic = []Time{best.value.Time}, q.occasion(best)
	found.dayless = !best.value.hasDay
	return found, nil
}

var toBeFixed = pattern.Must(`to be (advised|confirmed|announced|decided|arranged|fixed|set)|tbc|tba|tbd|
	(will|to) follow|in touch (with|about)|(no|not) {more} date yet`)

// putOff is a line that fits the query as well as the best date does, and says that there is none yet.
func (s *search) putOff(q query, best candidate[dated]) *line {
	for _, l := range best.line.of.lines {
		named := slices.ContainsFunc(q.things(), func(t term) bool { return t.isOnlyIn(l) })
		open := pattern.NewSentence(l.text, nil).Has(toBeFixed) ||
			denies(l.text) && anyAmong(l.words, "date yet") && len(s.momentsIn(l, q)) == 0
		if named && open && q.fit(l).score >= q.fit(best.line).score {
			return l
		}
	}
	return nil
}

// onOtherDays are the rows of a text that are not for the day which the query names, if some are.
func (s *search) onOtherDays(q query, t *text) []*line {
	said := phrase.Moments(q.ask, s.now)
	if len(said) != 1 || !said[0].HasDate || said[0].Deadline {
		return nil
	}
	rows := filter(t.lines, func(l *line) bool { return l.row })
	day := said[0].Time.Format(time.DateOnly)
	others := filter(rows, func(row *line) bool { return !strings.Contains(row.text, day) })
	if len(others) == len(rows) {
		return nil
	}
	return others
}

// occasion names what happens at a date, if the words that asked for it do not.
func (q query) occasion(c candidate[dated]) string {
	switch l := c.line; {
	case l.row && mentions(q.ask, "which "+least+" "+greatest):
		return l.rowName()
	case mentions(q.ask, "which whichever"):
		return strings.Trim(c.column(), " ,:")
	}
	var place []string
	for i, t := range q.terms {
		switch {
		case t.hint && (!t.thing || len(place) > 0 && q.terms[i-1].name != t.name):
		case t.place:
			place = append(place, t.Low)
		case t.Among("new revised"):
		case !t.Among("date time day"):
			return ""
		}
	}
	return strings.Join(place, " ")
}

// dateOfEach finds a date for each thing that is named. Words that count those things name none.
func (s *search) dateOfEach(subject goal.Subject, need goal.Need) (all Finding, err error) {
	need.Each = false
	for i, ask := range subject.Asks {
		if i == 0 && mentions(ask, "two three four both all") && len(subject.Asks) > 2 {
			continue
		}
		single := goal.Subject{Asks: []string{ask}, Source: subject.Source, About: subject.About}
		found, err := s.one(newQuery(single), need)
		if err != nil {
			all.miss(err)
			continue
		}
		for _, at := range found.Times {
			if at.Title = Occasion(ask); len(all.Times) > 0 && all.Times[len(all.Times)-1].At.Equal(at.At) {
				all.Times[len(all.Times)-1].Title += " and " + at.Title
			} else {
				all.Times = append(all.Times, at)
			}
		}
		all.Said = strings.TrimSpace(all.Said + " " + found.Said)
		all.Sources, all.Doubtful = append(all.Sources, found.Sources...), all.Doubtful || found.Doubtful
	}
	return all.unlessEmpty()
}

// toCome are the dates that fit about as well as the best and have not passed, or else the best.
func (s *search) toCome(all []candidate[dated]) []candidate[dated] {
	lexical := func(c candidate[dated]) float64 { return c.score - c.ranked - c.recalled }
	coming := filter(all, func(c candidate[dated]) bool {
		return c.line.of == all[0].line.of && lexical(all[0])-lexical(c) <= alike && !s.passed(c.value.Time)
	})
	if len(coming) == 0 {
		return all[:1]
	}
	return coming
}

func (s *search) eachDate(all []candidate[dated], q query) Finding {
	if days := filter(all, func(c candidate[dated]) bool { return c.value.hasDay }); len(days) > 0 {
		all = days
	}
	coming := s.toCome(firstOfEachDay(all))
	if near := filter(coming, func(c candidate[dated]) bool { return q.fit(c.line).plainly }); len(near) > 0 {
		coming = near
	}
	if rows := filter(coming, func(c candidate[dated]) bool { return c.line.row }); len(rows) > 1 {
		coming = rows // the prose around a table is about other things
	}
	slices.SortStableFunc(coming, func(a, b candidate[dated]) int { return a.value.At.Compare(b.value.At) })
	found := coming[0].line.finding()
	found.Sources, found.Line, found.Doubtful = nil, "", len(coming) > mostDates
	var said []string
	for _, c := range coming[:min(len(coming), mostDates)] {
		if c.value.Title = strings.Trim(phrase.Cut(c.line.text, c.Span), " .,:;–-"); c.line.row {
			c.value.Title = c.line.rowName()
		} else if label, _, _ := strings.Cut(c.line.text, ":"); field.MatchString(c.line.text) && len(label) < c.Start {
			if c.value.Title = label; !q.touches(english.Split(label)) {
				c.value.Title = Occasion(q.topic()) + " (" + strings.ToLower(label) + ")"
			}
		} else if c.line.label != "" {
			c.value.Title += " (" + c.line.label + ")"
		} else if before := c.line.near(-1); before != nil && !q.touches(c.line.words) && q.touches(c.line.beside()) {
			c.value.Title = before.text
		}
		found.Times, found.Sources = append(found.Times, c.value.Time), append(found.Sources, c.line.source)
		said = append(said, c.value.Say(s.now))
	}
	found.Words = strings.Join(said, "; ")
	found.Said = "I found " + phrase.Count(len(coming), "date") + " in " + all[0].line.of.where + "."
	return found
}

// firstOfEachDay leaves one moment of those that a paragraph has on one day: its first time, and not
// that of an arrival.
func firstOfEachDay(all []candidate[dated]) (kept []candidate[dated]) {
	together := func(a, b candidate[dated]) bool {
		apart := a.line.row || a.line.item || field.MatchString(a.line.text) && field.MatchString(b.line.text)
		near := a.line == b.line || a.line.of == b.line.of && a.line.block == b.line.block && !apart
		return near && phrase.DaysBetween(a.value.At, b.value.At) == 0
	}
	for _, c := range all {
		if slices.ContainsFunc(kept, func(k candidate[dated]) bool { return together(k, c) }) {
			continue
		}
		group := filter(all, func(other candidate[dated]) bool { return together(c, other) })
		slices.SortFunc(group, func(a, b candidate[dated]) int {
			return cmp.Or(a.line.index-b.line.index, a.Start-b.Start)
		})
		timed := max(0, slices.IndexFunc(group, func(g candidate[dated]) bool { return g.value.Timed }))
		c.line, c.Span, c.value = group[0].line, group[0].Span, group[timed].value
		kept = append(kept, c)
	}
	return kept
}

func (s *search) passed(t Time) bool {
	return t.Timed && t.At.Before(s.now) || phrase.DaysBetween(s.now, t.At) < 0
}

func (s *search) datesIn(l *line, q query, need goal.Need) (found []candidate[dated]) {
	if l.isDateline() {
		return nil
	}
	from, said := 0, phrase.Moments(q.About, s.now)
	for _, c := range joinedCells(s.withCounted(s.momentsIn(l, q), l, q)) {
		c.value = s.completed(c.value, l, q)
		if l.row && mentions(c.column(), ofAnEnd) && !q.mentions(ending+" finish done") {
			c.score -= inNeighbor
		}
		leading := l.text[min(from, c.Start):c.Start]
		switch from = c.End; {
		case s.passed(c.value.Time) != (need.Past && q.looksBack()):
			c.score -= inLead
		case q.mentions("deadline"):
		case q.mentions(ending) && mentions(leading, endsAt):
			c.score += inNeighbor
		case q.mentions(ending) && mentions(leading, beganAt):
			c.score -= inNeighbor
		}
		if !q.mentions(comingBack) && (mentions(leading, comingBack) || l.followsAReturn()) {
			c.score -= inText
		}
		asksByWhen := q.mentions("due deadline") || pattern.NewSentence(q.ask, nil).Has(lastChance)
		if asksByWhen && mentions(leading+" "+c.words(), "by due deadline before within least") {
			c.score += inText
		}
		if len(said) == 1 && said[0].HasDate {
			c.score += inText * float64(oneIf(phrase.DaysBetween(said[0].Time, c.value.At) == 0))
		}
		if need.Timed && c.value.Timed {
			c.score += inText / 2
		}
		if !need.Timed && !c.value.hasDay {
			c.score -= inNeighbor
		}
		if s.onDayAsked(c.value.Time, q) {
			found = append(found, c)
		}
	}
	return found
}

// followsAReturn reports whether the line goes on from one about the way back.
func (l *line) followsAReturn() bool {
	for other := l.near(-1); other != nil && other.block == l.block && !l.row; other = other.near(-1) {
		if field.MatchString(other.text) {
			return !field.MatchString(l.text) && anyAmong(other.words, comingBack)
		}
	}
	return anyAmong(l.beside(), comingBack)
}

// joinedCells puts each time of day of a row on its only day.
func joinedCells(all []candidate[dated]) []candidate[dated] {
	days := filter(all, func(c candidate[dated]) bool { return c.value.hasDay })
	if len(all) < 2 || !all[0].line.row || len(days) != 1 {
		return all
	}
	clocks := filter(all, func(c candidate[dated]) bool { return c.value.Timed })
	for i, c := range clocks {
		clocks[i].value.At, clocks[i].value.hasDay = onDay(days[0].value.At, c.value.At), true
	}
	return withEnds(clocks)
}

// isDateline reports whether the line only says when a saved message was sent.
func (l *line) isDateline() bool {
	return l.isHeader() && l.words.At(0).Among("date sent")
}

// completed takes a day or a time that the line lacks from the lines around it.
func (s *search) completed(d dated, l *line, q query) dated {
	const furthest = 12
	length := max(0, d.Until.Sub(d.At))
	if !d.hasDay {
		if asked := phrase.Moments(q.When, s.now); len(asked) == 1 && asked[0].HasDate {
			d.At = onDay(asked[0].Time, d.At)
		} else if d.At = onDay(s.now, d.At); d.At.Before(s.now) {
			d.At = d.At.AddDate(0, 0, 1)
		}
		for back := 0; back <= furthest; back++ {
			if other := l.near(-back); l.row && (other == nil || other.level == 0) {
				continue // a row goes by its table's heading alone
			}
			if day, ok := s.onlyIn(l.near(-back), q, func(other dated) bool { return other.hasDay }); ok {
				if !s.passed(day.Time) || back <= 2 {
					d.At, d.hasDay = onDay(day.At, d.At), true
				}
				break
			}
		}
	}
	for ahead := 1; ahead <= 2 && !d.Timed && !l.row && !l.item; ahead++ {
		next := l.near(ahead)
		clock, ok := s.onlyIn(next, q, func(other dated) bool { return !other.hasDay })
		nextField := ok && ahead == 1 && field.MatchString(l.text) && field.MatchString(next.text)
		goesOn := ok && ahead == 1 && next.block == l.block && mentions(next.text, beginning)
		if nextField || goesOn || ok && (q.touches(next.words) || next.words.At(0).Among("time starts start at from")) {
			d.At, d.Timed, length = onDay(d.At, clock.At), true, max(0, clock.Until.Sub(clock.At))
		}
	}
	if length > 0 {
		d.Until = d.At.Add(length)
	}
	return d
}

// onlyIn gives the moment of a line that fits the query best, if it is of the sort that is wanted.
func (s *search) onlyIn(l *line, q query, wanted func(dated) bool) (dated, bool) {
	if l == nil || l.isDateline() {
		return dated{}, false
	}
	best, found := fittest(q, s.momentsIn(l, q))
	return best, found && wanted(best)
}

// fittest is the one of a line's moments whose clause fits the query best.
func fittest(q query, all []candidate[dated]) (dated, bool) {
	if len(all) == 0 {
		return dated{}, false
	}
	byScore := func(a, b candidate[dated]) int { return cmp.Compare(a.score, b.score) }
	return slices.MaxFunc(scored(q, fit{}, all, answer{}), byScore).value, true
}

func (s *search) onDayAsked(t Time, q query) bool {
	asked := phrase.Moments(q.When, s.now)
	if len(asked) != 1 || !asked[0].HasDate || mentions(q.When, "week weekend month") {
		return true
	}
	if words := english.Split(q.When); words.Has("weekday") {
		return asked[0].Time.Weekday() == t.At.Weekday()
	}
	return phrase.DaysBetween(asked[0].Time, t.At) == 0
}

var lastChance = pattern.Must(`last (day|date|chance)`)

// looksBack reports whether the words speak of something that has happened.
func (q query) looksBack() bool {
	return q.mentions("was were had did last ordered bought") && !pattern.NewSentence(q.ask, nil).Has(lastChance)
}
