package phrase

import (
	"cmp"
	"strings"
	"time"
)

// This file reads repeats.

// cycle is a repeat as stated.
type cycle struct {
	unit     time.Duration
	interval int
	days     []time.Weekday
	once     bool // "Monday and Tuesday" names two days, not a habit
	until    time.Time
	hours    [2]int // "from 9 to 5" is 9 and 17; zero for all day
}

var adverbs = map[string]cycle{
	"hourly":      {unit: time.Hour, interval: 1},
	"daily":       {unit: day, interval: 1},
	"everyday":    {unit: day, interval: 1},
	"nightly":     {unit: day, interval: 1},
	"weekly":      {unit: week, interval: 1},
	"biweekly":    {unit: week, interval: 2},
	"fortnightly": {unit: week, interval: 2},
	"monthly":     {unit: month, interval: 1},
	"quarterly":   {unit: month, interval: 3},
	"yearly":      {unit: year, interval: 1},
	"annually":    {unit: year, interval: 1},
}

func (y cycle) piece() piece { return piece{stated: stated{cycle: &y}} }

// combines reports whether one cycle gives the days of the other: "every two weeks on Mondays".
func (y cycle) combines(other cycle) bool {
	sameMonthly := y.unit == month && other.unit == month && min(y.interval, other.interval) == 1
	return (y.days == nil) != (other.days == nil) || sameMonthly
}

func (y cycle) combined(other cycle) cycle {
	if y.days != nil {
		y, other = other, y
	}
	if y.unit == day && y.interval == 1 { // "every morning on weekdays"
		y.unit = week
	}
	y.days, y.interval, y.until = other.days, max(y.interval, other.interval), cmp.Or(y.until, other.until)
	return y
}

// cycleOf is the repeat with that length between its rings.
func cycleOf(l length) (cycle, bool) {
	total := l.total()
	for _, unit := range []time.Duration{year, month, week, day, time.Hour, time.Minute, time.Second} {
		if total > 0 && total < 100*year && unit <= l.unit && total%unit == 0 {
			return cycle{unit: unit, interval: int(total / unit)}, true
		}
	}
	return cycle{}, false
}

func (c calendar) cyclePiece(i int) (piece, int) {
	return longest(i, c.adverb, c.rate, c.every, c.namedDays, c.everyPart)
}

// adverb reads "daily" and "two-hourly".
func (c calendar) adverb(i int) (piece, int) {
	n, j := c.amount(i)
	y, ok := adverbs[c.word(j)]
	// "Twice daily" does not say when.
	if !ok || c.is(i-1, "twice", "thrice", "times") {
		return piece{}, i
	}
	if j > i {
		var l length
		l.add(n, y.unit)
		counted := c.at(j).hyphen || c.is(j, "hourly") && c.lead(i) != "at"
		if y, ok = cycleOf(l); !ok || !counted {
			return piece{}, i
		}
	}
	p := y.piece()
	if c.is(j, "nightly") {
		p.part = new(dayParts["night"])
	}
	p.weak = c.is(i-1, "the", "my", "our", "a") && !c.is(j+1, "alarm", "reminder") // "the daily news"
	return p, j + 1
}

// rate reads "once a week" and "seven days a week".
func (c calendar) rate(i int) (piece, int) {
	if next := c.anyPhrase(i, "seven days a week", "7 days a week", "every day of the week", "all days"); next > i {
		return adverbs["daily"].piece(), next
	}
	// "Twice a week" is a repeat only with its days.
	if next := c.anyPhrase(i, "twice a week", "twice weekly"); next > i {
		if l, _ := c.weekdays(c.skip(c.skip(next, ","), "on")); len(l.days) == 2 {
			return adverbs["weekly"].piece(), next
		}
	}
	if !c.is(i, "once") || !c.is(i+1, "a", "an", "per") {
		return piece{}, i
	}
	var l length
	l.add(1, c.unit(i+2))
	if y, ok := cycleOf(l); ok {
		return y.piece(), i + 3
	}
	return piece{}, i
}

// namedDays reads "on Mondays", "school nights" and "Monday and Tuesday".
func (c calendar) namedDays(i int) (piece, int) {
	if next := c.phrase(i, "during the week"); next > i {
		p := dayList{days: workWeek, habit: true}.piece(1)
		p.weak = true
		return p, next
	}
	j := c.skip(i, "all")
	if c.is(i-1, "on", "at") {
		j = c.skip(j, "the")
	}
	if l, next := c.weekdays(j); l.habit || len(l.days) > 1 {
		p := l.piece(1)
		p.weak = c.is(i-1, "my", "his", "her", "their", "many") && !scheduled[c.word(next)] // "my school days"
		return p, next
	}
	return piece{}, i
}

// everyPart reads "in the mornings".
func (c calendar) everyPart(i int) (piece, int) {
	j := c.skip(i, "the")
	part, ok := c.pluralPart(j)
	if !ok || c.is(i-1, "on") { // "on nights" is a shift
		return piece{}, i
	}
	p := adverbs["daily"].piece()
	p.part, p.weak = &part, !c.is(i-1, "in")
	return p, j + 1
}

func (ts tokens) pluralPart(i int) (dayPart, bool) {
	name, plural := strings.CutSuffix(ts.word(i), "s")
	part, ok := dayParts[name]
	return part, ok && plural && !ts.at(i).owner && name != "breakfast"
}

// interval reads "every", "every other", "every third" and "alternate".
func (c calendar) interval(i int) (n, next int) {
	if c.is(i, "alternate", "alternating") {
		return 2, i + 1
	}
	j := c.skip(i, "once")
	if !c.is(j, "every", "each") {
		return 0, i
	}
	j = c.skip(j+1, "single")
	if c.is(j, "other", "alternate") {
		return 2, j + 1
	}
	n, end := c.ordinal(j)
	_, named := c.dayName(end)
	// "Every second Tuesday of the month" has a place in the month, not an interval.
	if n > 1 && n < 1000 && (c.unit(end) > 0 || named) && !c.is(end+1, "of", "in") {
		return n, end
	}
	return 1, j
}

// every reads "every other Tuesday", "each morning", "every 20 minutes" and "every March 3".
func (c calendar) every(i int) (piece, int) {
	interval, j := c.interval(i)
	if j == i {
		return piece{}, i
	}
	if l, next := c.weekdays(j); next > j {
		l.habit = true
		return l.piece(interval), next
	}
	if part, ok := dayParts[c.word(j)]; ok {
		p := cycle{unit: day, interval: interval}.piece()
		p.part = &part
		return p, j + 1
	}
	if d, next := c.date(j); next > j && (c.unit(j) == 0 || d.nth != 0 || d.dayOfMonth == -1) {
		p := cycle{unit: year, interval: interval}.piece()
		if p.date = &d; !d.annual && (d.dayOfMonth != 0 || d.nth != 0) {
			p.cycle.unit = month
		}
		return p, next
	}
	l, next := c.length(j)
	switch {
	case next > j && interval == 1:
	case c.unit(j) > 0:
		l, next = length{}, j+1
		l.add(float64(interval), c.unit(j))
	case c.is(j, "quarter") && !c.is(j+1, "past", "to"):
		l.add(float64(3*interval), month)
		next = j + 1
	}
	if y, ok := cycleOf(l); ok {
		return y.piece(), next
	}
	return piece{}, i
}
