package phrase

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/teambition/rrule-go"
)

// SayClock words a time of day: "7 AM", "4:05 PM".
func SayClock(t time.Time) string { return strings.Replace(t.Format("3:04 PM"), ":00", "", 1) }

// SayDate words a date in full, with the year only when it is not now's: "Friday, April 25".
func SayDate(t, now time.Time) string {
	if t.Year() != now.Year() {
		return t.Format("Monday, January 2, 2006")
	}
	return t.Format("Monday, January 2")
}

// SayDay words t's day as seen from now: "today", "tomorrow", "Friday", "Friday, April 25".
func SayDay(t, now time.Time) string {
	t = t.In(now.Location())
	switch days := DaysBetween(now, t); {
	case days == 0:
		return "today"
	case days == 1:
		return "tomorrow"
	case days == -1:
		return "yesterday"
	case days > 1 && days < 7:
		return t.Weekday().String()
	}
	return SayDate(t, now)
}

// SayMoment words t as seen from now: "tomorrow at 7 AM", "Friday at 4:05 PM".
func SayMoment(t, now time.Time) string {
	return SayDay(t, now) + " at " + SayClock(t.In(now.Location()))
}

// SayRepeat words a repeat: "every weekday at 7 AM", "every 2 hours".
func SayRepeat(r Repeat) string {
	o, _ := r.options()
	until := ""
	if !o.Until.IsZero() {
		until = o.Until.Format(" until January 2")
	}
	if period := r.Period(); period > 0 {
		length := SayDuration(period)
		if !strings.Contains(length, " and ") {
			length = strings.TrimPrefix(length, "1 ")
		}
		return "every " + length + until
	}
	return sayDays(o) + " at " + SayClock(o.Dtstart) + until
}

func sayDays(o rrule.ROption) string {
	every := func(unit string) string {
		switch o.Interval {
		case 1:
			return "every " + unit
		case 2:
			return "every other " + unit
		}
		return "every " + Count(o.Interval, unit)
	}
	var names []string
	for _, w := range o.Byweekday {
		names = append(names, time.Weekday((w.Day()+1)%7).String())
	}
	days := Join(names)
	switch {
	case o.Count > 0:
		return days
	case len(names) > 0 && o.Byweekday[0].N() != 0:
		nth := "the " + sayOrdinal(o.Byweekday[0].N()) + " " + days
		if o.Freq == rrule.YEARLY {
			return nth + " of " + every(o.Dtstart.Month().String())
		}
		return nth + " of " + every("month")
	case o.Freq == rrule.DAILY || len(names) == 7:
		return every("day")
	case o.Freq == rrule.WEEKLY && o.Interval > 2 && days != "":
		return every("week") + " on " + days
	case slices.Equal(o.Byweekday, ruleDays[1:6]) && o.Interval == 1:
		return "every weekday"
	case o.Freq == rrule.WEEKLY && days != "":
		return every(days)
	case o.Freq == rrule.WEEKLY:
		return every(o.Dtstart.Weekday().String())
	case o.Freq == rrule.MONTHLY && slices.Contains(o.Bymonthday, -1):
		return "the last day of " + every("month")
	case o.Freq == rrule.MONTHLY:
		return "the " + sayOrdinal(o.Dtstart.Day()) + " of " + every("month")
	}
	return every("year") + o.Dtstart.Format(" on January 2")
}

func sayOrdinal(n int) string {
	if n == -1 {
		return "last"
	}
	if n/10 != 1 && n%10 >= 1 && n%10 <= 3 {
		return strconv.Itoa(n) + []string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(n) + "th"
}
