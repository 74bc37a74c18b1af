package phrase

import (
	"math"
	"time"
)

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

func civilDate(y int, m time.Month, d int) time.Time {
	return time.Date(y, m, d, 0, 0, 0, 0, time.UTC)
}

// DaysBetween counts the calendar days from a's date to b's.
func DaysBetween(a, b time.Time) int { return int((dateOf(b).Unix() - dateOf(a).Unix()) / 86400) }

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
