package calendar

import (
	"iter"
	"slices"
	"time"
)

// A rule is expanded by asking of each day in a range whether the rule has it. So the cost goes by
// the range alone: no rule can make it search without end, as one can an iterator such as rrule-go's.

const secondsInDay = 86400

// between yields the rule's times from one civil time up to another, in order.
func (r *rule) between(from, until time.Time) iter.Seq[time.Time] {
	if from.Before(r.start) {
		from = r.start
	}
	if !r.last.IsZero() && until.After(r.last) {
		until = r.last.Add(time.Second)
	}
	return func(yield func(time.Time) bool) {
		var chosen choice
		for d := dateOf(from); d.Before(until); d = d.Add(day) {
			if !r.hasDay(d) {
				continue
			}
			for _, since := range r.timesOn(d, &chosen) {
				t := d.Add(time.Duration(since) * time.Second)
				if !t.Before(from) && t.Before(until) && !yield(t) {
					return
				}
			}
		}
	}
}

// period numbers the day, week, month or year that a date is in.
func (r *rule) period(d time.Time) int {
	switch r.freq {
	case "YEARLY":
		return d.Year()
	case "MONTHLY":
		return d.Year()*12 + int(d.Month())
	case "WEEKLY":
		return dayNumber(r.startOfWeek(d)) / 7
	}
	return dayNumber(d)
}

// dayNumber is positive for every year that can be written.
func dayNumber(d time.Time) int { return int(d.Unix()/secondsInDay) + 1_000_000 }

func (r *rule) startOfWeek(d time.Time) time.Time {
	return d.Add(-time.Duration((d.Weekday()-r.weekStart+7)%7) * day)
}

func (r *rule) hasDay(d time.Time) bool {
	year, month, date := d.Date()
	if r.months != nil && !slices.Contains(r.months, int(month)) {
		return false
	}
	if r.interval > 1 && shortUnits[r.freq] == 0 && (r.period(d)-r.period(dateOf(r.start)))%r.interval != 0 {
		return false
	}
	inMonth := place{n: date, of: time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day()}
	inYear := place{n: d.YearDay(), of: daysIn(year)}
	if !inMonth.among(r.monthDays) || !inYear.among(r.yearDays) || r.weeks != nil && !r.weekOf(d).among(r.weeks) {
		return false
	}
	counted := inMonth
	if r.freq == "YEARLY" && r.months == nil {
		counted = inYear
	}
	return r.days == nil || slices.ContainsFunc(r.days, func(nth nthDay) bool {
		fromStart, fromEnd := (counted.n+6)/7, -((counted.of-counted.n)/7 + 1)
		return nth.weekday == d.Weekday() && (nth.n == 0 || nth.n == fromStart || nth.n == fromEnd)
	})
}

func daysIn(year int) int { return time.Date(year, 12, 31, 0, 0, 0, 0, time.UTC).YearDay() }

// place is the nth of so many, counted from 1.
type place struct{ n, of int }

// among reports whether a list has the place, from the start or from the end. No list has them all.
func (p place) among(list []int) bool {
	return list == nil || slices.Contains(list, p.n) || slices.Contains(list, p.n-p.of-1)
}

// weekOf counts a week to the year that has its fourth day.
func (r *rule) weekOf(d time.Time) place {
	middle := r.startOfWeek(d).Add(3 * day)
	n := (middle.YearDay() + 6) / 7
	return place{n: n, of: n + (daysIn(middle.Year())-middle.YearDay())/7}
}

// choice is the days of one period, among whose times BYSETPOS chooses.
type choice struct {
	period int
	days   []time.Time
}

// timesOn gives the seconds into a day that the rule has.
func (r *rule) timesOn(d time.Time, chosen *choice) []int {
	if unit := shortUnits[r.freq]; unit > 0 {
		return r.shortTimes(d, unit)
	}
	if r.positions == nil {
		return r.times
	}
	if period := r.period(d); chosen.period != period {
		*chosen = choice{period: period, days: r.daysOfPeriod(d)}
	}
	return r.positioned(slices.IndexFunc(chosen.days, d.Equal), len(chosen.days))
}

// positioned gives the times that BYSETPOS leaves to day i of so many.
func (r *rule) positioned(i, days int) (times []int) {
	for j, since := range r.times {
		if (place{n: i*len(r.times) + j + 1, of: days * len(r.times)}).among(r.positions) {
			times = append(times, since)
		}
	}
	return times
}

func (r *rule) daysOfPeriod(d time.Time) (days []time.Time) {
	period := r.period(d)
	for r.period(d.Add(-day)) == period {
		d = d.Add(-day)
	}
	for ; r.period(d) == period; d = d.Add(day) {
		if r.hasDay(d) {
			days = append(days, d)
		}
	}
	return days
}

func (r *rule) shortTimes(d time.Time, unit int) (times []int) {
	step, within := unit*r.interval, r.positioned(0, 1)
	origin := r.start.Truncate(time.Duration(unit) * time.Second)
	first := (int(origin.Unix()-d.Unix())%step + step) % step
	allows := func(list []int, n int) bool { return list == nil || slices.Contains(list, n) }
	for at := first; at < secondsInDay; at += step {
		for _, since := range within {
			if t := at + since; allows(r.hours, t/3600) && allows(r.minutes, t/60%60) && allows(r.seconds, t%60) {
				times = append(times, t)
			}
		}
	}
	return times
}
