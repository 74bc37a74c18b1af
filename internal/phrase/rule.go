package phrase

import (
	"cmp"
	"slices"
	"time"

	"github.com/teambition/rrule-go"
)

// This file turns a repeat as stated into a rule that can be stored.

var (
	ruleDays    = []rrule.Weekday{rrule.SU, rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR, rrule.SA}
	frequencies = map[time.Duration]rrule.Frequency{
		time.Second: rrule.SECONDLY, time.Minute: rrule.MINUTELY, time.Hour: rrule.HOURLY,
		day: rrule.DAILY, week: rrule.WEEKLY, month: rrule.MONTHLY, year: rrule.YEARLY,
	}
)

func (s stated) repeat(now time.Time) *Repeat {
	y := s.cycle
	o := rrule.ROption{Freq: frequencies[y.unit], Interval: y.interval, Until: y.until}
	first := cmp.Or(s.day(dateOf(now)), dateOf(now))
	timeOfDay := s.times(false)[0]
	o.Byweekday = s.ruleWeekdays(timeOfDay)
	// "Every day next week" is that week, from its Monday.
	if s.date != nil && s.date.week && s.weekday == nil && (y.unit <= day || y.days != nil) {
		first = inWeekOf(first, time.Monday)
		if !s.starts && o.Until.IsZero() {
			o.Until = first.Add(week - time.Second)
		}
	}
	if y.once && o.Until.IsZero() {
		o.Count = len(o.Byweekday)
	}
	if y.unit >= month {
		s.placeInMonth(&o, first)
	}
	start := first.Add(timeOfDay)
	switch {
	case y.hours[1] > 0:
		start = first.Add(time.Duration(y.hours[0]) * time.Hour)
		for h := y.hours[0]; h <= y.hours[1]; h++ {
			o.Byhour = append(o.Byhour, h)
		}
	case s.offset != nil:
		start = floating(now.Add(s.offset.total()))
	case y.unit < day && s.clock == nil && s.part == nil:
		start = floating(now.Add(time.Duration(y.interval) * y.unit))
	case y.unit < day:
		start = floating(s.next(now))
	case y.unit <= week:
		start = firstRing(o, start, now)
	case s.date != nil && s.date.also != nil: // any of the days may be the first
		start = dateOf(now).Add(timeOfDay)
	}
	if o.Interval == 1 {
		o.Interval = 0
	}
	return &Repeat{o.RRuleString(), start.Format(time.DateTime)}
}

// ruleWeekdays gives the days on which the rings fall: "Friday night at one" is Saturday.
func (s stated) ruleWeekdays(timeOfDay time.Duration) (days []rrule.Weekday) {
	named := s.cycle.days
	if named == nil && s.weekday != nil && s.cycle.unit == week {
		named = []time.Weekday{*s.weekday}
	}
	later := 0
	if s.cycle.unit >= day {
		later = DaysBetween(anyDay, anyDay.Add(timeOfDay))
	}
	for _, w := range allWeek {
		if slices.Contains(named, time.Weekday((int(w)-later+14)%7)) {
			days = append(days, ruleDays[w])
		}
	}
	return days
}

// placeInMonth sets the days of a monthly or yearly rule whose first ring is on the given day.
func (s stated) placeInMonth(o *rrule.ROption, first time.Time) {
	var d date
	if s.date != nil {
		d = *s.date
	}
	switch {
	case d.nth != 0:
		o.Byweekday = nil
		for _, n := range append([]int{d.nth}, d.also...) {
			o.Byweekday = append(o.Byweekday, ruleDays[d.weekday].Nth(n))
		}
		if o.Freq == rrule.YEARLY {
			o.Bymonth = []int{int(first.Month())}
		}
	case o.Freq == rrule.YEARLY:
	case d.dayOfMonth == -1 || d.also != nil:
		o.Bymonthday = append([]int{d.dayOfMonth}, d.also...)
	case first.Day() > 28: // short months ring on their last day
		o.Bymonthday, o.Bysetpos = []int{28, 29, 30, 31}[:first.Day()-27], []int{-1}
	}
}

// firstRing moves the start to the day of the first ring, as counts and intervals begin there.
func firstRing(o rrule.ROption, start, now time.Time) time.Time {
	each := rrule.ROption{Freq: o.Freq, Byweekday: o.Byweekday}
	if t, ok := (Repeat{each.RRuleString(), start.Format(time.DateTime)}).Next(now); ok {
		return dateOf(t).Add(start.Sub(dateOf(start)))
	}
	return start
}
