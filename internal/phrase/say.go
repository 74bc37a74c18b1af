package phrase

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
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

// SayDuration words a length of time to the nearest second: "1 hour and 30
// minutes". The sign is ignored.
func SayDuration(d time.Duration) string {
	d = d.Abs().Round(time.Second)
	var parts []string
	for _, u := range []struct {
		name string
		size time.Duration
	}{{"day", day}, {"hour", time.Hour}, {"minute", time.Minute}, {"second", time.Second}} {
		if n := int(d / u.size); n > 0 {
			parts = append(parts, Count(n, u.name))
			d %= u.size
		}
	}
	if len(parts) == 0 {
		return "0 seconds"
	}
	return Join(parts)
}

// Count words a number of things whose plural ends in s: "1 day", "2 days".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Join words a list: "a, b and c".
func Join(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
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
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
		s = digits + " times 10 to the power of " + strconv.Itoa(exponent)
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
