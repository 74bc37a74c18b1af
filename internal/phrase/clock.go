package phrase

import (
	"slices"
	"time"
)

// clock is a time of day as stated. Unless settled, it may also mean twelve hours later.
type clock struct {
	since    time.Duration // from midnight; past 24 hours it belongs to the next day
	shift    time.Duration // "two hours before"; applied once the half of the day is known
	settled  bool
	anyHour  bool // "twenty past": since holds only the minutes
	yields   bool // "the end of the day" gives way to a time that is stated
	evidence int
}

// How surely some tokens are a time, by their form alone.
const (
	bare     = iota // "7"
	probable        // "seven thirty", "7.30"
	certain         // "7:30", "7 pm", "half past seven"
)

const halfDay = 12 * time.Hour

func exactly(since time.Duration) clock { return clock{since: since, settled: true, evidence: certain} }

// clock reads a time of day, without the word that leads it.
func (ts tokens) clock(i int) (clock, int) {
	return longest(i, ts.shiftedClock, ts.pastOrTo, ts.withoutHour, ts.dial, ts.closeOfBusiness)
}

// timeLeads reports whether the words before i announce a time of day.
func (ts tokens) timeLeads(i int) bool {
	switch ts.lead(i) {
	case "at", "@", "around":
		return true
	case "for":
		return ts.is(i-2, "alarm", "reminder")
	}
	return false
}

// shiftedClock reads "an hour before 3 pm" and "90 minutes after noon".
func (ts tokens) shiftedClock(i int) (clock, int) {
	l, j := ts.length(i)
	sign, k := ts.direction(j)
	if j == i || k == j || l.total() > week {
		return clock{}, i
	}
	c, next := longest(k, ts.pastOrTo, ts.dial, ts.closeOfBusiness)
	if next == k || ts.counts(next) || l.total() >= day && c.evidence < certain {
		return clock{}, i
	}
	c.shift, c.evidence = time.Duration(sign)*l.total(), certain
	return c, next
}

// direction reads "before" as -1 and "after" as 1.
func (ts tokens) direction(i int) (sign, next int) {
	if next := ts.anyPhrase(i, "before", "prior to", "ahead of", "in advance of"); next > i {
		return -1, next
	}
	return 1, ts.skip(i, "after")
}

// minutes reads the first words of "a quarter to eight". They are plain when they are a mere number.
func (ts tokens) minutes(i int) (shift time.Duration, plain bool, next int) {
	if l, next := ts.length(i); next > i {
		return l.total(), false, next
	}
	if next := ts.phrase(i, "five and twenty"); next > i {
		return 25 * time.Minute, true, next
	}
	n, next := ts.amount(i)
	if n == .25 || n == .5 || n == .75 {
		return time.Duration(n*60) * time.Minute, false, next
	}
	if n < 1 || n > 59 || n != float64(int(n)) {
		return 0, true, i
	}
	return time.Duration(n) * time.Minute, true, next
}

// roundMinutes reports whether the number at i may be the minutes of "ten to seven".
// "From ten to seven" and "change 6 to 7" name two hours.
func (ts tokens) roundMinutes(i int, shift time.Duration) bool {
	return slices.Contains([]time.Duration{5, 10, 20, 25}, shift/time.Minute) && !ts.is(i-1, "from", "my", "the")
}

// pastOrTo reads "a quarter to eight", "20 minutes past 7", "ten of six" and "half seven".
func (ts tokens) pastOrTo(i int) (clock, int) {
	shift, plain, j := ts.minutes(i)
	if j == i || shift >= day {
		return clock{}, i
	}
	mayPrecede := !plain || ts.roundMinutes(i, shift)
	switch {
	case ts.is(j, "past", "after"):
		j++
	case ts.is(j, "to", "till", "before") && mayPrecede:
		shift, j = -shift, j+1
	case ts.is(j, "of") && mayPrecede && shift < 30*time.Minute && ts.timeLeads(i): // else it is arithmetic
		shift, j = -shift, j+1
	case j == i+1 && ts.is(i, "half"):
	default:
		return clock{}, i
	}
	c, next := ts.dial(j)
	if next == j || c.evidence < certain && ts.counts(next) {
		return c, i
	}
	c.since, c.evidence = c.since+shift, certain
	if !c.settled {
		c.since = (c.since + day) % halfDay
	} else if c.since < 0 {
		c.since += day
	}
	return c, next
}

// withoutHour reads "twenty past", "quarter to" and "on the hour", which mean the next such minute.
func (ts tokens) withoutHour(i int) (clock, int) {
	c := clock{anyHour: true, settled: true, evidence: certain}
	if next := ts.phrase(i, "the top of the hour"); next > i {
		return c, next
	}
	if next := ts.anyPhrase(i, "the hour", "the half hour"); next > i && ts.is(i-1, "on") {
		c.since = time.Duration(next-i-2) * 30 * time.Minute
		return c, next
	}
	shift, plain, j := ts.minutes(i)
	next := ts.phrase(j+1, "the hour")
	// In "at ten to ring Al" the "to" begins the errand.
	ends := next > j+1 || ts.closes(next) || ts.is(next, "to", "about", "every", "each")
	if j == i || shift >= time.Hour || !ends {
		return clock{}, i
	}
	quarter := ts.is(j-1, "quarter")
	switch {
	case ts.is(j, "past"), ts.is(j, "after") && (quarter || next > j+1):
		c.since = shift
	case ts.is(j, "to", "till", "of") && (quarter && ts.timeLeads(i) || next > j+1),
		ts.is(j, "to") && quarter && ts.closes(next),
		ts.is(j, "to") && plain && ts.is(next, "to") && ts.timeLeads(i) && shift >= 20*time.Minute:
		c.since = time.Hour - shift
	default:
		return clock{}, i
	}
	return c, next
}

func (ts tokens) closeOfBusiness(i int) (clock, int) {
	start := ts.skip(i, "the")
	next := ts.anyPhrase(start, "close of business", "close of play", "end of business", "end of business day",
		"end of play", "end of the business day", "end of the working day", "end of the work day",
		"end of the workday")
	if ts.is(i, "cob", "eob") && ts.is(i-1, "by", "before", "at", "until", "till") { // not "corn on the cob"
		next = i + 1
	}
	if next == start {
		return clock{}, i
	}
	return exactly(17 * time.Hour), next
}
