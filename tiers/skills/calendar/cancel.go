package calendar

import (
	"slices"
	"time"

	"max/internal/phrase"
	ical "max/providers/calendar"
	"max/tiers/actions"
)

const (
	clearedUnasked = 3 // more events than this need a yes
	mostCleared    = 200
)

type cancelArgs struct {
	Selection
	Scope string `json:"scope,omitempty" jsonschema:"for a series: one or all"`
}

// Cancelled is the events that were taken out of the calendar.
type Cancelled struct {
	Label  string    `json:"label,omitempty"`
	At     time.Time `json:"at,omitzero"`
	Events []Entry   `json:"events"`
	Series bool      `json:"series,omitempty" jsonschema:"all of the event's series went with it"`
	Delivery

	text string
}

// Reply implements actions.Result.
func (c Cancelled) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: sentences(c.text, c.Notes...)}
}

func (c Cancelled) with(delivery Delivery) Cancelled {
	c.Delivery = delivery
	return c
}

func (d *diary) cancel(c actions.Context, args cancelArgs) (*actions.Outcome[Cancelled], error) {
	_, e, err := d.pick(c, args.Selection)
	if err != nil {
		return nil, err
	}
	all, err := wholeSeries(e, args.Scope, c.Now)
	if err != nil {
		return nil, err
	}
	left, subject := "", "every "+e.title()
	if !all {
		subject = e.title() + " " + e.entry().when(c.Now)
		if left, err = ical.Cancel(e.of.Text, e.Key, c.Now); err != nil {
			return nil, err
		}
	}
	result := Cancelled{Label: e.title(), At: e.Start, Events: []Entry{e.entry()}, Series: all}
	result.text = "Cancelled " + subject + "."
	return carryOut(d, c, []edit{e.becomes(left)}, "cancel "+subject, result.with), nil
}

func (d *diary) clear(c actions.Context, args Stretch) (*actions.Outcome[Cancelled], error) {
	if args == (Stretch{}) {
		return nil, askDay()
	}
	p, err := args.period(c.Now)
	if err != nil {
		return nil, err
	}
	b, err := d.book(c)
	if err != nil {
		return nil, err
	}
	going, kept := b.clearing(p, c.Now)
	if len(going) > mostCleared {
		return nil, actions.Refuse(actions.Invalid, "That's more than %d events. Try a shorter period.", mostCleared)
	}
	result := Cancelled{Events: entriesOf(going)}
	if len(kept) > 0 {
		result.text = "I left " + some(kept, event.title) + ", which I can only read or which goes beyond that time."
	}
	if len(going) == 0 {
		result.text = sentences("There's nothing to clear "+p.Name+".", result.text)
		return actions.Answer(result.with(Delivery{Notes: d.caveats(c, b, len(kept) == 0)})), nil
	}
	edits, err := cancelling(going, c.Now)
	if err != nil {
		return nil, err
	}
	subject := phrase.Count(len(going), "event") + " " + p.Name + ": " + some(going, event.title)
	outcome := carryOut(d, c, edits, "cancel "+subject, func(delivery Delivery) Cancelled {
		done := result.with(delivery)
		if done.text = sentences("Cancelled "+subject+".", done.text); len(delivery.refused) > 0 {
			done.text = sentences("I cancelled only some of the events "+p.Name+".", result.text)
			done.Events = entriesOf(slices.DeleteFunc(slices.Clone(going), func(e event) bool {
				return slices.Contains(delivery.refused, e.of.address)
			}))
		}
		return done
	})
	if len(going) > clearedUnasked && !anyMailed(edits) {
		return outcome.Final("Shall I cancel " + subject + "?"), nil
	}
	return outcome, nil
}

// clearing leaves out what is over, unless the whole period is.
func (b *book) clearing(p period, now time.Time) (going, kept []event) {
	for _, e := range b.between(p.From, p.Until) {
		beyond := e.End.Sub(e.Start) >= day-time.Hour && (e.Start.Before(p.From) || e.End.After(p.Until))
		switch {
		case e.End.Before(now) && p.Until.After(now):
		case p.clock != nil && !e.Start.Equal(p.From):
		case e.of.ReadOnly || beyond:
			kept = append(kept, e)
		default:
			going = append(going, e)
		}
	}
	return going, kept
}

// cancelling makes one edit of all the occurrences of a series.
func cancelling(events []event, now time.Time) (edits []edit, err error) {
	for _, e := range events {
		i := slices.IndexFunc(edits, func(made edit) bool { return made.address == e.of.address })
		if i < 0 {
			i, edits = len(edits), append(edits, e.becomes(e.of.Text))
		}
		if edits[i].After, err = ical.Cancel(edits[i].After, e.Key, now); err != nil {
			return nil, err
		}
	}
	return edits, nil
}
