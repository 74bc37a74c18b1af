package phrase

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// date is a stated day. Its search returns the first such day on or after a
// floating date, or the zero time when there is none; a fixed day ignores the argument.
type date struct {
	search     func(from time.Time) time.Time
	week       bool // any day of its week: "next week"
	dayOfMonth int  // set when nothing else was stated; -1 is the last
	nth        int  // with weekday, "the first Monday"; -1 is the last
	weekday    time.Weekday
	doubtful   bool // "the third", "3/4": a date only in the right company
}

func fixed(t time.Time) date { return date{search: func(time.Time) time.Time { return t }} }

// searching tries the periods from the present one on; nine years always hold a leap day.
func searching(candidate func(from time.Time, n int) time.Time) date {
	return date{search: func(from time.Time) time.Time {
		for n := range 9 {
			if t := candidate(from, n); !t.Before(from) {
				return t
			}
		}
		return time.Time{}
	}}
}

// yearly is a day of the given year, or of any year when that is 0.
func yearly(y int, in func(year int) time.Time) date {
	if y != 0 {
		return fixed(in(y))
	}
	return searching(func(from time.Time, n int) time.Time { return in(from.Year() + n) })
}

// existing is the zero time for a day that the month lacks. Day -1 is the last.
func existing(y int, m time.Month, d int) time.Time {
	if d == -1 {
		return civilDate(y, m+1, 0)
	}
	if t := civilDate(y, m, d); t.Day() == d {
		return t
	}
	return time.Time{}
}

func calendarDay(y, m, d int) date {
	return yearly(y, func(y int) time.Time { return existing(y, time.Month(m), d) })
}

func onOrAfter(t time.Time, w time.Weekday) time.Time { return t.AddDate(0, 0, int(w-t.Weekday()+7)%7) }

// inWeekOf counts weeks from Monday.
func inWeekOf(t time.Time, w time.Weekday) time.Time {
	return onOrAfter(onOrAfter(t.AddDate(0, 0, -6), time.Monday), w)
}

func nthWeekday(y int, m time.Month, n int, w time.Weekday) time.Time {
	if n == -1 {
		return onOrAfter(civilDate(y, m+1, -6), w)
	}
	first := civilDate(y, m, 1)
	return existing(y, m, onOrAfter(first, w).Day()+7*(n-1))
}

// from moves a floating time by the length. A month after January 31 is the end of February.
func (l length) from(t time.Time, sign int) time.Time {
	months, part := math.Modf(l.years*12 + l.months)
	days, rest := math.Modf(l.days + part*30)
	end := civilDate(t.Year(), t.Month()+time.Month(sign*int(months))+1, 0)
	moved := civilDate(end.Year(), end.Month(), min(t.Day(), end.Day())+sign*int(days))
	return moved.Add(t.Sub(dateOf(t)) + time.Duration(sign)*length{days: rest, seconds: l.seconds}.total())
}

var (
	monthWords = index(1, 1, "january|jan february|feb march|mar april|apr may june|jun july|jul august|aug "+
		"september|sep|sept october|oct november|nov december|dec")
	weekdayWords = index(0, 1, "sunday|sun monday|mon tuesday|tue|tues wednesday|wed|weds thursday|thu|thur|thurs friday|fri saturday|sat")
	nearDays     = map[string]int{
		"today": 0, "tomorrow": 1, "yesterday": -1, "day after tomorrow": 2, "day before yesterday": -2,
		"next day": 1, "following day": 1, "this day": 0,
	}
	relativeWords = map[string]int{"this": 0, "current": 0, "next": 1, "following": 1, "last": -1, "previous": -1}
)

// calendar reads dates against one day.
type calendar struct {
	tokens
	today time.Time // floating
}

func (ts tokens) weekday(i int) (time.Weekday, bool) {
	w, ok := weekdayWords[ts.word(i)]
	return time.Weekday(w), ok
}

// date reads the longest date at i, without the word that leads it.
func (c calendar) date(i int) (date, int) {
	best, end := date{}, i
	start := c.skip(i, "the")
	for _, read := range []rule[date]{c.near, c.holiday, c.named, c.numeric, c.withinMonth, c.qualified, c.businessDays} {
		if d, next := read(start); next > start && next > end {
			best, end = d, next
		}
	}
	return best, end
}

func (c calendar) near(i int) (date, int) {
	for words, days := range nearDays {
		if next := c.phrase(i, words); next > i {
			return fixed(c.today.AddDate(0, 0, days)), next
		}
	}
	return date{}, i
}

// qualified reads "next Friday", "this weekend", "next week" and "next month".
func (c calendar) qualified(i int) (date, int) {
	shift, ok := relativeWords[c.word(i)]
	j := i
	if ok {
		j++
	}
	if j = c.skip(j, "coming", "upcoming"); c.is(j, "past") {
		j, shift = j+1, -1
	}
	w, named := c.weekday(j)
	if c.is(j, "weekend") && (j > i || c.is(i-1, "the")) {
		w, named = time.Saturday, true
	}
	switch {
	case named && c.phrase(j+1, "after next") > j+1:
		return fixed(onOrAfter(c.today.AddDate(0, 0, 8), w)), j + 3
	case c.phrase(j, "week after next") > j:
		d := fixed(c.today.AddDate(0, 0, 14))
		d.week = true
		return d, j + 3
	case j == i && !c.is(j, "weekend"):
	case named && shift == 0:
		return date{search: func(from time.Time) time.Time { return onOrAfter(from, w) }}, j + 1
	case named && shift < 0:
		return fixed(onOrAfter(c.today.AddDate(0, 0, -7), w)), j + 1
	case named:
		return fixed(inWeekOf(c.today.AddDate(0, 0, 7), w)), j + 1
	case unitWords[c.word(j)] >= week && ok:
		var l length
		l.add(1, unitWords[c.word(j)])
		d := fixed(l.from(c.today, shift))
		// "Next month on the 20th".
		if n, next := c.dayNumber(c.skip(c.skip(j+1, "on"), "the")); l.unit == month && n > 0 {
			return fixed(existing(c.today.Year(), c.today.Month()+time.Month(shift), n)), next
		}
		d.week, d.doubtful = l.unit == week, shift == 0
		return d, j + 1
	}
	return date{}, i
}

func (c calendar) businessDays(i int) (date, int) {
	n, j := c.cardinal(i)
	if !c.is(i-1, "in") && c.is(i, "next") {
		n, j = 1, i+1
	} else if !c.is(i-1, "in") {
		return date{}, i
	}
	if j == i || n > 1e4 || !c.is(j, "business", "working", "work") || c.unit(j+1) != day {
		return date{}, i
	}
	t := c.today
	for n > 0 {
		if t = t.AddDate(0, 0, 1); t.Weekday() != time.Saturday && t.Weekday() != time.Sunday {
			n--
		}
	}
	return fixed(t), j + 2
}

// dayNumber reads "21", "21st" or "twenty-first".
func (c calendar) dayNumber(i int) (n, next int) {
	v, next := c.number(i)
	if d, ok := c.integer(i); ok && !v.Ordinal {
		v.Value, next = float64(d), i+1
	}
	if next == i || c.is(i-1, "$", "£", "€") || v.Value < 1 || v.Value > 31 || v.Value != math.Trunc(v.Value) || c.tight(next, ":") || c.is(next, "am", "pm", "oclock") {
		return 0, i
	}
	return int(v.Value), next
}

// year reads what may follow a date: ", 2031", "of next year", "twenty thirty-one". It is 0 when absent.
func (c calendar) year(i int) (y, next int) {
	j := c.skip(c.skip(i, ",", "of", "in", "/", "."), "'", "’")
	if shift, ok := relativeWords[c.word(j)]; ok && c.is(j+1, "year") {
		return c.today.Year() + shift, j + 2
	}
	n, end := c.cardinal(j)
	if century, k := c.belowHundred(j); century == 19 || century == 20 {
		if rest, after := c.belowHundred(k); rest >= 10 {
			n, end = float64(century*100+rest), after
		}
	}
	if n >= 1583 && n < 2400 && n == math.Trunc(n) && !c.is(end, "am", "pm", "hours") {
		return int(n), end
	}
	if n, ok := c.integer(j); ok && len(c.word(j)) == 2 && (c.at(j).hyphen || c.tight(i, "/") || c.is(j-1, "'", "’")) && !c.is(j+1, ":", "am", "pm") {
		return c.century(n), j + 1
	}
	return 0, i
}

func (c calendar) century(y int) int {
	if y >= 100 {
		return y
	}
	if 2000+y > c.today.Year()+30 {
		return 1900 + y
	}
	return 2000 + y
}

// named reads a date whose month is a word, with its fields in any order.
func (c calendar) named(i int) (date, int) {
	y, j := 0, i
	if n, ok := c.integer(i); ok && n >= 1583 && n < 2400 {
		y, j = n, c.skip(i+1, "/", ",", ".")
	}
	m := monthWords[c.word(j)]
	var d, next int
	if m > 0 {
		k := c.skip(c.skip(c.skip(j+1, "."), ",", "/", "-"), "the")
		if n, ok := c.integer(k); ok && n >= 1583 && c.at(k+1).hyphen {
			y, k = n, k+1
		}
		if d, next = c.dayNumber(k); d == 0 || c.unit(next) > 0 {
			return date{}, i
		}
	} else {
		d, next = c.dayNumber(j)
		k := c.skip(c.skip(next, "day"), "of", "/", ".", ",")
		if n, ok := c.integer(k); ok && n >= 1583 && c.at(k+1).hyphen {
			y, k = n, k+1
		}
		if m, next = monthWords[c.word(k)], k+1; d == 0 || m == 0 {
			return date{}, i
		}
		// In "at 5 June 3rd" the day follows its month.
		if later, _ := c.dayNumber(c.skip(next, "the")); later > 0 && c.is(j-1, "at") {
			return date{}, i
		}
	}
	if y == 0 {
		y, next = c.year(next)
	}
	return calendarDay(y, m, d), next
}

// numeric reads "2031-04-22", "4/22/31" and "22.04.2031". The month comes first where it can.
func (c calendar) numeric(i int) (date, int) {
	var fields []string
	next := i
	for len(fields) < 3 && startsWith(strings.TrimPrefix(c.word(next), "."), isDigit) {
		fields = append(fields, strings.FieldsFunc(c.word(next), func(r rune) bool { return r == '.' })...)
		next++
		if (c.is(next, "/") || c.tight(next, ".")) && startsWith(c.word(next+1), isDigit) {
			next++
		} else if t := c.at(next); !t.hyphen && (!t.joined || t.text[0] != '.') {
			break
		}
	}
	if len(fields) == 1 && len(fields[0]) == 8 {
		fields = []string{fields[0][:4], fields[0][4:6], fields[0][6:]}
	}
	if len(fields) < 2 || len(fields) > 3 || c.is(next, "am", "pm", ":") || c.counts(next) {
		return date{}, i
	}
	var n [3]int
	for k, f := range fields {
		n[k], _ = strconv.Atoi(f) // a field that is no number stays 0 and is refused below
	}
	m, d, y := n[0], n[1], n[2]
	if len(fields[0]) == 4 {
		y, m, d = n[0], n[1], n[2]
	}
	if m > 12 {
		m, d = d, m
	}
	if len(fields) == 3 {
		y = c.century(y)
	}
	dotted := len(fields) == 2 && next == i+1
	if m < 1 || m > 12 || d < 1 || d > 31 || y != 0 && (y < 1583 || y >= 2400) || dotted && !c.is(i-1, "on") {
		return date{}, i
	}
	found := calendarDay(y, m, d)
	found.doubtful = len(fields) == 2 && (!c.closes(next) && !c.is(next, "or", "at") || c.at(i+1).hyphen)
	return found, next
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// withinMonth reads "the 3rd", "the last day of next month" and "the first Friday in May".
func (c calendar) withinMonth(i int) (date, int) {
	n, next := c.dayNumber(i)
	_, end := c.ordinal(i)
	last := c.is(i, "last", "end")
	if last {
		n, next = -1, i+1
	}
	_, afterWeekday := c.weekday(c.skipBack(i, "the") - 1)
	if n == 0 || !last && end == i && (!c.is(i-1, "the", "on") && (!afterWeekday || n <= 12) || c.counts(next) && !c.is(next, "of")) {
		return date{}, i
	}
	found := date{dayOfMonth: n}
	in := func(y int, m time.Month) time.Time { return existing(y, m, n) }
	if w, ok := c.weekday(next); ok && n <= 5 {
		found, next = date{nth: n, weekday: w}, next+1
		in = func(y int, m time.Month) time.Time { return nthWeekday(y, m, n, w) }
	} else {
		next = c.skip(next, "day")
	}
	j := c.skip(c.skip(next, "of", "in"), "the")
	shift, relative := relativeWords[c.word(j)]
	switch m := monthWords[c.word(j)]; {
	case m > 0 && c.is(next, "of", "in"):
		y, end := c.year(j + 1)
		found.search, found.dayOfMonth = yearly(y, func(y int) time.Time { return in(y, time.Month(m)) }).search, 0
		return found, end
	case relative && c.is(j+1, "month"):
		return fixed(in(c.today.Year(), c.today.Month()+time.Month(shift))), j + 2
	case last && c.is(j, "year") && j > next:
		return calendarDay(0, 12, 31), j + 1
	case c.is(j, "month") && j > next:
		next = j + 1
	case c.is(j, "every", "each"):
		next = j
	case last:
		return date{}, i
	default:
		// "The second floor" and "on one condition" are no dates.
		_, timed := c.clock(next)
		follows := c.closes(next) || timed > next || afterWeekday || c.is(next, "at", "to", "about", "that", "around", "and", "or", "in", "for", "from", "with")
		if !follows && (end == i || !startsWith(c.word(i), isDigit) && found.nth == 0) || c.is(next, "floor", "street", "avenue", "birthday", "grade", "one", "alarm", "reminder") {
			return date{}, i
		}
		found.doubtful = !follows || !c.is(i-1, "the") && !startsWith(c.word(i), isDigit)
	}
	found.search = searching(func(from time.Time, k int) time.Time { return in(from.Year(), from.Month()+time.Month(k)) }).search
	return found, next
}
