package phrase

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// clock is a time of day as stated. Unless settled, it may also mean twelve hours later.
type clock struct {
	since    time.Duration // from midnight; past 24 hours it belongs to the next day
	settled  bool
	evidence int
}

// How surely some tokens are a time, by their form alone.
const (
	bare     = iota // "7"
	probable        // "seven thirty", "7.30"
	certain         // "7:30", "7 pm", "half past seven"
)

// dayPart is a named part of the day: the twelve hours it can mean, and its usual hour.
type dayPart struct{ from, usual time.Duration }

var dayParts = map[string]dayPart{
	"morning": {0, 9 * time.Hour}, "midmorning": {0, 10 * time.Hour}, "breakfast": {0, 8 * time.Hour},
	"lunchtime": {8 * time.Hour, 12 * time.Hour}, "afternoon": {12 * time.Hour, 15 * time.Hour},
	"midafternoon": {12 * time.Hour, 14 * time.Hour}, "evening": {13 * time.Hour, 18 * time.Hour},
	"dinnertime": {12 * time.Hour, 18 * time.Hour}, "night": {17 * time.Hour, 20 * time.Hour},
	"bedtime": {17 * time.Hour, 22 * time.Hour},
}

// clock reads a time of day, without the word that leads it.
func (ts tokens) clock(i int) (clock, int) {
	if c, next := ts.pastOrTo(i); next > i {
		return c, next
	}
	return ts.dial(i)
}

// pastOrTo reads "a quarter to eight", "20 minutes past 7" and "half seven".
func (ts tokens) pastOrTo(i int) (clock, int) {
	l, j := ts.length(i)
	shift, explicit := l.total(), j > i
	if !explicit {
		var n float64
		n, j = ts.amount(i)
		if explicit = n == .25 || n == .5 || n == .75; explicit {
			n *= 60
		}
		shift = time.Duration(min(n, 1e4)) * time.Minute
	}
	if j == i || shift >= day || !explicit && shift >= time.Hour {
		return clock{}, i
	}
	// "From ten to seven" and "change 6 to 7" name two hours.
	round := slices.Contains([]time.Duration{5, 10, 20, 25}, shift/time.Minute) && !ts.is(i-1, "from", "my", "the")
	switch {
	case ts.is(j, "past", "after"):
		j++
	case ts.is(j, "to", "till", "til", "before") && (explicit || round):
		shift, j = -shift, j+1
	case j == i+1 && ts.is(i, "half"):
	default:
		return clock{}, i
	}
	c, next := ts.dial(j)
	if next == j || ts.counts(next) {
		return c, i
	}
	c.since, c.evidence = c.since+shift, certain
	if !c.settled {
		c.since = (c.since + day) % (12 * time.Hour)
	} else if c.since < 0 {
		c.since += day
	}
	return c, next
}

// counts reports whether the word at i makes the number before it a quantity.
func (ts tokens) counts(i int) bool {
	return ts.unit(i) > 0 || ts.is(i, "%", "percent", "degrees", "°", "dollars", "people", "times", "st", "nd", "rd", "th", "of")
}

func (ts tokens) dial(i int) (clock, int) {
	if j := ts.skip(i, "12", "twelve", "high"); ts.is(j, "noon", "midday") {
		return clock{12 * time.Hour, true, certain}, j + 1
	} else if ts.is(j, "midnight") {
		return clock{day, true, certain}, j + 1
	}
	h, m, s, evidence, next := ts.typedDial(i)
	if next == i {
		h, m, evidence, next = ts.spokenDial(i)
	}
	if next == i || h > 24 || m > 59 || s > 59 {
		return clock{}, i
	}
	c := clock{settled: h > 12 || h == 0 || ts.is(i, "oh", "zero") || ts.word(i)[0] == '0', evidence: evidence}
	if ts.is(next, "oclock", "ish", "sharp") || evidence > bare && ts.is(next, "hours", "hrs", "h") && c.settled {
		c.evidence, next = certain, next+1
	}
	letter := ts.is(next, "a", "p") && (ts.at(next).joined || evidence == certain && ts.closes(next+1))
	if j := ts.phrase(next, "in the"); ts.is(j, "am", "pm") || letter {
		if h <= 12 {
			h %= 12
			if ts.word(j)[0] == 'p' {
				h += 12
			}
		}
		c.settled, c.evidence, next = true, certain, j+1
	} else if ts.is(next, "noon", "midnight") && h <= 12 {
		if h %= 12; ts.is(next, "noon") == (h < 6) {
			h += 12
		}
		c.settled, c.evidence, next = true, certain, next+1
	}
	if !c.settled {
		h %= 12
	}
	c.since = time.Duration(h*3600+m*60+s) * time.Second
	return c, next
}

// typedDial reads "7", "7:30", "7:30:15", "7.30", "7 30" and "730".
func (ts tokens) typedDial(i int) (h, m, s, evidence, next int) {
	w := ts.word(i)
	if hour, minute, ok := strings.Cut(w, "."); ok && len(minute) == 2 {
		h, errH := strconv.Atoi(hour)
		if m, errM := strconv.Atoi(minute); errH == nil && errM == nil {
			return h, m, 0, probable, i + 1
		}
	}
	h, ok := ts.integer(i)
	m, twoDigits := ts.integer(i + 2)
	switch twoDigits = twoDigits && len(ts.word(i+2)) == 2; {
	case !ok || len(w) > 4 || ts.tight(i-1, ":"):
		return 0, 0, 0, bare, i
	case len(w) > 2:
		return h / 100, h % 100, 0, bare, i + 1
	case twoDigits && (ts.is(i+1, ":") || ts.tight(i+1, "h") && ts.is(i-1, "at")):
		if s, ok := ts.integer(i + 4); ok && ts.tight(i+3, ":") {
			return h, m, s, certain, i + 5
		}
		return h, m, 0, certain, i + 3
	}
	if m, ok := ts.integer(i + 1); ok && len(ts.word(i+1)) == 2 && m < 60 && !ts.counts(i+2) {
		return h, m, 0, probable, i + 2
	}
	return h, 0, 0, bare, i + 1
}

// spokenDial reads "seven", "seven thirty", "seven oh five" and "oh six hundred".
func (ts tokens) spokenDial(i int) (h, m, evidence, next int) {
	start := ts.skip(i, "oh", "zero")
	h, next = ts.belowHundred(start)
	if next == start {
		return 0, 0, bare, i
	}
	if ts.is(next, "hundred") {
		return h, 0, probable, next + 1
	}
	j := ts.skip(next, "oh", "o", "zero")
	if m, end := ts.belowHundred(j); end > j && (j > next) == (m < 10) && !ts.counts(end) {
		return h, m, probable, end
	}
	return h, 0, bare, next
}

// Wall returns the instant at which clocks in loc show the date and time that
// civil shows. A time that daylight saving skips falls that much later; one that
// it repeats is the first.
func Wall(civil time.Time, loc *time.Location) time.Time {
	civil = floating(civil)
	with := func(shift time.Duration) time.Time {
		_, offset := civil.Add(shift).In(loc).Zone()
		return civil.Add(-time.Duration(offset) * time.Second).In(loc)
	}
	before, after := with(-day), with(day)
	if !floating(before).Equal(civil) && floating(after).Equal(civil) {
		return after
	}
	return before
}

// floating moves a wall-clock reading to UTC, where every day has 24 hours.
// All calendar arithmetic is done there.
func floating(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, time.UTC)
}

func dateOf(t time.Time) time.Time { return civilDate(t.Date()) }

func civilDate(y int, m time.Month, d int) time.Time { return time.Date(y, m, d, 0, 0, 0, 0, time.UTC) }

// DaysBetween counts the calendar days from a's date to b's.
func DaysBetween(a, b time.Time) int { return int((dateOf(b).Unix() - dateOf(a).Unix()) / 86400) }
