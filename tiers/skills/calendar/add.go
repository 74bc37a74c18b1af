package calendar

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	ical "max/providers/calendar"
	"max/tiers/actions"
	"max/tiers/skills/alarm"
)

const (
	mostOwnEvents = 10_000
	busyTitle     = "Busy"
)

type addArgs struct {
	Label   string    `json:"label" jsonschema:"the event's title"`
	At      time.Time `json:"at,omitzero" jsonschema:"its start"`
	When    string    `json:"when,omitempty" jsonschema:"or its time in words: Friday from 2 to 4, every Monday at 9"`
	Seconds float64   `json:"seconds,omitempty" jsonschema:"its length; an hour unless given"`
	AllDay  bool      `json:"all_day,omitempty"`
	Place   string    `json:"place,omitempty"`
}

// Saved is an event that has been added or changed.
type Saved struct {
	Label   string    `json:"label"`
	At      time.Time `json:"at"`
	Event   Entry     `json:"event"`
	Clashes []Entry   `json:"clashes,omitempty"`
	Delivery

	text string
}

// Reply implements actions.Result.
func (s Saved) Reply(time.Time) actions.Reply {
	text := s.text
	if len(s.Clashes) > 0 {
		each := func(e Entry) string {
			if e.AllDay {
				return e.Title
			}
			return e.Title + " at " + phrase.SayClock(e.Start)
		}
		text += " That clashes with " + some(s.Clashes, each) + "."
	}
	return actions.Reply{Text: sentences(text, s.Notes...), Refs: refsOf(s.Event)}
}

// saved is the result for an event as it will be.
func (b *book) saved(e event, text string) func(Delivery) Saved {
	var clashes []event
	if e.busy() {
		clashes = slices.DeleteFunc(b.between(e.Start, e.End), func(other event) bool {
			return !other.busy() || other.of.id == e.of.id
		})
	}
	result := Saved{Label: e.title(), At: e.Start, Event: e.entry(), text: text}
	result.Clashes = entriesOf(clashes[:min(len(clashes), mostListed)])
	return func(delivery Delivery) Saved {
		result.Delivery, result.Event.Waiting = delivery, delivery.Waiting
		return result
	}
}

var (
	ofEvening  = pattern.Must(`dinner|supper|drinks|party|concert|gig|film|movie|cinema|theatre|theater|pub|quiz`)
	ofWholeDay = pattern.Must(`birthday|anniversary|holiday|vacation|leave|day off|trip|out of (town|office)|deadline`)
	yearly     = pattern.Must(`birthday|anniversary`)
)

func (d *diary) add(c actions.Context, args addArgs) (*actions.Outcome[Saved], error) {
	if clip(args.Label) == "" {
		return nil, actions.Need("label", actions.Words, "What's the event?")
	}
	if err := checkText(args.Label, args.Place); err != nil {
		return nil, err
	}
	if args.When == "" && args.At.IsZero() { // the answer to "What's the event?" may have the time too
		if label, when := splitTiming(args.Label); label != "" {
			args.Label, args.When = label, when
		}
	}
	o, repeat, err := args.occurrence(c.Now)
	if err != nil {
		return nil, err
	}
	b, err := d.book(c)
	if err != nil {
		return nil, err
	}
	uid := strings.ToLower(rand.Text())
	made := d.newEvent(uid)
	if made.Connection == "" && len(b.items)-len(b.shelf.items) >= mostOwnEvents {
		return nil, actions.Refuse(actions.Invalid, "My own calendar is full. Cancel some events first.")
	}
	made.Title, made.After = o.Title, ical.Create(uid, o, repeat.Rule, c.Now)
	e, err := made.yields(o.Start.Format("20060102T150405"), c.Now)
	if err != nil {
		return nil, err
	}
	when := e.entry().when(c.Now)
	if !e.AllDay && e.End.Sub(e.Start) != usualLength {
		when = e.entry().fully(c.Now)
	}
	if repeat.Rule != "" {
		how := phrase.SayRepeat(repeat)
		if e.AllDay {
			how, _, _ = strings.Cut(how, " at ")
		}
		when = how + ", starting " + phrase.SayDay(e.Start, c.Now)
	}
	text := "Added to your calendar: " + e.entry().Name() + ", " + when + "."
	return carryOut(d, c, []edit{made}, "add "+o.Title, b.saved(e, text)), nil
}

// yields is one occurrence of the event that an edit leaves.
func (e edit) yields(key string, now time.Time) (event, error) {
	it := newItem(e.address, stored{Calendar: e.Calendar, Text: e.After}, "")
	if it.event != nil {
		if o, found := it.event.Find(key, now.Location()); found {
			return event{Occurrence: o, of: it}, nil
		}
	}
	return event{}, actions.Refuse(actions.Invalid, "I can't put that in a calendar.")
}

// newEvent places it in the first connected calendar that can be written to, or else in MAX's own.
func (d *diary) newEvent(uid string) edit {
	for _, c := range d.Services.Of(family) {
		if target := c.Options[targetOption]; target != "" {
			return edit{address: address{Connection: c.ID, Key: target + uid + ".ics"}, Calendar: c.Options[targetName]}
		}
	}
	return edit{address: address{Key: uid}}
}

func checkText(texts ...string) error {
	for _, text := range texts {
		if clip(text) != clipTo(text, len(text)) {
			return actions.Refuse(actions.Invalid, "A title or a place can have %d characters at most.", longestText)
		}
	}
	return nil
}

func (a addArgs) occurrence(now time.Time) (o ical.Occurrence, repeat phrase.Repeat, err error) {
	o.Title, o.Place, o.AllDay = phrase.Capital(clip(a.Label)), clip(a.Place), a.AllDay
	length, err := lengthOf(a.Seconds)
	if err != nil {
		return o, repeat, err
	}
	if o.Start = a.At.In(now.Location()).Truncate(time.Second); a.At.IsZero() {
		if repeat, err = a.readWhen(&o, now); err != nil {
			return o, repeat, err
		}
	}
	if o.End.IsZero() {
		o.End = o.Start.Add(cmp.Or(length, usualLength))
	}
	if o.AllDay {
		o.Start, o.End = midnight(o.Start, 0), midnight(o.End.Add(-time.Second), 1)
	}
	return o, repeat, checkTimes(o, now)
}

func checkTimes(o ical.Occurrence, now time.Time) error {
	if o.End.Before(o.Start) || o.End.Sub(o.Start) > longestEvent {
		return actions.Refuse(actions.Invalid, "An event must end after it starts, and within a year.")
	}
	return checkYear(o.Start, now)
}

// readWhen sets the times that the words give, or asks for what they lack.
func (a addArgs) readWhen(o *ical.Occurrence, now time.Time) (repeat phrase.Repeat, err error) {
	t, readable := readTiming(a.When, now)
	whole, _, named := alarm.PeriodIn(a.When, now)
	title := sentence(a.Label)
	wholeDays := o.AllDay || t.allDay || t.length >= day || title.Has(ofWholeDay) && !title.Has(ofEvening)
	several := named && t.end == nil && phrase.DaysBetween(whole.From, whole.Until) > 1
	switch {
	case several && (wholeDays || o.Title == busyTitle) && !title.Has(yearly):
		o.Start, o.End, o.AllDay = whole.From, whole.Until, true
		return repeat, nil
	case several:
		return repeat, actions.Need("when", actions.Moment, "Which day "+whole.Name+"?")
	case !readable || t.start == nil:
		if !readable {
			a.When = ""
		}
		question := actions.Question{Text: "When is it?", Takes: actions.Moment, Argument: "when"}
		question.Call = actions.NewCall("", a)
		return repeat, actions.Ask(question)
	}
	o.Start, o.End = t.bounds(title.Has(ofEvening))
	if r := daytime(*t.start, title.Has(ofEvening)).Repeat; r != nil {
		if repeat = *r; r.Period() > 0 {
			return repeat, actions.Refuse(actions.Invalid, "An event can repeat once a day at most. Try a reminder.")
		}
	}
	switch {
	case t.start.HasTime:
	case t.start.PartOfDay && named && o.Title == busyTitle:
		o.Start, o.End = later(whole.From, atHour(whole.From, 0, dayBegins)), whole.Until
	case !t.start.PartOfDay && (wholeDays || t.end != nil || o.Title == busyTitle):
		o.AllDay = true
	default:
		return repeat, actions.Need("when", actions.Moment, "What time "+alarm.Day(o.Start, now).Name+"?")
	}
	return repeat, nil
}
