package alarm

import (
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

var (
	shifted  = pattern.Must(`{length} (later|earlier|sooner)`)
	morning  = pattern.Must(`[in the] (am|a.m|morning)`)
	evening  = pattern.Must(`[in the|at] (pm|p.m|afternoon|evening|night)`)
	halfADay = 12 * time.Hour
)

// change moves an entry. What the new words leave out stays as it was.
func (o order) change(c router.Call, e Entry) skill.Plan {
	o.IDs, o.Which = []string{e.ID}, ""
	if len(o.When) == 0 {
		return o.ask("when", "To what time?")
	}
	said := o.When[len(o.When)-1]
	words, lengths := pattern.NewSentence(said, nil), phrase.Durations(said)
	old := e.At.In(c.Now.Location())
	var m phrase.Moment
	if found := phrase.Moments(timeAnswer(said, c.Now), c.Now); len(found) > 0 {
		m = found[0]
	}
	switch {
	case words.Is(shifted) && len(lengths) == 1:
		by := lengths[0].Value
		if direction(said) == "earlier" {
			by = -by
		}
		e = e.moved(old.Add(by), c.Now)
	case words.Is(morning) || words.Is(evening):
		hour := old.Hour() % 12
		if words.Is(evening) {
			hour += 12
		}
		e = e.atClock(hour, old.Minute(), c.Now)
	case m.Spans == nil:
		o.When = nil
		return o.ask("when", "To what time?")
	case m.Relative && m.Repeat == nil:
		e = e.moved(m.Time, c.Now)
	default:
		e = e.merged(m, c.Now)
	}
	if question := o.lacks(phrase.Moment{Time: e.At, HasTime: true, Repeat: e.Repeat}, c.Now); question != "" {
		return o.ask("when", question)
	}
	return o.stored("OK. The "+e.name()+" is now "+strings.TrimSpace(readBack(e, false, c.Now))+".", e)
}

// merged takes the day, the time and the repeat from m where it states them.
func (e Entry) merged(m phrase.Moment, now time.Time) Entry {
	old := e.At.In(now.Location())
	hour, minute := old.Hour(), old.Minute()
	if m.HasTime || m.PartOfDay && (hour < 12) != (m.Time.Hour() < 12) {
		hour, minute = m.Time.Hour(), m.Time.Minute()
	}
	// An open hour is the reading nearer to the old time.
	if gap := time.Duration(hour-old.Hour()) * time.Hour; m.HasTime && !m.HasMeridiem && gap.Abs() > halfADay/2 && gap.Abs() < 3*halfADay/2 {
		hour = (hour + 12) % 24
	}
	switch {
	case m.Repeat != nil && m.Repeat.Period() > 0:
		e.Repeat, e.At = m.Repeat, m.Time
		return e
	case m.Repeat != nil:
		e.Repeat = m.Repeat
	case m.Time.IsZero():
		e.At = m.Time
		return e
	case m.HasDate:
		e.At, e.Dated, e.Repeat = m.Time, true, nil
	}
	return e.atClock(hour, minute, now)
}

func (e Entry) atClock(hour, minute int, now time.Time) Entry {
	on := func(day time.Time) time.Time {
		return phrase.Wall(time.Date(day.Year(), day.Month(), day.Day(), hour, minute, 0, 0, time.UTC), now.Location())
	}
	t := on(e.At.In(now.Location()))
	if !e.Dated {
		if t = on(now); !t.After(now) {
			t = on(now.AddDate(0, 0, 1))
		}
	}
	return e.moved(t, now)
}

func (e Entry) moved(t, now time.Time) Entry {
	if e.At = t.Truncate(time.Second); e.Repeat != nil {
		e.Repeat = new(e.Repeat.At(t, now))
		e.At = e.after(now)
	}
	return e
}
