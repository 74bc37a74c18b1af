package weather

import (
	"fmt"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/alarm"
)

// period is the time that is asked about, by the place's own clocks.
type period struct {
	alarm.Period
	// present says that the weather at this moment comes first.
	present bool
}

const (
	eveningHour = 18
	morningHour = 6
	mostDays    = 16
)

var (
	atPresent = pattern.Must(`right now|now|currently|current|at (the moment|the minute|present)`)
	restOfDay = pattern.Must(`later [on] [today]|[the] rest of (the day|today)`)
	night     = pattern.Must(`tonight|overnight|night`)
	nextHours = pattern.Must(`[in|for|over] the next (hour|few hours|couple of hours)`)
	someDays  = pattern.Must(`[the] (next|coming) (few|couple of) days|[the] coming days`)
	aWeek     = pattern.Must(`weekly|extended|[the] week ahead|[the] rest of the week|all week`)
	daysAhead = pattern.Must(`[the] (next|coming) {count:number} days|
		{count:number} (day|days) (forecast|outlook|weather)`)
	lastWeek = pattern.Must(`last (night|week|weekend|month|year)`)
	fromNow  = pattern.Must(`from now`)
	theSun   = pattern.Must(`sun`) // which is no Sunday here
	numbers  = pattern.Kinds{"number": func(text string) bool {
		found := phrase.Numbers(text)
		return len(found) == 1 && phrase.Cut(text, found[0].Span) == ""
	}}
)

// without cuts the first and longest fit of a pattern from a text.
func without(text string, p pattern.Pattern) (rest string, found bool) {
	s := pattern.NewSentence(text, numbers)
	for start, word := range s.Words {
		longest := start
		for _, end := range s.Ends(p, start) {
			longest = max(longest, end)
		}
		if longest > start {
			return phrase.Cut(text, phrase.Span{Start: word.Start, End: s.Words[longest-1].End}), true
		}
	}
	return text, false
}

func between(from, until time.Time, name string) period {
	return period{Period: alarm.Period{From: from, Until: until, Name: name}}
}

func today(now time.Time) period { return period{Period: alarm.Day(now, now), present: true} }

func days(now time.Time, count int) period {
	from := alarm.Day(now, now).From
	return between(from, from.AddDate(0, 0, count), fmt.Sprintf("over the next %d days", count))
}

func anHour(at, now time.Time) period {
	from := startOfHour(at.In(now.Location()))
	return between(from, from.Add(time.Hour), onDay(from, now)+" at "+phrase.SayClock(from))
}

func startOfHour(t time.Time) time.Time {
	return t.Truncate(time.Minute).Add(-time.Duration(t.Minute()) * time.Minute)
}

func onDay(t, now time.Time) string { return alarm.Day(t, now).Name }

func atHour(day time.Time, hour int) time.Time {
	return time.Date(day.Year(), day.Month(), day.Day(), hour, 0, 0, 0, day.Location())
}

// periodIn finds the time that a text names, and returns the rest of the text.
func periodIn(text string, now time.Time) (p period, rest string, found bool) {
	if rest, found = without(text, daysAhead); found {
		count := phrase.Numbers(text)[0].Value
		return days(now, int(min(max(count, 2), mostDays))), rest, true
	}
	for _, fixed := range []struct {
		words  pattern.Pattern
		period period
	}{
		{words: someDays, period: days(now, 3)},
		{words: aWeek, period: days(now, 7)},
		{words: nextHours, period: between(now, now.Add(3*time.Hour), "in the next few hours")},
		{words: lastWeek, period: period{Period: alarm.Day(now.AddDate(0, 0, -1), now)}},
	} {
		if rest, found = without(text, fixed.words); found {
			return fixed.period, rest, true
		}
	}
	text, later := without(text, restOfDay)
	present := false
	if !has(text, fromNow) {
		text, present = without(text, atPresent)
	}
	if p, rest, found = dated(text, now); found {
		if later && p.wholeDay() && !p.From.After(now) {
			p = between(now, p.Until, "later today")
		}
		return p, rest, true
	}
	if later {
		return between(now, today(now).Until, "later today"), text, true
	}
	return today(now), text, present
}

func dated(text string, now time.Time) (p period, rest string, found bool) {
	text, _ = without(text, theSun)
	named, rest, found := alarm.PeriodIn(text, now)
	if moments := phrase.Moments(text, now); found && len(moments) > 0 && isClockTime(moments[0]) {
		m := moments[0]
		if !m.HasMeridiem && !m.Relative && m.Time.Hour() > 0 && m.Time.Hour() < morningHour {
			m = m.Assume(true)
		}
		return anHour(m.Time, now), rest, true
	}
	if others, atNight := without(text, night); atNight {
		if !found {
			return nightOf(now, now), others, true
		}
		return nightOf(named.From, now), rest, true
	}
	if named.Name == "this week" {
		return days(now, 7), rest, true
	}
	named.Name = strings.NewReplacer("today in the", "this", " in the", "").Replace(named.Name)
	return period{Period: named}, rest, found
}

func isClockTime(m phrase.Moment) bool { return m.HasTime && (!m.Relative || !m.HasDate) }

func nightOf(day, now time.Time) period {
	name := onDay(day, now) + " night"
	if phrase.DaysBetween(now, day) == 0 {
		name = "tonight"
		if now.Hour() < morningHour-2 {
			day = day.AddDate(0, 0, -1)
		}
	}
	return between(atHour(day, eveningHour), atHour(day.AddDate(0, 0, 1), morningHour+1), name)
}

func (p period) severalDays() bool { return p.Until.Sub(p.From) > 25*time.Hour }

func (p period) wholeDay() bool { return !p.severalDays() && p.Until.Sub(p.From) >= 23*time.Hour }

func isPeriod(text string) bool {
	if len(text) > longestWords {
		return false
	}
	_, rest, found := periodIn(text, time.Now())
	return found && rest == ""
}
