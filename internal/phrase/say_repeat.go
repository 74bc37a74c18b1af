package phrase

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/teambition/rrule-go"
)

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
		if n := len(o.Byhour); n > 0 {
			hour := func(h int) string { return SayClock(time.Time{}.Add(time.Duration(h) * time.Hour)) }
			length += " from " + hour(o.Byhour[0]) + " to " + hour(o.Byhour[n-1])
		}
		if o.Byweekday != nil {
			length += ", " + sayDays(rrule.ROption{Freq: rrule.WEEKLY, Interval: 1, Byweekday: o.Byweekday})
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
		var weeks []int
		for _, w := range o.Byweekday {
			weeks = append(weeks, w.N())
		}
		nth := sayOrdinals(weeks) + " " + names[0]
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
	case o.Freq == rrule.MONTHLY && len(o.Bymonthday) > 1 && o.Bysetpos == nil:
		return sayOrdinals(o.Bymonthday) + " of " + every("month")
	case o.Freq == rrule.MONTHLY && slices.Contains(o.Bymonthday, -1):
		return "the last day of " + every("month")
	case o.Freq == rrule.MONTHLY:
		return "the " + sayOrdinal(o.Dtstart.Day()) + " of " + every("month")
	}
	return every("year") + o.Dtstart.Format(" on January 2")
}

func sayOrdinals(numbers []int) string {
	var words []string
	for _, n := range numbers {
		words = append(words, sayOrdinal(n))
	}
	return "the " + Join(words)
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
