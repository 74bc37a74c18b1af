package phrase

import "time"

// This file turns what was stated into an instant.

func (m *Moment) resolve() {
	s := m.stated
	if s.clock != nil && s.clock.anyHour && !s.hourIsOpen() {
		s.clock = nil // "tomorrow at half past" still lacks its time
	}
	m.HasDate, m.PartOfDay, m.Relative, m.Deadline = s.dated(), s.part != nil, s.offset != nil, s.deadline
	m.HasTime = s.clock != nil || m.Relative
	m.HasMeridiem = m.Relative || m.PartOfDay || s.clock != nil && s.clock.settled
	switch {
	case s.cycle != nil:
		m.Repeat = s.repeat(m.now)
		m.Time, _ = m.Repeat.Next(m.now)
	case m.Relative && s.ago:
		m.Time = m.now.Add(-s.offset.total())
	case m.Relative:
		m.Time = m.now.Add(s.offset.total())
	default:
		m.Time = s.next(m.now)
	}
}

// hourIsOpen reports whether whichever hour comes next will do.
func (s stated) hourIsOpen() bool {
	return !s.dated() && s.part == nil && (s.cycle == nil || s.cycle.unit < day)
}

// next tries today and then later days, so a weekday or a time that has passed rolls on.
func (s stated) next(now time.Time) time.Time {
	var t time.Time
	today := dateOf(now)
	for ahead := range 3 { // a shifted time can fall on the day before its own
		d := s.day(today.AddDate(0, 0, ahead))
		if d.IsZero() {
			return d
		}
		for _, since := range s.times(!s.dated() || d.Equal(today)) {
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

// times lists what the time of day may be, earliest first.
func (s stated) times(today bool) []time.Duration {
	switch {
	case s.clock == nil && s.part == nil:
		return []time.Duration{0}
	case s.clock == nil:
		return []time.Duration{s.part.usual}
	}
	times := s.clock.readings(s.part, today)
	for i := range times {
		times[i] += s.clock.shift
	}
	return times
}

// readings lists what the clock may mean. An open hour today is whichever comes
// next; on another day it falls in waking hours, from 7 to 6:59.
func (c clock) readings(part *dayPart, today bool) (times []time.Duration) {
	t := c.since
	switch {
	case c.anyHour:
		for ; t < day; t += time.Hour {
			times = append(times, t)
		}
		return times
	case part != nil && !c.settled:
		for t < part.from {
			t += halfDay
		}
	case part != nil && part.from > halfDay && t < 5*time.Hour: // "Friday night at 1 am"
		t += day
	case c.settled:
	case today:
		return []time.Duration{t, t + halfDay}
	case t < 7*time.Hour:
		t += halfDay
	}
	return []time.Duration{t}
}
