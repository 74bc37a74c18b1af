package phrase

import (
	"slices"
	"time"
)

// This file reads what narrows a repeat: the days left out, its hours and its last day.

// limit reads words that narrow the repeat y, which stood earlier, and applies them to it.
// Some count only when they touch the piece before them.
func (c calendar) limit(i int, y *cycle, touches bool) (piece, int) {
	if y == nil {
		// "At seven except Sundays" is a repeat of its own.
		daily := adverbs["daily"]
		if next := c.except(i, &daily); next > i && touches {
			return daily.piece(), next
		}
		return piece{}, i
	}
	next := c.except(i, y)
	if hours, end := c.hours(i); end > i && y.unit < day {
		y.hours, next = hours, end
	}
	if last, end := c.lastDay(i); end > i && (touches || c.closes(end) && !c.is(i, "for")) {
		y.until, next = last.Add(day-time.Second), end
	}
	return piece{limits: true}, next
}

// except takes the days of "except Sunday" or "but not on weekends" out of y.
func (c calendar) except(i int, y *cycle) int {
	j := c.anyPhrase(i, "except", "except for", "excepting", "excluding", "but", "but not", "not", "bar",
		"apart from", "other than", "save", "minus", "skip", "skipping")
	if j == i {
		return i
	}
	j = c.skip(c.skip(j, "on", "at"), "the", "a")
	left, next := c.weekdays(j)
	if next == j && c.is(j, "weekend") {
		left.days, next = weekend, j+1
	}
	days := y.days
	if days == nil && (y.unit < day || y.unit == day && y.interval == 1) {
		days = allWeek
	}
	days = slices.DeleteFunc(slices.Clone(days), func(w time.Weekday) bool { return slices.Contains(left.days, w) })
	// "But on Friday at eight" gives that day another time.
	_, afterClock := c.clock(next + 1)
	otherTime := c.is(i, "but") && c.is(i+1, "on") && afterClock > next+1
	if next == j || len(days) == 0 || otherTime || auxiliaries[c.word(next)] {
		return i
	}
	if y.days = days; y.unit == day {
		y.unit = week
	}
	return next
}

// lastDay reads "until Friday" and "for the next two weeks".
func (c calendar) lastDay(i int) (time.Time, int) {
	if j := c.anyPhrase(i, "until", "till", "through", "up to", "up until", "ending", "ending on"); j > i {
		if d, next := c.anchor(j); next > j && !d.search(c.today).IsZero() {
			return d.search(c.today), next
		}
	}
	if j := c.skip(c.skip(i+1, "the"), "next"); c.is(i, "for") {
		if l, next := c.length(j); next > j && l.unit >= day && l.total() < 100*year {
			return l.from(c.today, 1), next
		}
	}
	return time.Time{}, i
}

// hours reads "from 9 to 5" and "between 8 am and 6 pm", in whole hours of one day.
func (ts tokens) hours(i int) ([2]int, int) {
	from, j := ts.dial(i + 1)
	to, next := ts.dial(j + 1)
	if !ts.is(i, "from", "between") || j == i+1 || !ts.is(j, "to", "and", "until", "till") || next == j+1 {
		return [2]int{}, i
	}
	if !from.settled && from.since < 5*time.Hour {
		from.since += halfDay
	}
	if !to.settled && to.since <= from.since {
		to.since += halfDay
	}
	if to.since <= from.since || to.since >= day || !from.onTheHour() || !to.onTheHour() {
		return [2]int{}, i
	}
	return [2]int{int(from.since.Hours()), int(to.since.Hours())}, next
}
