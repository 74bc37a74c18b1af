package calendar

import (
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/alarm"
)

const (
	searchYears = 5   // an event is looked for so far ahead and back
	mostYears   = 100 // from now, of any date
	usualLength = time.Hour
)

// period is a stretch of time that was asked about.
type period struct {
	alarm.Period
	// exact says that its times were named, and it is no day or part of one.
	exact bool
	// clock is the one time of day that was named, if so.
	clock  *phrase.Moment
	length time.Duration // that was named with it, as in "an hour on Thursday"
}

var (
	ahead = pattern.Must(`[in|for|over] [the] (next|coming) (few days|couple of days|fortnight|{count} (days|weeks))|
		coming up|upcoming|soon`)
	lastPeriod = pattern.Must(`[in|for] last (week|weekend|month)`)
	restOfDay  = pattern.Must(`[for] (later [today|on]|[the] rest of (the day|today))`)
	after      = pattern.Must(`after`)
	before     = pattern.Must(`before|until|till`)
)

func readPeriod(words string, now time.Time) (period, bool) {
	if len(words) > longestWhen {
		return period{}, false
	}
	words = strings.ReplaceAll(words, "\n", " ")
	if p, ok := namedPeriod(words, now); ok {
		return period{Period: p}, true
	}
	if p, ok := openEnded(words, now); ok {
		return p, true
	}
	t, _ := readTiming(words, now)
	if t.start != nil && t.start.Repeat == nil && (t.end != nil || t.start.HasTime) {
		return timedPeriod(t, now), true
	}
	whole, _, ok := alarm.PeriodIn(words, now)
	p := period{Period: whole, length: t.length}
	if lengths := phrase.Durations(words); p.length == 0 && len(lengths) > 0 && lengths[0].Value < day {
		p.length = lengths[0].Value
	}
	return p, ok
}

func namedPeriod(words string, now time.Time) (p alarm.Period, ok bool) {
	s := sentence(words)
	switch {
	case s.Is(restOfDay):
		return alarm.Period{From: now, Until: midnight(now, 1), Name: "for the rest of today"}, true
	case s.Is(ahead):
		days := 7
		if lengths := phrase.Durations(words); len(lengths) > 0 {
			days = max(1, int(lengths[0].Value/day))
		}
		name := "in the next " + phrase.Count(days, "day")
		return alarm.Period{From: now, Until: midnight(now, days+1), Name: name}, true
	case s.Is(lastPeriod):
		unit, then := s.Words[len(s.Words)-1].Text, midnight(now, -7)
		if unit == "month" {
			then = midnight(now, -now.Day())
		}
		p, _, ok = alarm.PeriodIn("this "+unit, then)
		p.Name = "last " + unit
		return p, ok
	}
	name, _ := without(words, glue)
	month, err := time.Parse("January", pattern.Plain(name))
	if err != nil {
		return p, false
	}
	first := time.Date(now.Year(), now.Month()+(month.Month()-now.Month()+12)%12, 1, 12, 0, 0, 0, now.Location())
	return alarm.Period{
		From:  midnight(first, 0),
		Until: midnight(first.AddDate(0, 1, 0), 0),
		Name:  "in " + month.Month().String(),
	}, true
}

// openEnded reads "tomorrow after five" and "before noon".
func openEnded(words string, now time.Time) (period, bool) {
	rest, isAfter := without(words, after)
	rest, isBefore := without(rest, before)
	if isAfter == isBefore {
		return period{}, false
	}
	if _, end := readRange(words, now); end != nil { // "from seven till ten"
		return period{}, false
	}
	m := momentOf(rest, now)
	if m == nil || !m.HasTime || m.Relative {
		return period{}, false
	}
	at := daytime(*m, false).Time
	if !m.HasDate {
		at = withClock(now, at)
	}
	p := alarm.Day(at, now)
	if isAfter {
		p.From, p.Name = at, p.Name+" after "+phrase.SayClock(at)
	} else {
		p.Until, p.Name = at, p.Name+" before "+phrase.SayClock(at)
	}
	return period{Period: p}, true
}

func timedPeriod(t timing, now time.Time) period {
	from, until := t.bounds(false)
	if !until.IsZero() {
		return between(from, until, now)
	}
	name := alarm.Day(from, now).Name + " at " + phrase.SayClock(from)
	hour := alarm.Period{From: from, Until: from.Add(usualLength), Name: name}
	return period{Period: hour, exact: true, clock: t.start}
}

func between(from, until, now time.Time) period {
	from, until = from.In(now.Location()), until.In(now.Location())
	wholeDays := from.Equal(midnight(from, 0)) && until.Equal(midnight(until, 0))
	name := Entry{Start: from, End: until, AllDay: wholeDays}.fully(now)
	return period{
		Period: alarm.Period{From: from, Until: until, Name: strings.TrimSuffix(name, ", all day")},
		exact:  !wholeDays,
	}
}

func isPeriod(text string) bool {
	now := time.Now()
	if _, rest, ok := alarm.PeriodIn(text, now); ok && rest == "" {
		return true
	}
	_, named := namedPeriod(text, now)
	_, open := openEnded(text, now)
	t, _ := readTiming(text, now)
	return named || open || t.start != nil && t.start.Repeat == nil
}

// Stretch is the arguments that name a period.
type Stretch struct {
	At    time.Time `json:"at,omitzero" jsonschema:"any time of the day meant or, with until, the period's start"`
	Until time.Time `json:"until,omitzero" jsonschema:"the period's end"`
	When  string    `json:"when,omitempty" jsonschema:"the period in words, such as tomorrow afternoon or next week"`
}

// period is today unless another is given.
func (s Stretch) period(now time.Time) (p period, err error) {
	at, named := now, true
	if !s.At.IsZero() {
		at = s.At
	}
	switch {
	case s.When != "":
		p, named = readPeriod(s.When, now)
	case !s.Until.IsZero():
		p = between(at, s.Until, now)
	default:
		p.Period = alarm.Day(at, now)
	}
	switch {
	case !named:
		return p, askDay()
	case !p.Until.After(p.From) || p.Until.After(p.From.AddDate(1, 0, 1)):
		return p, actions.Refuse(actions.Invalid, "A period must end after it starts, and within a year.")
	}
	return p, checkYear(p.From, now)
}

func askDay() error {
	return actions.Ask(actions.Question{
		Text:     "For which day?",
		Takes:    actions.Moment,
		Argument: "when",
		Call:     actions.NewCall("", Stretch{}),
	})
}

func checkYear(t, now time.Time) error {
	if t.Year() > now.Year()+mostYears || t.Year() < now.Year()-mostYears {
		return actions.Refuse(actions.Invalid, "That's more than a hundred years away.")
	}
	return nil
}
