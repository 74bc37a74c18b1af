package calendar

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Why an event cannot be edited.
var (
	ErrNoOccurrence = errors.New("the event does not take place then")
	ErrIntricate    = errors.New("the series follows a pattern that cannot be changed in that way")
)

// Create writes a new event with o's title, place and times. rule is an RRULE's value, or empty.
// A series follows the clock of o.Start's location.
func Create(uid string, o Occurrence, rule string, now time.Time) string {
	c := &component{name: "VEVENT", properties: []property{{name: "UID", value: uid}}}
	root, form := newCalendar(c), utcStamp(o.Start)
	if rule != "" && !o.AllDay && !strings.HasSuffix(zoneID(o.Start), "UTC") {
		form = stamp{zone: o.Start.Location(), tzid: zoneID(o.Start)}
		root = newCalendar(defineZone(form.tzid, o.Start), c)
	}
	setTimes(c, form, o)
	setDetails(c, Details{}, o.Details)
	if rule != "" {
		c.add(property{name: "RRULE", value: withUntil(rule, formFor(form, o), 0)})
	}
	c.add(utcStamp(now).property("DTSTAMP"))
	return root.String()
}

// formFor keeps the form of a start, unless the event becomes or stops being an all-day one.
func formFor(form stamp, o Occurrence) stamp {
	switch {
	case o.AllDay:
		return stamp{date: true}
	case form.date:
		return utcStamp(o.Start)
	}
	return form
}

func setTimes(c *component, form stamp, o Occurrence) {
	form = formFor(form, o)
	c.remove("DURATION", "DTEND")
	c.set(form.of(o.Start).property("DTSTART"))
	if o.End.After(o.Start) {
		c.add(form.of(o.End).property("DTEND"))
	}
}

func setDetails(c *component, old, wanted Details) {
	if wanted.Title != old.Title {
		c.setText("SUMMARY", wanted.Title)
	}
	if wanted.Place != old.Place {
		c.setText("LOCATION", wanted.Place)
	}
}

// withUntil shifts a rule's UNTIL, and writes it in the form that the start's calls for.
func withUntil(rule string, start stamp, shift time.Duration) string {
	parts := strings.Split(rule, ";")
	for i, part := range parts {
		value, isUntil := strings.CutPrefix(strings.ToUpper(part), "UNTIL=")
		end, err := readStamp(value)
		if !isUntil || err != nil {
			continue
		}
		last := start.reads(end)
		if end.date && !start.date {
			last = end.civil.Add(day - time.Second)
		}
		start.utc = start.zone != nil
		parts[i] = "UNTIL=" + start.at(last.Add(shift)).property("").value
	}
	return strings.Join(parts, ";")
}

// editor holds an event with the lines that it was read from.
type editor struct {
	*Event
	root *component
	old  Occurrence
	key  time.Time
	now  time.Time
}

func edit(text, key string, now time.Time) (e editor, err error) {
	if e.root, err = decode(text); err != nil {
		return e, err
	}
	if e.Event, err = eventOf(e.root); err != nil {
		return e, err
	}
	old, found := e.Find(key, now.Location())
	if !found {
		return e, ErrNoOccurrence
	}
	e.old, e.now = old, now
	e.key, err = time.Parse(civilLayout, old.Key)
	return e, err
}

// touch returns a part's lines, marked as a newer version.
func (e editor) touch(p *part) *component {
	c := e.root.children[p.index]
	c.set(property{name: "SEQUENCE", value: strconv.Itoa(p.sequence + 1)})
	c.set(utcStamp(e.now).property("DTSTAMP"))
	c.set(utcStamp(e.now).property("LAST-MODIFIED"))
	return c
}

func (e editor) moves(to Occurrence) bool {
	return !to.Start.Equal(e.old.Start) || !to.End.Equal(e.old.End) || to.AllDay != e.old.AllDay
}

// Change gives the occurrence with to's key the title, place and times of to. now is in the
// reader's location.
func Change(text string, to Occurrence, now time.Time) (string, error) {
	e, err := edit(text, to.Key, now)
	if err != nil {
		return "", err
	}
	p := e.replaced[e.key]
	switch {
	case p != nil && p.onward:
		return "", ErrIntricate
	case p != nil:
	case e.Repeats():
		p = e.detach()
	default:
		p = e.main
	}
	c := e.touch(p)
	if e.moves(to) {
		setTimes(c, p.start, to)
	}
	setDetails(c, e.old.Details, to.Details)
	return e.root.String(), nil
}

// detach gives an occurrence a part of its own, with all the properties of the series.
func (e editor) detach() *part {
	p := *e.governing(e.key)
	c := *e.root.children[p.index]
	c.properties = slices.Clone(c.properties)
	c.remove("RRULE", "RDATE", "EXRULE", "EXDATE")
	c.set(e.main.start.at(e.key).property("RECURRENCE-ID"))
	setTimes(&c, p.start, e.old)
	p.index, e.root.children = len(e.root.children), append(e.root.children, &c)
	return &p
}

// ChangeAll changes the whole series as Change would one occurrence, whose new key it also returns.
// Occurrences that were left out stay out, and others that were moved stay where they are.
func ChangeAll(text string, to Occurrence, now time.Time) (changed, key string, err error) {
	e, err := edit(text, to.Key, now)
	if err != nil {
		return "", "", err
	}
	parts := slices.Collect(maps.Values(e.replaced))
	if e.main != nil {
		parts = append(parts, e.main)
	}
	for _, p := range parts {
		setDetails(e.touch(p), e.old.Details, to.Details)
	}
	if e.moves(to) {
		if e.key, err = e.moveAll(to); err != nil {
			return "", "", err
		}
	}
	return e.root.String(), e.key.Format(civilLayout), nil
}

func (e editor) moveAll(to Occurrence) (key time.Time, err error) {
	if e.main == nil || len(e.onward)+len(e.exceptRules)+len(e.added) > 0 || to.AllDay != e.main.start.date {
		return key, ErrIntricate
	}
	form, c := e.main.start, e.root.children[e.main.index]
	if key = form.of(to.Start).civil; to.Start.Equal(e.old.Start) {
		key = e.key // only the length changes
	}
	shift, lasts := key.Sub(e.key), lengthBetween(form.of(to.Start), form.of(to.End))
	for i, p := range c.properties {
		if p.name == "RRULE" {
			if c.properties[i].value, err = e.shifted(p.value, key); err != nil {
				return key, err
			}
		}
	}
	place := func(c *component, key time.Time) {
		start := form.at(key.Add(shift))
		local := e.now.Location()
		setTimes(c, form, Occurrence{Start: start.in(local), End: lasts.after(start, local), AllDay: form.date})
	}
	place(c, form.civil)
	c.remove("EXDATE")
	for _, left := range slices.SortedFunc(maps.Keys(e.except), time.Time.Compare) {
		c.add(form.at(left.Add(shift)).property("EXDATE"))
	}
	for original, p := range e.replaced {
		own := e.root.children[p.index]
		own.set(form.at(original.Add(shift)).property("RECURRENCE-ID"))
		if original.Equal(e.key) {
			setTimes(own, form, to)
		} else if e.shiftOf(p) == 0 {
			place(own, original)
		}
	}
	return key, nil
}

// shifted is a rule for the series whose occurrence now has another key. Only a rule that follows
// from its start can follow it to another day.
func (e editor) shifted(rule string, key time.Time) (string, error) {
	parts, otherDay := ruleParts(rule), !dateOf(key).Equal(dateOf(e.key))
	byStartsDay := parts["FREQ"] == "WEEKLY" && parts["BYDAY"] == weekdays[e.main.start.civil.Weekday()]
	var kept []string
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		ofTime := name == "BYHOUR" || name == "BYMINUTE" || name == "BYSECOND"
		switch {
		case name == "FREQ", name == "BYDAY" && otherDay && byStartsDay:
		case ofTime, otherDay && strings.HasPrefix(name, "BY"):
			return "", ErrIntricate
		default:
			kept = append(kept, name+"="+parts[name])
		}
	}
	first := e.main.start.civil.Add(key.Sub(e.key))
	byDate := parts["FREQ"] == "MONTHLY" || parts["FREQ"] == "YEARLY"
	if byDate && otherDay && first.Day() != key.Day() {
		return "", ErrIntricate
	}
	rule = strings.Join(append([]string{"FREQ=" + parts["FREQ"]}, kept...), ";")
	return withUntil(rule, e.main.start, key.Sub(e.key)), nil
}

// Cancel leaves one occurrence out. The result is empty if the event was nothing more.
func Cancel(text, key string, now time.Time) (string, error) {
	e, err := edit(text, key, now)
	if err != nil || !e.Repeats() {
		return "", err
	}
	if e.main != nil {
		e.touch(e.main).add(e.main.start.at(e.key).property("EXDATE"))
	}
	if p := e.replaced[e.key]; p != nil && !p.onward {
		e.root.children = slices.Delete(e.root.children, p.index, p.index+1)
	}
	return e.root.String(), nil
}
