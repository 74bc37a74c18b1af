package mail

import (
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
)

// period is a stretch of the past. A zero end is open.
type period struct{ from, until time.Time }

func (p period) holds(t time.Time) bool {
	return !t.Before(p.from) && (p.until.IsZero() || t.Before(p.until))
}

var (
	anyTime = pattern.Must(`recently|lately|recent|latest|new|now|right now|yet|so far|just now|ever|earlier`)
	onwards = pattern.Must(`(since|after) {start}`)
	upTo    = pattern.Must(`before {end}`)
	ago     = pattern.Must(`ago`)
	oneUnit = pattern.Must(`[in|within|over|during|for|from] [the] (last|past) {unit}`)
)

// pastPeriod reads words about time as lying behind now, where package phrase takes them to lie ahead.
func pastPeriod(words string, now time.Time) (period, bool) {
	s := pattern.NewSentence(words, nil)
	if len(s.Words) == 0 || s.Is(anyTime) {
		return period{}, true
	}
	if slots, ok := s.Slots(onwards); ok {
		p, ok := pastPeriod(slots["start"], now)
		return period{from: p.from}, ok
	}
	if slots, ok := s.Slots(upTo); ok {
		p, ok := pastPeriod(slots["end"], now)
		return period{until: p.from}, ok
	}
	if p, ok := namedPeriod(s, now); ok {
		return p, true
	}
	if slots, ok := s.Slots(oneUnit); ok && len(phrase.Durations(words)) == 0 {
		words = "one " + slots["unit"]
	}
	if lengths := phrase.Durations(words); len(lengths) == 1 {
		from := now.Add(-lengths[0].Value)
		if s.Has(ago) && lengths[0].Value >= 24*time.Hour {
			return wholeDay(from), true
		}
		return period{from: from}, true
	}
	return pastMoment(words, now)
}

func wholeDay(t time.Time) period {
	start := time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, t.Location())
	return period{from: start, until: start.AddDate(0, 0, 1)}
}

func namedPeriod(s *pattern.Sentence, now time.Time) (period, bool) {
	at := func(days, hour int) time.Time {
		return time.Date(now.Year(), now.Month(), now.Day()+days, hour, 0, 0, 0, now.Location())
	}
	monday, first := -(int(now.Weekday())+6)%7, at(1-now.Day(), 0)
	for words, p := range map[string]period{
		"today|today's|todays":          {from: at(0, 0)},
		"yesterday|yesterday's":         {from: at(-1, 0), until: at(0, 0)},
		"[this] morning":                {from: at(0, 0), until: at(0, 12)},
		"[this] afternoon|lunch [time]": {from: at(0, 12)},
		"[this] evening|tonight":        {from: at(0, 17)},
		"last night|overnight":          {from: at(-1, 18), until: at(0, 8)},
		"this (week|week's)":            {from: at(monday, 0)},
		"last (week|week's)":            {from: at(monday-7, 0), until: at(monday, 0)},
		"[the|last] weekend":            {from: at(-int(now.Weekday())-1, 0), until: at(1-int(now.Weekday()), 0)},
		"this month":                    {from: first},
		"last month":                    {from: first.AddDate(0, -1, 0), until: first},
	} {
		if s.Is(pattern.Must("[from|for|of|over|during|at|earlier] (" + words + ")")) {
			return p, true
		}
	}
	return period{}, false
}

func pastMoment(words string, now time.Time) (period, bool) {
	moments := append(phrase.Moments(words, now), phrase.Moments("at "+words, now)...)
	if len(moments) == 0 || moments[0].Time.IsZero() {
		return period{}, false
	}
	moment := moments[0]
	t := moment.Time
	for t.After(now) {
		switch {
		case !moment.HasDate && !moment.HasMeridiem:
			t = t.Add(-12 * time.Hour)
		case !moment.HasDate:
			t = t.AddDate(0, 0, -1)
		case pattern.NewSentence(words, nil).Has(weekday):
			t = t.AddDate(0, 0, -7)
		default:
			t = t.AddDate(-1, 0, 0)
		}
	}
	if moment.HasTime {
		return period{from: t}, true
	}
	return wholeDay(t), true
}

var weekday = pattern.Must(`monday|tuesday|wednesday|thursday|friday|saturday|sunday`)

// sayPast words when a message came: "today at 9 AM", "on Monday", "on March 2".
func sayPast(t, now time.Time) string {
	t = t.In(now.Location())
	switch days := phrase.DaysBetween(t, now); {
	case days == 0:
		return "today at " + phrase.SayClock(t)
	case days == 1:
		return "yesterday at " + phrase.SayClock(t)
	case days > 1 && days < 7:
		return "on " + t.Weekday().String()
	}
	return "on " + phrase.SayDate(t, now)
}
