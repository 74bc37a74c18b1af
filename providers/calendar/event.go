package calendar

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
)

const mostRules = 4 // of one event

// ErrNoEvent is the error for an item that holds something else, such as a task.
var ErrNoEvent = errors.New("it holds no event")

// Details are what an event says of itself.
type Details struct {
	Title, Place, Notes string
	Guests              []string // each attendee's name, or else their address
	Free                bool     // it does not take up its time
}

// part is one VEVENT: an event, or what stands in for one of its occurrences.
type part struct {
	Details
	start     stamp
	length    length
	cancelled bool
	sequence  int
	index     int // among its calendar's children

	replaces time.Time // the key of the occurrence that it stands in for
	onward   bool      // it also changes all that follow
}

// Event is all that has one UID. An occurrence's key is its original start, as a civil time by the
// clock of the event's start.
type Event struct {
	main     *part // nil if the person was invited to single occurrences only
	replaced map[time.Time]*part
	onward   []*part // in order

	rules, exceptRules []*rule
	added              map[time.Time]length
	except, exceptDays map[time.Time]bool
}

// Parse reads the text of one event. A moved occurrence that cannot be read is passed over.
func Parse(text string) (*Event, error) {
	root, err := decode(text)
	if err != nil {
		return nil, err
	}
	return eventOf(root)
}

func eventOf(root *component) (*Event, error) {
	e, k, failure := &Event{}, clocksOf(root), ErrNoEvent
	var others []*part
	for i, c := range root.children {
		if c.name != "VEVENT" {
			continue
		}
		p, err := readPart(c, k)
		switch p.index = i; {
		case err != nil:
			failure = err
		case c.has("RECURRENCE-ID"):
			others = append(others, p)
		case e.main == nil || p.sequence > e.main.sequence:
			e.main = p
		}
	}
	if e.main != nil {
		if err := e.readRepeats(root.children[e.main.index], k); err != nil {
			return nil, err
		}
	}
	for _, p := range others {
		e.replace(p, root.children[p.index], k)
	}
	if e.main == nil && len(e.replaced) == 0 {
		return nil, failure
	}
	for _, p := range e.replaced {
		if p.onward {
			e.onward = append(e.onward, p)
		}
	}
	slices.SortFunc(e.onward, func(a, b *part) int { return a.replaces.Compare(b.replaces) })
	return e, nil
}

func readPart(c *component, k clocks) (p *part, err error) {
	p = &part{cancelled: c.get("STATUS").word() == "CANCELLED"}
	start := c.get("DTSTART")
	if start.name == "" {
		start = c.get("RECURRENCE-ID")
	}
	if p.start, err = k.read(start, start.value); err != nil {
		return p, err
	}
	if end, err := k.read(c.get("DTEND"), c.get("DTEND").value); err == nil {
		p.length = lengthBetween(p.start, end)
	} else {
		p.length, _ = readLength(c.get("DURATION").value) // without one, it takes no time
	}
	if p.length.roughly() < 0 { // its start and its end are the wrong way round
		p.start = p.start.at(p.start.civil.Add(p.length.roughly()))
		p.length = length{days: -p.length.days, exact: -p.length.exact}
	}
	if p.start.date {
		p.length = length{days: max(1, int((p.length.roughly()+day-1)/day))}
	}
	p.sequence, _ = strconv.Atoi(c.get("SEQUENCE").word())
	p.Title, p.Place, p.Notes = c.get("SUMMARY").text(), c.get("LOCATION").text(), c.get("DESCRIPTION").text()
	p.Free = c.get("TRANSP").word() == "TRANSPARENT" || p.start.date && !c.has("TRANSP")
	for _, guest := range c.all("ATTENDEE") {
		address := strings.TrimPrefix(strings.ToLower(guest.value), "mailto:")
		p.Guests = append(p.Guests, cmp.Or(guest.param("CN"), address))
	}
	return p, nil
}

func (e *Event) readRepeats(c *component, k clocks) (err error) {
	start := e.main.start
	if e.rules, err = readRules(c.all("RRULE"), start); err != nil {
		return err
	}
	if e.exceptRules, err = readRules(c.all("EXRULE"), start); err != nil {
		return err
	}
	// That is how some programs delete a series from its first occurrence on.
	endsFirst := len(e.rules) == 1 && !e.rules[0].last.IsZero() && e.rules[0].last.Before(dateOf(start.civil))
	if endsFirst && !c.has("RDATE") {
		e.main.cancelled = true
	}
	if c.has("RDATE") {
		e.added = map[time.Time]length{}
	}
	eachDate(c.all("RDATE"), k, func(s stamp, p property, end string) {
		lasts, isLength := readLength(end)
		if until, err := k.read(p, end); err == nil {
			lasts = lengthBetween(s, until)
		} else if !isLength {
			lasts = e.main.length
		}
		e.added[e.keyOf(s)] = lasts
	})
	if c.has("EXDATE") {
		e.except, e.exceptDays = map[time.Time]bool{}, map[time.Time]bool{}
	}
	eachDate(c.all("EXDATE"), k, func(s stamp, _ property, _ string) {
		if e.except[e.keyOf(s)] = true; s.date {
			e.exceptDays[s.civil] = true
		}
	})
	return nil
}

func readRules(all []property, start stamp) (rules []*rule, err error) {
	if len(all) > mostRules {
		return nil, errors.New("it has too many rules")
	}
	for _, p := range all {
		if p.word() == "" {
			continue
		}
		r, err := readRule(p.value, start)
		if err != nil {
			return nil, err
		}
		rules = append(rules, r)
	}
	return rules, nil
}

// eachDate visits the dates that can be read. end is what follows the slash of a period.
func eachDate(lists []property, k clocks, visit func(s stamp, p property, end string)) {
	for _, p := range lists {
		for value := range strings.SplitSeq(p.value, ",") {
			start, end, _ := strings.Cut(value, "/")
			if s, err := k.read(p, start); err == nil {
				visit(s, p, end)
			}
		}
	}
}

func (e *Event) keyOf(s stamp) time.Time {
	switch {
	case e.main == nil:
		return s.civil
	case s.date: // it stands for that day's occurrence
		return s.civil.Add(e.main.start.civil.Sub(dateOf(e.main.start.civil)))
	}
	return e.main.start.reads(s)
}

func (e *Event) replace(p *part, c *component, k clocks) {
	id := c.get("RECURRENCE-ID")
	original, err := k.read(id, id.value)
	if err != nil {
		return
	}
	p.replaces = e.keyOf(original)
	if e.main != nil && c.has("RRULE") && p.sequence < e.main.sequence && !e.isKey(p.replaces) {
		return // it is left over from an older version of the series
	}
	p.onward = e.main != nil && strings.EqualFold(id.param("RANGE"), "THISANDFUTURE")
	if e.replaced == nil {
		e.replaced = map[time.Time]*part{}
	}
	if rival := e.replaced[p.replaces]; rival == nil || p.sequence > rival.sequence {
		e.replaced[p.replaces] = p
	}
}

// Repeats reports whether the event is a series.
func (e *Event) Repeats() bool {
	return len(e.rules)+len(e.added) > 0 || e.main == nil && len(e.replaced) > 1
}

// Versions lists the details of the event and of each changed occurrence.
func (e *Event) Versions() (all []Details) {
	if e.main != nil {
		all = append(all, e.main.Details)
	}
	for _, p := range e.replaced {
		all = append(all, p.Details)
	}
	return all
}
