package phrase

import "time"

// This file reads a day by its place in a month.

var rankedNouns = setOf("floor street avenue birthday grade one alarm reminder")

// withinMonth reads "the 3rd", "the last day of next month" and "the first Friday in May".
func (c calendar) withinMonth(i int) (date, int) {
	d, next := c.placeInMonth(i)
	if next == i {
		return date{}, i
	}
	j := c.skip(c.skip(next, "of", "in"), "the")
	shift, relative := relativeWords[c.word(j)]
	last := d.dayOfMonth == -1 || d.nth == -1
	switch m := time.Month(monthWords[c.word(j)]); {
	case m > 0 && c.is(next, "of", "in"):
		y, end := c.year(j + 1)
		found := yearly(y, func(y int) time.Time { return d.in(y, m) })
		found.nth, found.weekday = d.nth, d.weekday
		return found, end
	case relative && c.is(j+1, "month"):
		return fixed(d.in(c.today.Year(), c.today.Month()+time.Month(shift))), j + 2
	case d.dayOfMonth == -1 && c.is(j, "year") && j > next:
		return calendarDay(0, 12, 31), j + 1
	case c.is(j, "month") && j > next:
		d.monthly, next = d.nth != 0 || d.also != nil, j+1
	case c.is(j, "every", "each"):
		next = j
	case last && !c.ofEveryMonth(i):
		return date{}, i
	default:
		var ok bool
		if d.doubtful, ok = c.standsAlone(i, next, d); !ok {
			return date{}, i
		}
	}
	d.search = searching(func(from time.Time, n int) time.Time {
		return d.in(from.Year(), from.Month()+time.Month(n))
	}).search
	return d, next
}

// in gives the day that has the date's place in a month.
func (d date) in(y int, m time.Month) time.Time {
	if d.nth != 0 {
		return nthWeekday(y, m, d.nth, d.weekday)
	}
	return existing(y, m, d.dayOfMonth)
}

// placeInMonth reads "3rd", "last day", "first Friday" and "1st and 15th". The date has no search yet.
func (c calendar) placeInMonth(i int) (date, int) {
	n, next := c.place(i)
	if n == 0 {
		return date{}, i
	}
	also, end := c.furtherPlaces(next)
	j := end
	if _, named := c.weekday(j); named {
		j++
	}
	habit := c.anyPhrase(j, "of every", "of each", "every month", "each month", "of the month") > j
	if habit || c.ofEveryMonth(i) {
		next = end
	} else {
		also = nil
	}
	if w, ok := c.weekday(next); ok && n <= 5 {
		return date{nth: n, weekday: w, also: also}, next + 1
	}
	return date{dayOfMonth: n, also: also}, c.skip(next, "day")
}

// ofEveryMonth reports whether a monthly repeat leads up to i: "every month on the".
func (c calendar) ofEveryMonth(i int) bool {
	j := c.skipBack(c.skipBack(i, "the"), "on")
	return c.is(j-1, "monthly") || c.is(j-1, "month") && c.is(j-2, "every", "each")
}

// place reads an ordinal, "last" as -1, or a cardinal where only a day can be meant. It is 0 when absent.
func (c calendar) place(i int) (n, next int) {
	if c.is(i, "last") || c.is(i, "end") && c.is(i+1, "of") && c.is(i+2, "every", "each") {
		return -1, i + 1
	}
	n, next = c.dayNumber(i)
	if _, end := c.ordinal(i); end > i {
		return n, next
	}
	led := c.is(i-1, "the", "on") || c.afterWeekday(i) && n > 12
	if !led || c.counts(next) && !c.is(next, "of") {
		return 0, i
	}
	return n, next
}

func (c calendar) furtherPlaces(i int) (places []int, next int) {
	for next = i; c.is(next, "and", ","); {
		j := c.skip(c.skip(c.skip(next, ","), "and"), "the")
		n, end := c.ordinal(j)
		if c.is(j, "last") {
			n, end = -1, j+1
		}
		if end == j || n > 31 || n == 0 {
			break
		}
		places, next = append(places, n), end
	}
	return places, next
}

func (c calendar) afterWeekday(i int) bool {
	_, ok := c.weekday(c.skipBack(i, "the") - 1)
	return ok
}

// standsAlone judges a place in [from, to) that names no month. "The second floor" and "on one condition" are no dates.
func (c calendar) standsAlone(from, to int, d date) (doubtful, ok bool) {
	_, afterOrdinal := c.ordinal(from)
	_, afterClock := c.clock(to)
	inDigits := startsWith(c.word(from), isDigit)
	linked := c.is(to, "at", "to", "about", "that", "around", "and", "or", "in", "for", "from", "with")
	ends := c.closes(to) || linked || afterClock > to || c.afterWeekday(from)
	plainlyDay := afterOrdinal > from && (inDigits || d.nth != 0)
	return !ends || !c.is(from-1, "the") && !inDigits, (ends || plainlyDay) && !rankedNouns[c.word(to)]
}
