package phrase

import "time"

// This file reads what is counted from now or from another day.

// longestOffset keeps a moment within the range of time.Duration.
const longestOffset = 250 * year

// move takes a day to another: two days before it, or the Monday after it.
type move struct {
	to   func(time.Time) time.Time
	back length // how long ago the day may have been, for the result to be still ahead
	week bool   // the result is any day of its week
	part *dayPart
}

func moveBy(l length, sign int) move {
	m := move{to: func(t time.Time) time.Time { return l.from(t, sign) }, week: l.unit >= week}
	if sign > 0 {
		m.back = l
	}
	return m
}

func (m move) of(base date) stated {
	search := func(from time.Time) time.Time {
		if base.annual { // "a week after Easter", said on Easter Monday
			from = m.back.from(from, -1)
		}
		if t := base.search(from); !t.IsZero() {
			return m.to(t)
		}
		return time.Time{}
	}
	return stated{date: &date{week: m.week, search: search}, part: m.part}
}

// fromNow reads "now", "in ten minutes", "3 days from now" and "two days ago".
func (c calendar) fromNow(i int) (piece, int) {
	if j := c.skip(i, "right"); c.is(j, "now") {
		return piece{stated: stated{offset: &length{}}, weak: !c.closes(j + 1)}, j + 1
	}
	l, next := longest(i, c.length, c.bareMinutes)
	if next == i || l.total() > longestOffset {
		return piece{}, i
	}
	next = c.skip(c.skip(next, "'", "’"), "time")
	sign, lead := 1, c.lead(i)
	switch end := c.anyPhrase(next, "from now", "later", "hence"); {
	case end > next:
		next = end
	case c.is(next, "ago"):
		sign, next = -1, next+1
	case lead != "in" && lead != "after" && lead != "within":
		return piece{}, i
	}
	if !c.wholeDays(l) || l.unit < day {
		return piece{stated: stated{offset: &l, ago: sign < 0}}, next
	}
	return piece{stated: moveBy(l, sign).of(fixed(c.today))}, next
}

func (c calendar) wholeDays(l length) bool {
	t := l.from(c.today, 1)
	return t.Equal(dateOf(t))
}

// bareMinutes reads the number of "remind me in twenty".
func (c calendar) bareMinutes(i int) (l length, next int) {
	n, next := c.smallNumber(i)
	led := c.is(i-1, "in") && c.is(i-2, "", "me", "us", "up", "again", "back")
	_, afterRange := c.smallNumber(next + 1) // "in 5 to 10 minutes"
	ends := c.closes(next) || c.is(next, "to", "about") && afterRange == next+1
	if !led || !ends || n == 0 || n%5 != 0 || n > 90 {
		return l, i
	}
	l.add(float64(n), time.Minute)
	return l, next
}

// fromDay reads "a week after Easter", "the night before June 4" and "a week on Friday".
func (c calendar) fromDay(i int) (piece, int) {
	m, j := longest(i, c.beforeOrAfter, c.onwards)
	if j == i {
		return piece{}, i
	}
	if base, next := c.anchor(j); next > j && (!base.doubtful || !c.isNoun(next)) {
		return piece{stated: m.of(base)}, next
	}
	// The day may be named later: "two days before the party on Friday".
	if _, end := c.beforeOrAfter(i); end == j && (determiners[c.word(j)] || c.at(j).owner) {
		return piece{awaits: &m}, j
	}
	return piece{}, i
}

// beforeOrAfter reads "two days before", "the morning after", "the Monday after" and "the eve of".
func (c calendar) beforeOrAfter(i int) (move, int) {
	if l, j := c.length(i); j > i {
		sign, next := c.direction(j)
		if next == j || l.total() > longestOffset || !c.wholeDays(l) {
			return move{}, i
		}
		return moveBy(l, sign), next
	}
	j := c.skip(c.skip(i, "the"), "first", "last")
	if next := c.phrase(j, "eve of"); next > j {
		return moveBy(length{days: 1}, -1), next
	}
	sign, next := c.direction(j + 1)
	part, isPart := dayParts[c.word(j)]
	w, isDay := c.dayName(j)
	var l length
	switch unit := unitWords[c.word(j)]; {
	case next == j+1:
	case isDay && (j > i || c.is(i-1, "on")):
		return moveToWeekday(w, sign), next
	case isPart && j > i:
		m := moveBy(length{days: 1}, sign)
		m.part = &part
		return m, next
	case unit >= day:
		l.add(1, unit)
		return moveBy(l, sign), next
	}
	return move{}, i
}

func moveToWeekday(w time.Weekday, sign int) move {
	days := 1
	if sign < 0 {
		days = -7
	}
	return move{to: func(t time.Time) time.Time { return onOrAfter(t.AddDate(0, 0, days), w) }}
}

// onwards reads the first words of "ten days from Monday", "a week on Friday" and "a fortnight tomorrow".
func (c calendar) onwards(i int) (move, int) {
	l, j := c.length(i)
	if j == i && c.is(i, "week") && c.is(i+1, "on", "from") && !determiners[c.word(i-1)] {
		l.add(1, week)
		j++
	}
	if j == i || l.unit < day || l.total() > longestOffset || !c.wholeDays(l) {
		return move{}, i
	}
	m := moveBy(l, 1)
	m.back = length{}
	if c.is(j, "from") {
		return m, j + 1
	}
	// "In two weeks on Friday" names a day of that week, and "twice a week on Friday" a rate.
	weeks := l.unit == week || l.unit == 2*week
	if !weeks || c.lead(i) == "in" && !c.is(j, "today", "tomorrow") || c.is(i-1, "twice", "times", "days") {
		return move{}, i
	}
	next := c.skip(j, "on", "come")
	_, afterQualifier := c.qualifier(next)
	_, named := c.weekday(afterQualifier)
	if !named && !c.is(next, "today", "tomorrow") {
		return move{}, i
	}
	return m, next
}

// dayWeek reads "Friday week", "tomorrow fortnight" and "this day week".
func (c calendar) dayWeek(i int) (piece, int) {
	base, j := c.anchor(i)
	_, named := c.weekday(j - 1)
	if j == i || !c.is(j, "week", "fortnight") || !named && !c.is(j-1, "today", "tomorrow", "day") {
		return piece{}, i
	}
	// "Friday week after next" and "Friday, week 12" say which week.
	_, numbered := c.integer(j + 1)
	if c.is(j+1, "after", "of", "commencing", "beginning") || numbered && c.closes(j+2) {
		return piece{}, i
	}
	var l length
	l.add(1, unitWords[c.word(j)])
	return piece{stated: moveBy(l, 1).of(fixed(base.search(c.today)))}, j + 1
}
