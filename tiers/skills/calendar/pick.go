package calendar

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"max/internal/pattern"
	"max/internal/phrase"
	ical "max/providers/calendar"
	"max/tiers/actions"
)

const mostChoices = 5

// Selection is the arguments that pick out an event.
type Selection struct {
	ID    string   `json:"id,omitempty" jsonschema:"the event's id, from the agenda or a search"`
	Label string   `json:"label,omitempty" jsonschema:"words of its title, its place or a guest's name"`
	Which string   `json:"which,omitempty" jsonschema:"its day or time in words, such as Friday or tomorrow at 3"`
	Next  bool     `json:"next,omitempty" jsonschema:"of those that fit, take the first that has not begun"`
	Among []string `json:"among,omitempty" jsonschema:"ids of events to prefer, such as those just spoken of"`
}

var (
	// Words that tell no event from another.
	hollow = strings.Fields(`the a an my our your this that these those it them one with for to at on in of from and
		event entry calendar diary schedule next upcoming all every whole serie s thing plan scheduled`)
	// Words that people add to an event's name, though its title may lack them.
	generic = strings.Fields(`meeting appointment session date visit booking`)
)

// split gives words in lower case, without accents and in the singular.
func split(text string) []string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		text = pattern.Folded(text)
	}
	parts := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(strings.ToLower(text), parts)
	for i, word := range words {
		if len(word) > 3 && !slices.Contains(hollow, word) {
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}

func wordsOf(d ical.Details) []string {
	return split(clip(d.Title) + " " + clip(d.Place) + " " + strings.Join(d.Guests, " "))
}

func except(words, these []string) (kept []string) {
	for _, word := range words {
		if !slices.Contains(these, word) {
			kept = append(kept, word)
		}
	}
	return kept
}

func telling(label string) []string { return except(split(clip(label)), hollow) }

func hasAll(words, wanted []string) bool {
	for _, word := range wanted {
		if !slices.Contains(words, word) {
			return false
		}
	}
	return true
}

// search is a selection, with its words read.
type search struct {
	Selection
	from, until time.Time
	period      *period
	now         time.Time
}

func (s Selection) search(now time.Time) (search, error) {
	q := search{Selection: s, from: now, until: now.AddDate(searchYears, 0, 0), now: now}
	if s.Which == "" {
		return q, nil
	}
	p, ok := readPeriod(s.Which, now)
	if !ok {
		return q, actions.Refuse(actions.NotFound, "I can't tell which day “%s” is.", clip(s.Which))
	}
	q.period, q.from, q.until = &p, p.From, p.Until
	if p.clock != nil && p.clock.HasDate {
		q.from, q.until = midnight(p.From, 0), midnight(p.From, 1)
	} else if p.clock != nil { // "my three o'clock" is today's or tomorrow's
		q.from, q.until = now, midnight(now, 2)
	}
	return q, checkYear(q.from, now)
}

func (q search) atClock(e event) bool {
	if q.period == nil || q.period.clock == nil {
		return true
	}
	shows := func(pm bool) bool { return phrase.SayClock(q.period.clock.Assume(pm).Time) == phrase.SayClock(e.Start) }
	return !e.AllDay && (shows(false) || shows(true))
}

func (q search) fits(e event) bool {
	return q.atClock(e) && (!q.Next || !e.Start.Before(q.now) && !e.AllDay)
}

// matches gives the first occurrence of each event that fits. sure says that something more than
// "the meeting" has picked them.
func (b *book) matches(q search) (events []event, sure bool) {
	if q.ID != "" {
		if e, found := b.get(q.ID, q.now.Location()); found {
			events = append(events, e)
		}
		return events, true
	}
	strict := telling(q.Label)
	loose := except(strict, generic)
	if q.Next && loose == nil {
		strict = nil // "my next appointment" need not be called one
	}
	for _, words := range [][]string{strict, loose} {
		if events = b.preferred(q, words); len(events) > 0 {
			return events, true
		}
		if events = b.first(q.from, q.until, mostChoices+1, words, q.fits); len(events) == 0 {
			continue
		}
		if q.Next {
			events = events[:1]
		}
		named := words != nil || q.Next || q.period != nil && q.period.clock != nil
		return events, named
	}
	return nil, false
}

func (b *book) preferred(q search, words []string) (events []event) {
	if q.Next {
		return nil
	}
	for _, id := range q.Among[:min(len(q.Among), mostSaid)] {
		e, found := b.get(id, q.now.Location())
		then := q.period == nil || q.period.clock != nil && !q.period.clock.HasDate || e.Overlaps(q.from, q.until)
		if found && then && q.atClock(e) && hasAll(wordsOf(e.Details), words) {
			events = append(events, e)
		}
	}
	return events
}

// missing says that nothing fits.
func (q search) missing() string {
	text := "I can't find any event"
	if q.ID != "" {
		return "That event is no longer in your calendar."
	}
	if except(telling(q.Label), generic) != nil {
		text = "I can't find “" + clip(q.Label) + "”"
	}
	if q.period == nil {
		return text + " coming up in your calendar."
	}
	return text + " in your calendar " + q.period.Name + "."
}

// pick finds the one event that may be changed, or asks which.
func (d *diary) pick(c actions.Context, s Selection) (*book, event, error) {
	q, err := s.search(c.Now)
	if err != nil {
		return nil, event{}, err
	}
	b, err := d.book(c)
	if err != nil {
		return nil, event{}, err
	}
	events, sure := b.matches(q)
	switch {
	case len(events) == 0:
		text := sentences(q.missing(), d.Services.Staleness(family, c.Now))
		return nil, event{}, actions.Refuse(actions.NotFound, "%s", text)
	case len(events) > 1 || !sure:
		return nil, event{}, askWhich(events, c.Now)
	case events[0].of.ReadOnly:
		const text = "%s is in the calendar %s, which I can only read."
		return nil, event{}, actions.Refuse(actions.NotAllowed, text, events[0].title(), events[0].of.Calendar)
	}
	return b, events[0], nil
}

func askWhich(events []event, now time.Time) error {
	q := actions.Question{Takes: actions.OneOf, Argument: "id"}
	var names []string
	for _, e := range events[:min(len(events), mostChoices)] {
		name := e.title() + " " + e.entry().when(now)
		names = append(names, name)
		q.Choices = append(q.Choices, actions.Choice{ID: e.id(), Name: name, Words: e.Start.Format("Monday January")})
	}
	if q.Text = "Which one: " + strings.Join(names, ", or ") + "?"; len(names) == 1 {
		q.Text = "Do you mean " + names[0] + "?"
	}
	return actions.Ask(q)
}

// The scopes of a change to a series.
const (
	thisOne = "one"
	allOf   = "all"
)

// wholeSeries asks, if the event repeats and no scope is given.
func wholeSeries(e event, scope string, now time.Time) (bool, error) {
	switch {
	case scope != "" && scope != thisOne && scope != allOf:
		return false, actions.Refuse(actions.Invalid, "The scope must be one or all.")
	case scope != "" || !e.of.event.Repeats():
		return scope == allOf && e.of.event.Repeats(), nil
	}
	return false, actions.Ask(actions.Question{
		Text:     e.title() + " " + e.entry().when(now) + " is part of a series. This one or all?",
		Takes:    actions.OneOf,
		Argument: "scope",
		Choices: []actions.Choice{
			{ID: thisOne, Name: "just this one", Words: "only once time single occurrence " + e.Start.Format("Monday")},
			{ID: allOf, Name: "all of them", Words: "every whole entire series lot everything"},
		},
	})
}
