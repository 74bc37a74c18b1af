package phrase

import "time"

// date is a stated day. Its search returns the first such day on or after a
// floating date, or the zero time when there is none; a fixed day ignores the argument.
type date struct {
	search     func(from time.Time) time.Time
	week       bool  // any day of its week: "next week"
	annual     bool  // a day of the year, with no year stated
	dayOfMonth int   // set when nothing else was stated; -1 is the last
	nth        int   // with weekday, "the first Monday"; -1 is the last
	also       []int // further values of dayOfMonth or nth: "the 1st and 15th"
	weekday    time.Weekday
	monthly    bool // "the last Friday of the month" is a habit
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
	d := searching(func(from time.Time, n int) time.Time { return in(from.Year() + n) })
	d.annual = true
	return d
}

func calendarDay(y, m, d int) date {
	return yearly(y, func(y int) time.Time { return existing(y, time.Month(m), d) })
}

var (
	monthWords = index(1, 1, "january|jan february|feb march|mar april|apr may june|jun july|jul august|aug "+
		"september|sep|sept october|oct november|nov december|dec")
	weekdayWords = index(0, 1, "sunday|sun monday|mon tuesday|tue|tues wednesday|wed|weds "+
		"thursday|thu|thur|thurs friday|fri saturday|sat")
	relativeWords = map[string]int{"this": 0, "current": 0, "next": 1, "following": 1, "last": -1, "previous": -1}
)

// calendar reads dates against one day.
type calendar struct {
	tokens
	today     time.Time // floating
	timeOfDay time.Duration
}

func (ts tokens) weekday(i int) (time.Weekday, bool) {
	w, ok := weekdayWords[ts.word(i)]
	return time.Weekday(w), ok
}

// date reads the longest date at i, without the word that leads it.
func (c calendar) date(i int) (date, int) {
	start := c.skip(i, "the")
	d, next := longest(start, c.near, c.holiday, c.named, c.numeric, c.withinMonth, c.qualifiedDay,
		c.qualifiedPeriod, c.afterNext, c.edgeOfPeriod, c.businessDays)
	if next == start {
		return date{}, i
	}
	return d, next
}

// anchor reads a date or a weekday that something is counted from.
func (c calendar) anchor(i int) (date, int) {
	d, next := c.date(i)
	w, ok := c.weekday(i)
	if !ok || next > i {
		return d, next
	}
	// In "Friday, June 4" and "Friday next week" the rest says which Friday.
	j := c.skip(i+1, ",", "of")
	d, next = c.date(j)
	switch {
	case next == j || d.doubtful && !d.week:
		return fixed(onOrAfter(c.today, w)), i + 1
	case d.week:
		return fixed(inWeekOf(d.search(c.today), w)), next
	}
	return d, next
}
