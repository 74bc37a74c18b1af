package phrase

import (
	"slices"
	"time"
)

// This file reads the days that are named from today.

var nearDays = []struct {
	words string
	days  int
}{
	{"today", 0}, {"this day", 0}, {"tomorrow", 1}, {"next day", 1}, {"following day", 1}, {"yesterday", -1},
	{"day after tomorrow", 2}, {"day after next", 2}, {"day before yesterday", -2},
}

func (c calendar) near(i int) (date, int) {
	for _, near := range nearDays {
		if next := c.phrase(i, near.words); next > i {
			return fixed(c.today.AddDate(0, 0, near.days)), next
		}
	}
	// In India "day after" alone is the day after tomorrow.
	next := c.phrase(i, "day after")
	if next > i && !determiners[c.word(i-1)] && (c.closes(next) || c.is(next, "at", "to", "morning", "evening")) {
		return fixed(c.today.AddDate(0, 0, 2)), next
	}
	return date{}, i
}

// dayName reads a weekday, or "weekend" as Saturday.
func (ts tokens) dayName(i int) (time.Weekday, bool) {
	if ts.is(i, "weekend") {
		return time.Saturday, true
	}
	return ts.weekday(i)
}

// qualifier reads "this", "next", "this coming" or "this past" as a count of periods from the present one.
func (ts tokens) qualifier(i int) (shift, next int) {
	shift, ok := relativeWords[ts.word(i)]
	if ok {
		i++
	}
	if ts.is(i, "past") {
		return -1, i + 1
	}
	return shift, ts.skip(i, "coming", "upcoming")
}

// qualifiedDay reads "next Friday", "this weekend", and the Irish "Friday next" and "Friday last".
func (c calendar) qualifiedDay(i int) (date, int) {
	shift, j := c.qualifier(i)
	w, ok := c.dayName(j)
	next := j + 1
	trailing := c.is(next, "next", "last", "coming") && (c.closes(next+1) || prepositions[c.word(next+1)])
	switch {
	case !ok:
		return date{}, i
	case trailing && c.is(next, "last"):
		return fixed(onOrAfter(c.today.AddDate(0, 0, -7), w)), next + 1
	case trailing:
		return fixed(onOrAfter(c.today.AddDate(0, 0, 1), w)), next + 1
	case j == i && c.phrase(i-1, "the weekend") != next:
		return date{}, i
	case shift < 0:
		return fixed(onOrAfter(c.today.AddDate(0, 0, -7), w)), next
	case shift > 0:
		return fixed(inWeekOf(c.today.AddDate(0, 0, 7), w)), next
	}
	return date{search: func(from time.Time) time.Time { return onOrAfter(from, w) }}, next
}

// qualifiedPeriod reads "next week" and "next month on the 20th".
func (c calendar) qualifiedPeriod(i int) (date, int) {
	shift, j := c.qualifier(i)
	_, relative := relativeWords[c.word(i)]
	unit := unitWords[c.word(j)]
	if !relative || unit < week {
		return date{}, i
	}
	if n, next := c.dayNumber(c.skip(c.skip(j+1, "on"), "the")); unit == month && n > 0 && !c.timeLike(next) {
		return fixed(existing(c.today.Year(), c.today.Month()+time.Month(shift), n)), next
	}
	d := c.periodsAway(shift, unit)
	d.doubtful = shift == 0
	return d, j + 1
}

func (c calendar) timeLike(i int) bool { return c.quantifies(i) || c.is(i, "past", "thirty") }

func (c calendar) periodsAway(n int, unit time.Duration) date {
	var l length
	l.add(1, unit)
	d := fixed(l.from(c.today, n))
	d.week = unit == week
	return d
}

// afterNext reads "Friday after next", "week after next", and the Indian "next to next Friday".
func (c calendar) afterNext(i int) (date, int) {
	name, next := i, c.phrase(i+1, "after next")
	if j := c.phrase(i, "next to next"); j > i {
		name, next = j, j+1
	} else if next == i+1 {
		return date{}, i
	}
	w, named := c.dayName(name)
	switch unit := unitWords[c.word(name)]; {
	case named && name > i:
		return fixed(inWeekOf(c.today.AddDate(0, 0, 14), w)), next
	case named:
		return fixed(onOrAfter(c.today.AddDate(0, 0, 8), w)), next
	case unit >= week:
		return c.periodsAway(2, unit), next
	}
	return date{}, i
}

// edge is a place within a week, a month or a year.
type edge int

const (
	periodStart edge = iota
	periodMiddle
	periodEnd
)

var edges = map[string]edge{
	"start": periodStart, "beginning": periodStart, "middle": periodMiddle, "mid": periodMiddle, "end": periodEnd,
}

// edgeOfPeriod reads "end of the week", "start of next month", "mid-March" and "month end".
func (c calendar) edgeOfPeriod(i int) (date, int) {
	if c.is(i, "month", "year") && c.is(i+1, "end") {
		d := c.edgeOf(periodEnd, c.word(i), 0)
		d.doubtful = c.isNoun(i+2) || auxiliaries[c.word(i+2)]
		return d, i + 2
	}
	e, ok := edges[c.word(i)]
	if !ok || !c.is(i+1, "of") && !c.is(i, "mid", "end") {
		return date{}, i
	}
	j := c.skip(c.skip(i+1, "of"), "the")
	if m := monthWords[c.word(j)]; m > 0 {
		if n, _ := c.dayNumber(j + 1); n > 0 {
			return date{}, i
		}
		y, next := c.year(j + 1)
		return calendarDay(y, m, e.dayOfMonth()), next
	}
	shift, j := c.qualifier(j)
	if !c.is(j, "week", "month", "quarter", "year") {
		return date{}, i
	}
	d := c.edgeOf(e, c.word(j), shift)
	d.doubtful = c.isNoun(j + 1) // "the end of year party"
	return d, j + 1
}

func (e edge) dayOfMonth() int { return [...]int{1, 15, -1}[e] }

// edgeOf gives that place in the period which is shift periods away. In the present period it may have passed,
// and is then the next one's.
func (c calendar) edgeOf(e edge, period string, shift int) date {
	if period == "week" {
		w := [...]time.Weekday{time.Monday, time.Wednesday, time.Friday}[e]
		if shift != 0 {
			return fixed(inWeekOf(c.today.AddDate(0, 0, 7*shift), w))
		}
		if e == periodEnd && slices.Contains(weekend, c.today.Weekday()) {
			w = time.Sunday
		}
		return fixed(onOrAfter(c.today, w))
	}
	size := map[string]int{"month": 1, "quarter": 3, "year": 12}[period]
	first := (int(c.today.Month())-1)/size*size + 1
	in := func(n int) time.Time {
		m := first + n*size + [...]int{0, (size - 1) / 2, size - 1}[e]
		return existing(c.today.Year(), time.Month(m), e.dayOfMonth())
	}
	if shift != 0 {
		return fixed(in(shift))
	}
	d := searching(func(_ time.Time, n int) time.Time { return in(n) })
	if size == 1 {
		d.dayOfMonth = e.dayOfMonth()
	}
	return d
}

// businessDays reads "in three working days" and "next business day".
func (c calendar) businessDays(i int) (date, int) {
	n, j := c.cardinal(i)
	if c.is(i, "next") {
		n, j = 1, i+1
	} else if !c.is(i-1, "in", "within", "after") {
		return date{}, i
	}
	next := c.skip(j, "workday", "workdays", "weekday", "weekdays")
	if c.is(j, "business", "working", "work") && c.unit(j+1) == day {
		next = j + 2
	}
	if j == i || next == j || n > 1e4 {
		return date{}, i
	}
	t := c.today
	for n > 0 {
		if t = t.AddDate(0, 0, 1); !slices.Contains(weekend, t.Weekday()) {
			n--
		}
	}
	return fixed(t), next
}
