package calendar

import (
	"cmp"
	"errors"
	"math"
	"time"

	"max/internal/phrase"
	ical "max/providers/calendar"
	"max/tiers/actions"
)

type changeArgs struct {
	Selection
	Scope   string    `json:"scope,omitempty" jsonschema:"for a series: one or all"`
	At      time.Time `json:"at,omitzero" jsonschema:"the new start"`
	To      string    `json:"to,omitempty" jsonschema:"or the new day or time in words; what they leave out stays"`
	Shift   float64   `json:"shift,omitempty" jsonschema:"or seconds to move it by; below zero is earlier"`
	Seconds float64   `json:"seconds,omitempty" jsonschema:"the new length"`
	Longer  float64   `json:"longer,omitempty" jsonschema:"or seconds to add to its length; below zero is shorter"`
	Title   string    `json:"title,omitempty" jsonschema:"the new title"`
	Place   string    `json:"place,omitempty" jsonschema:"the new place"`
}

func (d *diary) change(c actions.Context, args changeArgs) (*actions.Outcome[Saved], error) {
	b, old, err := d.pick(c, args.Selection)
	if err != nil {
		return nil, err
	}
	to, err := args.applyTo(old, c.Now)
	if err != nil {
		return nil, err
	}
	all, err := wholeSeries(old, args.Scope, c.Now)
	if err != nil {
		return nil, err
	}
	var text string
	key, subject := old.Key, old.title()
	if all {
		subject = "every " + subject
		text, key, err = ical.ChangeAll(old.of.Text, to, c.Now)
	} else {
		text, err = ical.Change(old.of.Text, to, c.Now)
	}
	if errors.Is(err, ical.ErrIntricate) {
		return nil, actions.Refuse(actions.Invalid, "I can't change that series in that way. Use your calendar app.")
	}
	if err != nil {
		return nil, err
	}
	made := old.becomes(text)
	e, err := made.yields(key, c.Now)
	if err != nil {
		return nil, err
	}
	now := describeChange(old, e, c.Now)
	if all && !e.Start.Equal(old.Start) {
		now = "moved, with this one " + now
	}
	deed := "change " + subject + " " + old.entry().when(c.Now) + ", so that it is " + now
	return carryOut(d, c, []edit{made}, deed, b.saved(e, phrase.Capital(subject)+" is now "+now+".")), nil
}

// describeChange words what is new, to follow "it is".
func describeChange(old, e event, now time.Time) string {
	var parts []string
	if e.Title != old.Title {
		parts = append(parts, "called "+e.title())
	}
	if e.Place != old.Place {
		parts = append(parts, "at "+clip(e.Place))
	}
	if e.End.Sub(e.Start) != old.End.Sub(old.Start) {
		parts = append(parts, e.entry().fully(now))
	} else if !e.Start.Equal(old.Start) || len(parts) == 0 {
		parts = append(parts, e.entry().when(now))
	}
	return phrase.Join(parts)
}

func (a changeArgs) applyTo(old event, now time.Time) (ical.Occurrence, error) {
	o := old.Occurrence
	length, err := lengthOf(a.Seconds)
	_, tooFar := lengthOf(max(math.Abs(a.Shift), math.Abs(a.Longer)))
	if err := cmp.Or(err, tooFar, checkText(a.Title, a.Place)); err != nil {
		return o, err
	}
	o.Title, o.Place = cmp.Or(phrase.Capital(clip(a.Title)), o.Title), cmp.Or(clip(a.Place), o.Place)
	switch shift := time.Duration(a.Shift) * time.Second; {
	case !a.At.IsZero():
		o = startingAt(o, a.At.In(now.Location()).Truncate(time.Second))
	case a.To != "":
		t, readable := readTiming(a.To, now)
		if !readable || t.start != nil && t.start.Repeat != nil {
			return o, a.askTime(old)
		}
		o = retimed(o, t)
	case shift%day != 0:
		o = startingAt(o, o.Start.Add(shift))
	case shift != 0:
		o = onDay(o, midnight(o.Start, int(shift/day)))
	case a.Seconds == 0 && a.Longer == 0 && a.Title == "" && a.Place == "":
		return o, a.askTime(old)
	}
	if length > 0 {
		o.End = o.Start.Add(length)
	}
	if o.End = o.End.Add(time.Duration(a.Longer) * time.Second); o.AllDay {
		o.End = midnight(o.End.Add(-2*time.Hour), 1) // a day may have 23 hours
	}
	same := o.Start.Equal(old.Start) && o.End.Equal(old.End) && o.Title == old.Title && o.Place == old.Place
	if same {
		e := old.entry()
		return o, actions.Refuse(actions.Invalid, "That's how it is already: %s, %s.", e.Name(), e.when(now))
	}
	return o, checkTimes(o, now)
}

func (a changeArgs) askTime(e event) error {
	a.ID, a.To = e.id(), ""
	return actions.Ask(actions.Question{
		Text:     "When should " + e.title() + " be?",
		Takes:    actions.Moment,
		Argument: "to",
		Call:     actions.NewCall("", a),
	})
}

func startingAt(o ical.Occurrence, start time.Time) ical.Occurrence {
	length := o.End.Sub(o.Start)
	if o.AllDay {
		length = usualLength
	}
	o.Start, o.End, o.AllDay = start, start.Add(length), false
	return o
}

func onDay(o ical.Occurrence, date time.Time) ical.Occurrence {
	if !o.AllDay {
		return startingAt(o, withClock(date, o.Start))
	}
	o.Start, o.End = midnight(date, 0), midnight(date, phrase.DaysBetween(o.Start, o.End))
	return o
}

// retimed keeps the day, the time of day and the length, as far as the words leave them out.
func retimed(o ical.Occurrence, t timing) ical.Occurrence {
	switch m := t.start; {
	case m == nil:
	case m.Relative:
		o = startingAt(o, m.Time.Truncate(time.Minute))
	case m.HasTime || m.PartOfDay:
		o = startingAt(o, newStart(o, *m))
	default:
		o = onDay(o, m.Time)
	}
	switch {
	case t.allDay:
		o.Start, o.End, o.AllDay = midnight(o.Start, 0), midnight(o.Start, 1), true
	case t.end != nil && t.end.HasTime:
		o.End = clockAfter(o.Start, *t.end)
	case t.end != nil:
		o.Start, o.End, o.AllDay = midnight(o.Start, 0), midnight(t.end.Time, 1), true
	case t.length > 0:
		o.End = o.Start.Add(t.length)
	}
	return o
}

// newStart takes an open hour to be in the half of the day that is nearer the old start.
func newStart(o ical.Occurrence, m phrase.Moment) time.Time {
	date := o.Start
	if m.HasDate {
		date = m.Time
	}
	old := o.Start
	if o.AllDay {
		old = atHour(old, 0, 13)
	}
	am, pm := withClock(old, m.Assume(false).Time), withClock(old, m.Assume(true).Time)
	if am.Hour() < earliest && old.Hour() >= earliest || pm.Sub(old).Abs() < am.Sub(old).Abs() {
		return withClock(date, pm)
	}
	return withClock(date, am)
}
