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
	Deadline    bool // "by Friday", "before noon"; Time is the limit itself
	Repeat      *Repeat

	stated stated
	now    time.Time
}

// Moments finds times, dates and repeats: "4.30 p.m.", "in an hour", "next
// Friday at half past six", "Christmas Eve", "every other Tuesday". Pieces that
// complete each other make one moment even when words stand between them.
func Moments(text string, now time.Time) []Moment {
	today := dateOf(now)
	c := calendar{tokenize(text), today, floating(now).Sub(today).Truncate(time.Minute)}
	var found []Moment
	// Pieces that touch belong together first; only then do distant ones complete each other.
	runs := c.runs(c.supported(c.pieces()))
	for _, p := range c.withoutDescriptions(runs) {
		if n := len(found); n == 0 || !found[n-1].stated.accepts(p, false) {
			found = append(found, Moment{now: now})
		}
		m := &found[len(found)-1]
		m.stated.add(p.stated)
		if p.earlier != nil {
			m.Spans = append(m.Spans, *p.earlier)
		}
		m.Spans = append(m.Spans, c.span(p.from, p.to))
	}
	for i := range found {
		found[i].resolve()
	}
	return found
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
	if m.HasMeridiem || m.stated.part != nil {
		e.part = nil
	}
	// "Half past" keeps the hour that was named before.
	if c := m.stated.clock; c != nil && c.anyHour && e.clock != nil && !e.clock.anyHour {
		hour := *e.clock
		if hour.since = hour.since.Truncate(time.Hour) + c.since; c.since > 30*time.Minute && e.clock.onTheHour() {
			hour.shift -= time.Hour
		}
		m.stated.clock, e.part = &hour, cmp.Or(m.stated.part, earlier.stated.part)
	}
	m.stated.add(e)
	m.resolve()
	return m
}

func (c clock) onTheHour() bool { return c.since%time.Hour == 0 }
