package phrase

import (
	"strconv"
	"strings"
	"time"
)

// reading is the figures of a clock time, before any "am" or "pm".
type reading struct{ hour, minute, second, evidence int }

// dial reads a time that begins with its hour: "7:30 pm", "seven thirty", "oh six hundred", "noon".
func (ts tokens) dial(i int) (clock, int) {
	switch j := ts.skip(i, "12", "twelve", "high"); ts.word(j) {
	case "noon", "midday":
		return exactly(12 * time.Hour), ts.skip(j+1, "ish", "sharp")
	case "midnight":
		return exactly(day), ts.skip(j+1, "ish", "sharp")
	}
	r, next := longest(i, ts.typedDial, ts.spokenDial, ts.countedDial)
	if next == i || r.hour > 24 || r.minute > 59 || r.second > 59 {
		return clock{}, i
	}
	leadingZero := ts.is(i, "oh", "o", "zero") || ts.word(i)[0] == '0'
	c := clock{settled: r.hour > 12 || r.hour == 0 || leadingZero, evidence: r.evidence}
	switch {
	case ts.is(next, "oclock", "sharp"), ts.is(next, "ish") && !ts.quantifies(next+1):
		c.evidence, next = certain, next+1
	case ts.is(next, "hours", "hrs", "h") && ts.military(i, next, c):
		c.evidence, c.settled, next = certain, true, next+1
	}
	if hour, end := ts.meridiem(next, r); end > next {
		r.hour, c.settled, c.evidence, next = hour, true, certain, end
	}
	if !c.settled {
		r.hour %= 12
	}
	c.since = time.Duration(r.hour*3600+r.minute*60+r.second) * time.Second
	return c, next
}

// military reports whether "hours" after the figures [from, to) names a time of day: "0600 hours", "at 19 hours".
func (ts tokens) military(from, to int, c clock) bool {
	_, typed := ts.integer(from)
	fourFigures := typed && len(ts.word(from)) == 4 || ts.is(to-1, "hundred")
	if ts.timeLeads(from) {
		return c.settled || fourFigures
	}
	return c.settled && (c.evidence > bare || fourFigures && ts.word(from)[0] == '0')
}

// meridiem reads "pm", "in the a.m." or the "noon" of "12:30 noon", and gives the hour out of 24.
func (ts tokens) meridiem(i int, r reading) (hour, next int) {
	j := ts.phrase(i, "in the")
	letter := ts.is(i, "a", "p") && (ts.at(i).joined || r.evidence == certain && ts.closes(i+1))
	var pm bool
	switch {
	case ts.is(j, "am", "pm") || letter:
		pm, next = ts.word(j)[0] == 'p', j+1
	case j > i && ts.is(j, "noon"):
		pm, next = r.hour != 11, j+1
	case ts.is(i, "noon", "midnight") && r.hour <= 12:
		pm, next = ts.is(i, "noon") == (r.hour%12 < 6), i+1
	default:
		return r.hour, i
	}
	switch {
	case r.hour > 12:
		return r.hour, next
	case pm:
		return r.hour%12 + 12, next
	}
	return r.hour % 12, next
}

// typedDial reads "7", "7:30", "7:30:15", "7.30", "7 30" and "730".
func (ts tokens) typedDial(i int) (reading, int) {
	w := ts.word(i)
	if hour, minute, ok := strings.Cut(w, "."); ok && len(minute) == 2 {
		h, errH := strconv.Atoi(hour)
		if m, errM := strconv.Atoi(minute); errH == nil && errM == nil {
			return reading{h, m, 0, probable}, i + 1
		}
	}
	h, ok := ts.integer(i)
	if !ok || len(w) > 4 || ts.tight(i-1, ":") {
		return reading{}, i
	}
	if len(w) > 2 {
		return reading{h / 100, h % 100, 0, bare}, i + 1
	}
	parted := ts.is(i+1, ":") || ts.tight(i+1, "h") && ts.timeLeads(i)
	if m, ok := ts.twoDigits(i + 2); ok && parted {
		if s, ok := ts.integer(i + 4); ok && ts.tight(i+3, ":") {
			return reading{h, m, s, certain}, i + 5
		}
		return reading{h, m, 0, certain}, i + 3
	}
	if m, ok := ts.twoDigits(i + 1); ok && m < 60 && !ts.counts(i+2) && !ts.dayOfNamedMonth(i+2) {
		return reading{h, m, 0, probable}, i + 2
	}
	return reading{h, 0, 0, bare}, i + 1
}

func (ts tokens) twoDigits(i int) (int, bool) {
	n, ok := ts.integer(i)
	return n, ok && len(ts.word(i)) == 2
}

// dayOfNamedMonth reports whether the word at i is a month whose day stood before it: "at 7 15 June".
func (ts tokens) dayOfNamedMonth(i int) bool {
	_, next := ts.number(ts.skip(i+1, "the"))
	return monthWords[ts.word(i)] > 0 && next == ts.skip(i+1, "the")
}

// spokenDial reads "seven", "seven thirty", "seven oh five" and "oh six hundred".
func (ts tokens) spokenDial(i int) (reading, int) {
	start := ts.skip(i, "oh", "o", "zero")
	h, next := ts.belowHundred(start)
	if next == start {
		return reading{}, i
	}
	if ts.is(next, "hundred") {
		return reading{h, 0, 0, probable}, next + 1
	}
	j := ts.skip(next, "oh", "o", "zero")
	if m, end := ts.smallNumber(j); end > j && (j > next) == (m < 10) && !ts.counts(end) {
		return reading{h, m, 0, probable}, end
	}
	return reading{h, 0, 0, bare}, next
}

// countedDial reads "7 and 20 minutes", "19 hours 40" and "seven and a half". Without "at" they are amounts.
func (ts tokens) countedDial(i int) (reading, int) {
	h, end := ts.smallNumber(i)
	if end == i || !ts.timeLeads(i) {
		return reading{}, i
	}
	if f, next := ts.addedFraction(end); next > end && ts.is(end, "and") && !ts.counts(next) {
		return reading{h, int(f * 60), 0, probable}, next
	}
	// "An alarm for 2 hours and 20 minutes" is a length.
	afterHour := ts.skip(end, "oclock")
	if !ts.is(i-1, "for") {
		afterHour = ts.skip(end, "oclock", "hours", "hour", "hrs", "h")
	}
	j := ts.skip(afterHour, "and")
	m, next := ts.smallNumber(j)
	switch {
	case next == j:
	case ts.unit(next) == time.Minute && !ts.is(next+1, "before", "after", "later", "earlier", "early", "past"):
		return reading{h, m, 0, certain}, next + 1
	case afterHour > end && j == afterHour && m >= 10 && !ts.counts(next) && monthWords[ts.word(next)] == 0:
		return reading{h, m, 0, certain}, next
	}
	return reading{}, i
}
