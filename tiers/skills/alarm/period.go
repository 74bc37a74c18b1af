package alarm

import (
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
)

// Period is a stretch of the calendar, without its end.
type Period struct {
	From, Until time.Time
	Name        string // "tomorrow", "on Friday", "next week"
}

var (
	namedPeriod = pattern.Must(`[this|next|the] (week|weekend|month)|the (coming|following) week`)
	following   = pattern.Must(`next|following`)
)

// Day is the whole day that t is in.
func Day(t, now time.Time) Period {
	from := startOfDay(t.In(now.Location()))
	return Period{From: from, Until: from.AddDate(0, 0, 1), Name: onDay(from, now)}
}

// PeriodIn finds the day, the part of a day, the week, the weekend or the month that words name.
// It also returns the rest of them.
func PeriodIn(text string, now time.Time) (p Period, rest string, ok bool) {
	text = withoutPossessives(text)
	found := phrase.Moments(text, now)
	span, named := find(text, namedPeriod)
	// "Friday next week" and "in a week" are days.
	if named && (len(found) == 0 || isOnly(wordsOf(text, found[0].Spans), namedPeriod)) {
		return longPeriod(text[span.Start:span.End], now), phrase.Cut(text, span), true
	}
	if len(found) == 0 || found[0].Time.IsZero() || found[0].Repeat != nil {
		return Period{}, text, false
	}
	m := found[0]
	p = Day(m.Time, now)
	if m.PartOfDay && !m.HasTime {
		p = p.part(m.Time.Hour())
	}
	return p, phrase.Cut(text, m.Spans...), true
}

func longPeriod(words string, now time.Time) Period {
	which, ahead := "this ", 0
	if has(words, following) {
		which, ahead = "next ", 1
	}
	today := startOfDay(now)
	monday := today.AddDate(0, 0, 7*ahead-(int(now.Weekday())+6)%7)
	switch words = strings.ToLower(words); {
	case strings.HasSuffix(words, "month"):
		first := today.AddDate(0, 0, 1-today.Day()).AddDate(0, ahead, 0)
		return Period{From: first, Until: first.AddDate(0, 1, 0), Name: which + "month"}
	case strings.HasSuffix(words, "weekend"):
		return Period{From: monday.AddDate(0, 0, 5), Until: monday.AddDate(0, 0, 7), Name: which + "weekend"}
	}
	return Period{From: monday, Until: monday.AddDate(0, 0, 7), Name: which + "week"}
}

// The hours at which the afternoon and the evening begin.
const (
	noon = 12
	dusk = 17
)

func partOfDay(hour int) string {
	switch {
	case hour < noon:
		return "morning"
	case hour < dusk:
		return "afternoon"
	}
	return "evening"
}

// part narrows a day to the morning, afternoon or evening that has this hour.
func (p Period) part(hour int) Period {
	p.Name += " in the " + partOfDay(hour)
	switch {
	case hour < noon:
		p.Until = atHour(p.From, noon, 0)
	case hour < dusk:
		p.From, p.Until = atHour(p.From, noon, 0), atHour(p.From, dusk+1, 0)
	default:
		p.From = atHour(p.From, dusk, 0)
	}
	return p
}

func startOfDay(t time.Time) time.Time { return atHour(t, 0, 0) }

func atHour(day time.Time, hour, minute int) time.Time {
	return phrase.Wall(time.Date(day.Year(), day.Month(), day.Day(), hour, minute, 0, 0, time.UTC), day.Location())
}

func onDay(t, now time.Time) string {
	if days := phrase.DaysBetween(now, t); days > 1 || days < -1 {
		return "on " + phrase.SayDay(t, now)
	}
	return phrase.SayDay(t, now)
}
