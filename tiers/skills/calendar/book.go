package calendar

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/audit"
	ical "max/providers/calendar"
	"max/tiers/connections"
)

// address says where an event is kept. MAX's own calendar has no connection.
type address struct {
	Connection string `json:"connection,omitempty"`
	Key        string `json:"key"` // a URL on a server, and else a UID
}

func (a address) id() string {
	sum := sha256.Sum256([]byte(a.Connection + " " + a.Key))
	return hex.EncodeToString(sum[:6])
}

// stored is an event in a connection's copy. Its JSON is a stored format.
type stored struct {
	Calendar string `json:"calendar,omitempty"`
	ReadOnly bool   `json:"read_only,omitempty"`
	ETag     string `json:"etag,omitempty"`
	Text     string `json:"ics"`
}

func (s stored) tag() string { return fmt.Sprintf("%s %t %s", s.ETag, s.ReadOnly, s.Calendar) }

func (s stored) item(key string) connections.Item {
	encoded, _ := json.Marshal(s) // plain data
	return connections.Item{Key: key, Tag: s.tag(), Data: encoded}
}

// ownEvent is an event of MAX's own calendar. Its JSON is a stored format.
type ownEvent struct {
	UID  string `json:"uid"`
	Text string `json:"ics"`
}

const (
	ownEvents = audit.Table[ownEvent]("calendar_event")
	// revisions has one record: the audit row that last changed an own event or a waiting change.
	revisions = audit.Table[int64]("calendar_revision")
)

func revision(state audit.State) int64 {
	seq, _ := revisions.Get(state, family)
	return seq
}

// item is an event, ready to be searched. It never changes.
type item struct {
	address
	stored
	id, tag string
	event   *ical.Event // nil if it is no event, or cannot be read
	broken  bool
	waiting bool
	words   []string // of all its versions
}

func newItem(at address, s stored, tag string) *item {
	event, err := ical.Parse(s.Text)
	it := &item{address: at, stored: s, id: at.id(), tag: tag, event: event}
	if err != nil {
		it.broken = !errors.Is(err, ical.ErrNoEvent)
		return it
	}
	for _, version := range event.Versions() {
		it.words = append(it.words, wordsOf(version)...)
	}
	return it
}

func (it *item) hasGuests() bool {
	return slices.ContainsFunc(it.event.Versions(), func(d ical.Details) bool { return len(d.Guests) > 0 })
}

// shelf is what the copies hold.
type shelf struct{ items map[address]*item }

func shelve(copied []connections.Item, before *shelf) *shelf {
	s, before := &shelf{items: make(map[address]*item, len(copied))}, cmp.Or(before, &shelf{})
	for _, c := range copied {
		at := address{Connection: c.Connection, Key: c.Key}
		if old := before.items[at]; old != nil && old.tag == c.Tag {
			s.items[at] = old
			continue
		}
		var one stored
		_ = json.Unmarshal(c.Data, &one) // without its text, it counts as unreadable
		s.items[at] = newItem(at, one, c.Tag)
	}
	return s
}

// book is the whole calendar at one moment: the copies with the changes that wait, and MAX's own events.
type book struct {
	shelf    *shelf
	revision int64
	items    map[string]*item // by id
	broken   int
	spans    []spanned // all the items, compact enough to be searched in full
}

type spanned struct {
	ical.Span
	item *item
}

func (d *diary) book(ctx context.Context) (*book, error) {
	seq := revision(d.Log)
	copies, err := d.copies.Get(ctx)
	if err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.last == nil || d.last.shelf != copies || d.last.revision != seq {
		d.last = bind(copies, ownEvents.All(d.Log), changes.All(d.Log), cmp.Or(d.last, &book{}))
		d.last.revision = seq
	}
	return d.last, nil
}

func bind(copies *shelf, own []ownEvent, waiting []change, before *book) *book {
	b := &book{shelf: copies, items: make(map[string]*item, len(copies.items)+len(own))}
	for _, it := range copies.items {
		b.items[it.id] = it
	}
	for _, e := range own {
		at := address{Key: e.UID}
		it := before.items[at.id()]
		if it == nil || it.Text != e.Text {
			it = newItem(at, stored{Text: e.Text}, "")
		}
		b.items[it.id] = it
	}
	for _, c := range waiting {
		if delete(b.items, c.id()); c.Text != "" {
			it := newItem(c.address, c.stored, "")
			it.waiting, b.items[it.id] = true, it
		}
	}
	for id, it := range b.items {
		if it.broken {
			b.broken++
		}
		if it.event == nil {
			delete(b.items, id)
		} else {
			b.spans = append(b.spans, spanned{Span: it.event.Span(), item: it})
		}
	}
	return b
}

// event is one occurrence of an item.
type event struct {
	ical.Occurrence
	of *item
}

func (e event) id() string {
	if e.of.event.Repeats() {
		return e.of.id + "-" + e.Key
	}
	return e.of.id
}

func byStart(a, b event) int {
	if order := a.Start.Compare(b.Start); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.id(), b.id()))
}

// mostGathered bounds the memory that a calendar full of very frequent events can take.
const mostGathered = 100_000

// between lists the events that overlap a range, by their start.
func (b *book) between(from, until time.Time) (events []event) {
	for _, s := range b.spans {
		it := s.item
		if !s.Meets(from, until) || len(events) >= mostGathered && it.event.Repeats() {
			continue
		}
		for _, o := range it.event.Between(from, until) {
			events = append(events, event{Occurrence: o, of: it})
		}
	}
	slices.SortFunc(events, byStart)
	return events
}

// first gives the earliest events that fit in a range, one of each series and at most so many.
// Each must also have the words.
func (b *book) first(from, until time.Time, most int, words []string, fits func(event) bool) (events []event) {
	for _, s := range b.spans {
		it := s.item
		if !s.Meets(from, until) || !hasAll(it.words, words) {
			continue
		}
		o, found := it.event.First(from, until, func(o ical.Occurrence) bool {
			return fits(event{Occurrence: o, of: it}) && (words == nil || hasAll(wordsOf(o.Details), words))
		})
		if !found {
			continue
		}
		events = append(events, event{Occurrence: o, of: it})
		if slices.SortFunc(events, byStart); len(events) >= most {
			events = events[:most]
			if last := events[most-1].Start; last.After(from) {
				until = last.Add(time.Second) // nothing later can be among them
			}
		}
	}
	return events
}

func (b *book) get(id string, local *time.Location) (event, bool) {
	itemID, key, _ := strings.Cut(id, "-")
	it := b.items[itemID]
	if it == nil {
		return event{}, false
	}
	o, found := it.event.Find(key, local)
	return event{Occurrence: o, of: it}, found
}
