package phrase

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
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

// Tidy drops the error that binary fractions leave in a result, so that 0.1 + 0.2 is 0.3.
func Tidy(v float64) float64 {
	if v == math.Trunc(v) {
		return cmp.Or(v, 0) // never -0
	}
	tidy, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 14, 64), 64) // it reads what it wrote
	return tidy
}

// SayNumber words a finite number with at most that many decimals, or three
// digits of a small one, and says when it is rounded: "1,200", "about 0.33".
func SayNumber(v float64, decimals int) string {
	size := math.Abs(Tidy(v))
	var s string
	var shown float64
	if size >= 1e15 || size > 0 && size < 1e-9 {
		s = strconv.FormatFloat(size, 'e', 4, 64)
		shown, _ = strconv.ParseFloat(s, 64)
		digits, power, _ := strings.Cut(s, "e")
		exponent, _ := strconv.Atoi(power)
		s = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".") + " times 10 to the power of " + strconv.Itoa(exponent)
	} else {
		if size > 0 && size < 1 {
			decimals = max(decimals, 2-int(math.Floor(math.Log10(size))))
		}
		shown, _ = strconv.ParseFloat(strconv.FormatFloat(size, 'f', decimals, 64), 64)
		s = humanize.Commaf(shown)
	}
	if v < 0 {
		s = "-" + s
	}
	if shown != size {
		s = "about " + s
	}
	return s
}

// Capital gives a text a capital first letter.
func Capital(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}
