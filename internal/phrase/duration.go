package phrase

import (
	"math"
	"strings"
	"time"
)

const (
	day   = 24 * time.Hour
	week  = 7 * day
	month = 30 * day
	year  = 365 * day
)

// Duration is a length of time found in a text. A month counts as 30 days and a
// year as 365; lengths past 292 years are reported as the largest Value.
type Duration struct {
	Span
	Value time.Duration
}

// Durations finds lengths of time: "5-minute", "an hour and a half", "1h30m",
// "1 hour, 5 minutes and 3 seconds", "a couple of minutes", "ten more seconds".
func Durations(text string) []Duration {
	var found []Duration
	ts := tokenize(text)
	scan(ts, ts.length, func(l length, s Span) { found = append(found, Duration{s, l.total()}) })
	return found
}

// length keeps calendar units apart, as a day or a month has no fixed length.
type length struct {
	years, months, days, seconds float64
	unit                         time.Duration // the smallest one named
}

func (l *length) add(n float64, unit time.Duration) {
	l.unit = unit
	switch {
	case unit >= year:
		l.years += n * float64(unit/year)
	case unit == month:
		l.months += n
	case unit >= day:
		l.days += n * float64(unit/day)
	default:
		l.seconds += n * unit.Seconds()
	}
}

func (l length) total() time.Duration {
	ms := math.Round(((l.years*365+l.months*30+l.days)*86400 + l.seconds) * 1000)
	if ms >= math.MaxInt64/1e6 {
		return math.MaxInt64
	}
	return time.Duration(ms) * time.Millisecond
}

var unitWords = map[string]time.Duration{
	"second": time.Second, "sec": time.Second, "minute": time.Minute, "min": time.Minute,
	"hour": time.Hour, "hr": time.Hour, "day": day, "week": week, "wk": week, "fortnight": 2 * week,
	"month": month, "year": year, "yr": year, "decade": 10 * year,
}

// Single letters are units only after digits.
var unitLetters = map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour, "d": day, "w": week}

func (ts tokens) unit(i int) time.Duration {
	if _, ok := ts.digits(i - 1); ok && unitLetters[ts.word(i)] > 0 {
		return unitLetters[ts.word(i)]
	}
	if ts.is(i, "nights") {
		return day
	}
	// "At four day after tomorrow" counts no days.
	if ts.is(i, "day") && ts.phrase(i+1, "after tomorrow") > i+1 && !ts.is(i-1, "a", "one", "1") {
		return 0
	}
	return unitWords[strings.TrimSuffix(ts.word(i), "s")]
}

// count reads how many of a unit are meant: "two and a half", "a third of an", "a few", "another".
func (ts tokens) count(i int) (float64, int) {
	n, next := ts.amount(i)
	few := ts.skip(i, "a")
	switch {
	case next > i && n < 1:
		return n, ts.ofOne(next)
	case next > i:
		return n, ts.skip(next, "ish", "odd")
	case ts.is(i, "third") && ts.is(i+1, "of") && ts.is(i+2, "a", "an"):
		return 1. / 3, i + 3
	case ts.is(i, "all", "full", "whole") && unitWords[ts.word(i+1)] >= time.Hour:
		return 1, i + 1
	case ts.is(few, "few", "several"):
		return 3, few + 1
	case ts.is(i, "a", "an", "another") && !ts.ranks(i+1):
		return 1, i + 1
	}
	return 0, i
}

// ofOne steps over the words between a fraction and its unit: "of an", "an", "of one".
func (ts tokens) ofOne(i int) int {
	if ts.is(i, "of") {
		return ts.skip(i+1, "a", "an", "one", "1")
	}
	return ts.skip(i, "a", "an")
}

// ranks reports whether the word at i is the "second" of "a second timer", which is one more timer.
func (ts tokens) ranks(i int) bool {
	afterUnit := ts.is(i+1, "and", "to", "from", "ago", "later", "off", "on", "please", "more", "before", "after")
	return ts.is(i, "second") && alphanumeric(ts.word(i+1)) && !afterUnit
}

// measure reads one count and its unit: "two and a half hours", "half an hour", "an hour and a half".
func (ts tokens) measure(i int) (n float64, unit time.Duration, next int) {
	n, j := ts.count(i)
	if j > i {
		j = ts.skip(j, "more", "extra", "additional", "whole", "full", "further", "business", "working")
	} else if n = 1; !ts.uncounted(i) {
		return 0, 0, i
	}
	if unit = ts.unit(j); unit == 0 {
		return 0, 0, i
	}
	f, end := ts.addedFraction(j + 1)
	ownUnit := ts.unit(ts.ofOne(end)) > 0                                     // "an hour and half a minute"
	clock := ts.is(end, "past") || !ts.is(j+1, "and", "&") && !ts.closes(end) // "in two days 3/4 cup"
	if end == j+1 || ownUnit || clock {
		return n, unit, j + 1
	}
	return n + f, unit, end
}

// uncounted reports whether a unit at i has lost its article, as in "hour and a half" and "in fortnight".
func (ts tokens) uncounted(i int) bool {
	if ts.is(i, "fortnight") {
		return !ts.is(i-1, "next", "last", "this", "the", "per")
	}
	if !ts.is(i, "minute", "hour", "day", "week", "month", "year") || !ts.is(i+1, "and") {
		return false
	}
	_, afterFraction := ts.addedFraction(i + 1)
	_, afterCount := ts.cardinal(i + 2)
	smaller := ts.is(i, "hour", "minute") && afterCount > i+2 && ts.unit(afterCount) == ts.unit(i)/60
	return afterFraction > i+1 || smaller
}

func (ts tokens) length(i int) (length, int) {
	if l, next := ts.stopwatch(i); next > i {
		return l, next
	}
	var l length
	next := i
	for j := i; ; j = ts.skip(ts.skip(next, ","), "and") {
		n, unit, end := ts.measure(j)
		// A unit repeats only for a fraction of itself: "an hour and half an hour".
		if end == j || next > i && (unit > l.unit || unit == l.unit && n >= 1) {
			break
		}
		l.add(n, unit)
		next = end
	}
	// "An hour twenty" leaves out its last unit.
	if l.unit == time.Hour || l.unit == time.Minute {
		j := ts.skip(next, "and")
		n, end := ts.cardinal(j)
		_, afterNext := ts.cardinal(end + 1)
		ends := ts.closes(end) || ts.is(end, "timer", "from", "for") || ts.is(end, "to") && afterNext == end+1
		if end > j && n >= 2 && n < 60 && ends {
			l.add(n, l.unit/60)
			next = end
		}
	}
	return l, next
}

// stopwatch reads "1:30:00", and "2:30 minutes" where the unit is the first field's.
func (ts tokens) stopwatch(i int) (length, int) {
	var l length
	a, okA := ts.integer(i)
	b, okB := ts.integer(i + 2)
	if !okA || !okB || b > 59 || !ts.tight(i+1, ":") {
		return l, i
	}
	if c, ok := ts.integer(i + 4); ok && c < 60 && ts.tight(i+3, ":") && !ts.is(i+5, "am", "pm") {
		l.add(float64(a)*3600+float64(b*60+c), time.Second)
		return l, i + 5
	}
	if unit := ts.unit(i + 3); unit == time.Hour || unit == time.Minute {
		l.add(float64(a)*60+float64(b), unit/60)
		return l, i + 4
	}
	return l, i
}
