package calendar

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/alarm"
)

const (
	mostSaid   = 8 // entries read out in one reply
	mostListed = 1000
)

// Agenda is a period's events, and the reminders and alarms that are still to ring in it, by their start.
type Agenda struct {
	At     time.Time `json:"at"`
	Until  time.Time `json:"until"`
	Events []Entry   `json:"events"`
	More   int       `json:"more,omitempty" jsonschema:"how many later entries are left out"`
	Notes  []string  `json:"notes,omitempty" jsonschema:"sentences on why this may not be the whole truth"`

	name string
}

// Reply implements actions.Result. Of a period that has begun, it says what is left.
func (a Agenda) Reply(now time.Time) actions.Reply {
	past, left, have, thing := !a.Until.After(now), a.Events, "You have ", "thing"
	if past {
		have = "You had "
	} else {
		over := func(e Entry) bool { return e.Kind == eventKind && e.End.Before(now) }
		left = slices.DeleteFunc(slices.Clone(left), over)
	}
	if len(left) < len(a.Events) {
		thing = "more thing"
	}
	first := have + phrase.Count(len(left)+a.More, thing) + " " + a.name + "."
	switch {
	case len(left) > 0:
	case past:
		first = "That has passed, and your calendar had nothing " + a.name + "."
	case len(a.Events) > 0:
		first = "You have nothing more " + a.name + "."
	default:
		first = "You have no events, and no reminders or alarms " + a.name + "."
	}
	shown := left[:min(len(left), mostSaid)]
	var said []string
	for _, e := range shown {
		said = append(said, phrase.Capital(a.timeOf(e, now))+", "+e.Name()+".")
	}
	if more := len(left) + a.More - len(shown); more > 0 {
		said = append(said, fmt.Sprintf("And %d more.", more))
	}
	return actions.Reply{Text: sentences(first, append(said, a.Notes...)...), Refs: refsOf(shown...)}
}

func (a Agenda) timeOf(e Entry, now time.Time) string {
	severalDays := phrase.DaysBetween(a.At, a.Until) > 1
	switch {
	case e.rings != nil && e.Repeats && (severalDays || e.rings.Repeat.Period() > 0):
		return e.rings.When(now)
	case e.AllDay && severalDays:
		return e.when(now)
	case severalDays:
		return phrase.SayMoment(e.Start, now)
	case e.AllDay || e.Start.Before(a.At) && e.End.After(midnight(a.At, 1)):
		return "all day"
	case e.Start.Before(midnight(a.At, 0)):
		return "until " + phrase.SayClock(e.End)
	}
	return "at " + phrase.SayClock(e.Start)
}

func (d *diary) agenda(c actions.Context, args Stretch) (*actions.Outcome[Agenda], error) {
	p, err := args.period(c.Now)
	if err != nil {
		return nil, err
	}
	b, err := d.book(c)
	if err != nil {
		return nil, err
	}
	events := b.between(p.From, p.Until)
	agenda := Agenda{At: p.From, Until: p.Until, Events: entriesOf(events[:min(len(events), mostListed)]), name: p.Name}
	agenda.More = len(events) - len(agenda.Events)
	for _, e := range alarm.Pending(d.Log) {
		if at, rings := e.FirstIn(p.Period); rings {
			agenda.Events = append(agenda.Events, ringing(e, at))
		}
	}
	slices.SortStableFunc(agenda.Events, func(a, b Entry) int { return a.Start.Compare(b.Start) })
	agenda.Notes = d.caveats(c, b, len(agenda.Events) == 0)
	return answer(d, c, agenda), nil
}

func ringing(e alarm.Entry, at time.Time) Entry {
	title := phrase.Capital(cmp.Or(e.Label, e.Kind))
	return Entry{Kind: e.Kind, ID: e.ID, Title: title, Start: at, End: at, Repeats: e.Repeat != nil, rings: &e}
}
