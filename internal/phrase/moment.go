package phrase

import (
	"cmp"
	"time"
)

// Moment is a time, a date or both, with what was and was not stated.
type Moment struct {
	// Spans are its pieces, each with the word that leads it: "tomorrow", "at four".
	Spans []Span
	// Time is in now's location. What was left out is filled in so that it is the
	// next such moment; it is in the past only when the words put it there. A date
	// alone is the start of its day, and a day that does not exist is the zero time.
	Time        time.Time
	HasDate     bool
	HasTime     bool // a clock time, or a count from now
	HasMeridiem bool // the half of the day is known: "7 pm", "19:00", "seven tonight"
	PartOfDay   bool // "in the evening"; without HasTime, Time has its usual hour
	Relative    bool // "in ten minutes"
	Repeat      *Repeat

	stated stated
	now    time.Time
}

// stated is what the pieces of one moment said.
type stated struct {
	date    *date
	weekday *time.Weekday
	clock   *clock
	part    *dayPart
	offset  *length // from now
	ago     bool
	cycle   *cycle
}

// piece is a run of tokens that states something. A weak one counts only beside another.
type piece struct {
	stated
	from, to int
	weak     bool
	apart    bool // "for Friday" belongs to the words before it unless it touches the moment
}

// Moments finds times, dates and repeats: "4.30 p.m.", "in an hour", "next
// Friday at half past six", "Christmas Eve", "every other Tuesday". Pieces that
// complete each other make one moment even when words stand between them.
func Moments(text string, now time.Time) []Moment {
	c := calendar{tokenize(text), dateOf(now)}
	var pieces []piece
	for i := 0; i < len(c.tokens); {
		p, next := c.piece(i)
		if next > i && p.stated != (stated{}) {
			p.from, p.to = i, next
			pieces = append(pieces, p)
		}
		i = max(next, i+1)
	}
	// Pieces that touch belong together first; only then do distant ones complete each other.
	var runs []piece
	for _, p := range c.supported(pieces) {
		if n := len(runs) - 1; n >= 0 && c.touching(runs[n].to, p.from) && runs[n].accepts(p, true) {
			runs[n].add(p.stated)
			runs[n].to, runs[n].apart = p.to, runs[n].apart && p.apart
		} else {
			runs = append(runs, p)
		}
	}
	var found []Moment
	for _, p := range runs {
		if n := len(found) - 1; n >= 0 && found[n].stated.accepts(p, false) {
			found[n].stated.add(p.stated)
			found[n].Spans = append(found[n].Spans, c.span(p.from, p.to))
		} else {
			found = append(found, Moment{Spans: []Span{c.span(p.from, p.to)}, stated: p.stated, now: now})
		}
	}
	for i := range found {
		found[i].resolve()
	}
	return found
}

func (ts tokens) touching(end, start int) bool {
	return start == end || start == end+1 && ts.is(end, ",", "of", "-", "(", ")")
}

// supported drops the weak pieces that have no neighbour to complete.
func (c calendar) supported(pieces []piece) []piece {
	var kept []piece
	for i, p := range pieces {
		before := i > 0 && c.touching(pieces[i-1].to, p.from) && pieces[i-1].accepts(p, true)
		after := i+1 < len(pieces) && c.touching(p.to, pieces[i+1].from) && p.accepts(pieces[i+1], true)
		// "Tomorrow two guests come" and "buy two tomorrow" have no time in them.
		if p.clock != nil && p.clock.evidence == bare {
			before = before && (c.closes(p.to) || c.is(p.to, "to", "about"))
			after = after && (pieces[i+1].part != nil || c.is(p.from, "for", "to") || c.is(p.to, ","))
		}
		if !p.weak || before || after || p.from == 0 && c.closes(p.to) {
			kept = append(kept, p)
		}
	}
	return kept
}

func (s stated) accepts(p piece, touching bool) bool {
	dated, dates := s.date != nil || s.weekday != nil, p.date != nil || p.weekday != nil
	switch {
	case s.offset != nil || p.offset != nil:
		return s.cycle != nil && !dated && s.clock == nil && s.offset == nil && p.offset != nil
	case s.date != nil && p.date != nil, s.weekday != nil && p.weekday != nil, s.clock != nil && p.clock != nil,
		s.cycle != nil && p.cycle != nil && (!touching || (s.cycle.days == nil) == (p.cycle.days == nil)):
		return false
	case s.part != nil && p.part != nil:
		return *s.part == *p.part
	}
	return touching || !p.apart && (!dated || !dates)
}

func (s *stated) add(o stated) {
	if s.cycle != nil && o.cycle != nil { // "every two weeks on Mondays"
		if s.cycle.days != nil {
			s.cycle, o.cycle = o.cycle, s.cycle
		}
		s.cycle.days = o.cycle.days
	}
	*s = stated{
		cmp.Or(s.date, o.date), cmp.Or(s.weekday, o.weekday), cmp.Or(s.clock, o.clock), cmp.Or(s.part, o.part),
		cmp.Or(s.offset, o.offset), s.ago || o.ago, cmp.Or(s.cycle, o.cycle),
	}
}

// Assume settles a clock time whose half of the day was not stated.
func (m Moment) Assume(pm bool) Moment {
	if m.stated.clock == nil || m.HasMeridiem {
		return m
	}
	c := *m.stated.clock
	if c.settled = true; pm {
		c.since += 12 * time.Hour
	}
	m.stated.clock = &c
	m.resolve()
	return m
}

// With fills what m leaves out from an earlier moment, as when "at four" answers
// "What time tomorrow?".
func (m Moment) With(earlier Moment) Moment {
	e := earlier.stated
	if m.Relative {
		return m
	}
	e.offset = nil
	if m.HasDate {
		e.date, e.weekday = nil, nil
	}
	if m.Repeat != nil {
		e.cycle = nil
	}
	if m.HasMeridiem {
		e.part = nil
	}
	m.stated.add(e)
	m.resolve()
	return m
}

func (m *Moment) resolve() {
	s := m.stated
	m.HasDate, m.PartOfDay, m.Relative = s.date != nil || s.weekday != nil, s.part != nil, s.offset != nil
	m.HasTime = s.clock != nil || m.Relative
	m.HasMeridiem = m.Relative || m.PartOfDay || s.clock != nil && s.clock.settled
	switch {
	case m.Relative && s.ago:
		m.Time = m.now.Add(-s.offset.total())
	case m.Relative:
		m.Time = m.now.Add(s.offset.total())
	case s.cycle == nil:
		m.Time = s.next(m.now)
	}
	if s.cycle != nil {
		m.Repeat = s.repeat(m.now)
		m.Time, _ = m.Repeat.Next(m.now)
	}
}

// next tries today and then later days, so a weekday or a time that has passed rolls on.
func (s stated) next(now time.Time) time.Time {
	var t time.Time
	today, undated := dateOf(now), s.date == nil && s.weekday == nil
	for _, from := range []time.Time{today, today.AddDate(0, 0, 1)} {
		d := s.day(from)
		if d.IsZero() {
			return d
		}
		for _, since := range s.times(undated || d.Equal(today)) {
			// At half past midnight, "one o'clock tonight" is half an hour away.
			if early := Wall(d.Add(since-day), now.Location()); since > day && d.Equal(today) && early.After(now) {
				return early
			}
			if t = Wall(d.Add(since), now.Location()); t.After(now) || s.clock == nil && s.part == nil {
				return t
			}
		}
	}
	return t
}

func (s stated) day(from time.Time) time.Time {
	switch {
	case s.date == nil && s.weekday == nil:
		return from
	case s.date == nil:
		return onOrAfter(from, *s.weekday)
	}
	d := s.date.search(from)
	if s.weekday != nil && s.date.week {
		return inWeekOf(d, *s.weekday)
	}
	// Any day of the month falls on any weekday within two years.
	for n := 0; s.weekday != nil && s.date.dayOfMonth != 0 && d.Weekday() != *s.weekday && n < 24; n++ {
		d = s.date.search(d.AddDate(0, 0, 1))
	}
	return d
}

// times lists what the time of day may be. An open hour today is whichever comes
// next; on another day it falls in waking hours, from 7 to 6:59.
func (s stated) times(today bool) []time.Duration {
	const half = 12 * time.Hour
	switch {
	case s.clock == nil && s.part == nil:
		return []time.Duration{0}
	case s.clock == nil:
		return []time.Duration{s.part.usual}
	}
	t := s.clock.since
	switch {
	case s.part != nil && !s.clock.settled:
		for t < s.part.from {
			t += half
		}
	case s.part != nil && s.part.from > half && t < 5*time.Hour:
		t += day
	case s.clock.settled:
	case today:
		return []time.Duration{t, t + half}
	case t < 7*time.Hour:
		t += half
	}
	return []time.Duration{t}
}
