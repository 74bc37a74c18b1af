package phrase

import (
	"math"
	"strconv"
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
	return unitWords[strings.TrimSuffix(ts.word(i), "s")]
}

// measure reads one count and its unit: "two and a half hours", "half an hour".
func (ts tokens) measure(i int) (n float64, unit time.Duration, next int) {
	n, j := ts.amount(i)
	switch few := ts.skip(i, "a"); {
	case j > i && n < 1:
		j = ts.skip(ts.skip(j, "of"), "a", "an")
	case j > i:
	case ts.is(i, "all", "full", "whole") && unitWords[ts.word(i+1)] >= time.Hour:
		n, j = 1, i+1
	case ts.is(few, "few", "several"):
		n, j = 3, few+1
	case ts.is(i, "a", "an", "another"):
		// "A second timer" is one more timer.
		if ts.is(i+1, "second") && alphanumeric(ts.word(i+2)) && !ts.is(i+2, "and", "to", "from", "ago", "later", "off", "on", "please", "more", "before", "after") {
			return 0, 0, i
		}
		n, j = 1, i+1
	default:
		return 0, 0, i
	}
	j = ts.skip(j, "more", "extra", "additional", "whole", "full", "further", "business", "working")
	if unit = ts.unit(j); unit == 0 {
		return 0, 0, i
	}
	next = j + 1
	k := ts.skip(next, "and")
	if f, end := ts.fraction(k); k > next && end > k && f < 1 && ts.unit(ts.skip(ts.skip(end, "of"), "a", "an")) == 0 {
		n, next = n+f, end
	}
	return n, unit, next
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
		if end > j && n >= 2 && n < 60 && (ts.closes(end) || ts.is(end, "timer", "from", "for")) {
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

// SayDuration words a length of time to the nearest second: "1 hour and 30
// minutes". The sign is ignored.
func SayDuration(d time.Duration) string {
	d = d.Abs().Round(time.Second)
	var parts []string
	for _, u := range []struct {
		name string
		size time.Duration
	}{{"day", day}, {"hour", time.Hour}, {"minute", time.Minute}, {"second", time.Second}} {
		if n := int(d / u.size); n > 0 {
			parts = append(parts, Count(n, u.name))
			d %= u.size
		}
	}
	if len(parts) == 0 {
		return "0 seconds"
	}
	return Join(parts)
}

// Count words a number of things whose plural ends in s: "1 day", "2 days".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Join words a list: "a, b and c".
func Join(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
