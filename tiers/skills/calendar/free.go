package calendar

import (
	"cmp"
	"slices"
	"time"

	"max/internal/phrase"
	"max/tiers/actions"
)

const (
	// Unless times are named, free time is looked for between these hours.
	dayBegins, dayEnds = 8, 22
	shortestGap        = 30 * time.Minute
)

type freeArgs struct {
	Stretch
	Seconds float64 `json:"seconds,omitempty" jsonschema:"the shortest gap that is of use; half an hour unless given"`
}

// Gap is a stretch of time with no event.
type Gap struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
}

// Availability is the free time in a period, and what takes up the rest.
type Availability struct {
	At    time.Time `json:"at"`
	Until time.Time `json:"until"`
	Free  bool      `json:"free" jsonschema:"nothing takes up any of the period"`
	Gaps  []Gap     `json:"gaps"`
	Busy  []Entry   `json:"busy"`
	Also  []Entry   `json:"also,omitempty" jsonschema:"events that leave their time free, as most all-day ones do"`
	Notes []string  `json:"notes,omitempty"`

	period period
}

// Reply implements actions.Result.
func (a Availability) Reply(now time.Time) actions.Reply {
	severalDays := phrase.DaysBetween(a.At, a.Until) > 1
	taken := func(e Entry) string {
		if severalDays || e.AllDay || e.End.Sub(e.Start) >= day {
			return e.Title + " " + e.when(now)
		}
		return e.Title + " " + fromTo(e.Start, e.End)
	}
	open := func(g Gap) string {
		if severalDays {
			return Entry{Start: g.Start, End: g.End}.fully(now)
		}
		return fromTo(g.Start, g.End)
	}
	var text, also string
	switch {
	case a.Free:
		text = "You're free " + a.period.Name + "."
	case a.period.clock != nil || len(a.Gaps) == 0:
		text = "You're not free " + a.period.Name + ". You have " + some(a.Busy, taken) + "."
	default:
		text = phrase.Capital(a.period.Name) + " you have " + some(a.Busy, taken) + ". " +
			"You're free " + some(a.Gaps, open) + "."
	}
	if len(a.Also) > 0 {
		also = "Your calendar also shows " + some(a.Also, func(e Entry) string { return e.Title }) + "."
	}
	return actions.Reply{Text: sentences(sentences(text, also), a.Notes...), Refs: refsOf(firstFew(a.Busy)...)}
}

func (e event) busy() bool { return !e.Free && e.End.After(e.Start) }

func (d *diary) free(c actions.Context, args freeArgs) (*actions.Outcome[Availability], error) {
	p, err := args.period(c.Now)
	if err != nil {
		return nil, err
	}
	wanted, err := lengthOf(args.Seconds)
	if err != nil {
		return nil, err
	}
	if !p.Until.After(c.Now) {
		return nil, actions.Refuse(actions.Invalid, "That has passed.")
	}
	b, err := d.book(c)
	if err != nil {
		return nil, err
	}
	from := later(p.From, c.Now.Truncate(time.Minute))
	events := b.between(from, p.Until)
	busy := slices.DeleteFunc(slices.Clone(events), func(e event) bool { return !e.busy() })
	also := slices.DeleteFunc(events, event.busy)
	result := Availability{
		At:     p.From,
		Until:  p.Until,
		Free:   len(busy) == 0,
		Gaps:   []Gap{},
		Busy:   entriesOf(busy[:min(len(busy), mostListed)]),
		Also:   entriesOf(also[:min(len(also), mostListed)]),
		Notes:  d.caveats(c, b, len(busy) == 0),
		period: p,
	}
	shortest := cmp.Or(wanted, p.length, min(shortestGap, p.Until.Sub(from)))
	for _, gap := range gapsBetween(busy, Gap{Start: from, End: p.Until}) {
		parts := []Gap{gap}
		if !p.exact {
			parts = gap.waking()
		}
		result.Gaps = append(result.Gaps, slices.DeleteFunc(parts, func(g Gap) bool {
			return g.End.Sub(g.Start) < shortest
		})...)
	}
	return answer(d, c, result), nil
}

func gapsBetween(busy []event, rest Gap) (gaps []Gap) {
	for _, e := range busy {
		if e.Start.After(rest.Start) {
			gaps = append(gaps, Gap{Start: rest.Start, End: e.Start})
		}
		rest.Start = later(rest.Start, e.End)
	}
	return append(gaps, rest)
}

// waking is the part of a gap on each day that is within waking hours. Some may be empty.
func (g Gap) waking() (parts []Gap) {
	for date := midnight(g.Start, 0); date.Before(g.End); date = midnight(date, 1) {
		part := Gap{Start: later(g.Start, atHour(date, 0, dayBegins)), End: atHour(date, 0, dayEnds)}
		if g.End.Before(part.End) {
			part.End = g.End
		}
		parts = append(parts, part)
	}
	return parts
}

const longestEvent = 366 * day

func lengthOf(seconds float64) (time.Duration, error) {
	if seconds < 0 || seconds > longestEvent.Seconds() {
		return 0, actions.Refuse(actions.Invalid, "A length of time must be between nothing and a year.")
	}
	return time.Duration(seconds) * time.Second, nil
}
