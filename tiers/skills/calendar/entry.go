package calendar

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/skills/alarm"
)

const (
	eventKind   = "event"
	longestText = 120 // characters of a title or a place that are shown and said
)

// Entry is an event, a reminder or an alarm at one time. Its words may be a stranger's.
type Entry struct {
	Kind     string    `json:"kind" jsonschema:"event, reminder or alarm"`
	ID       string    `json:"id"`
	Title    string    `json:"title"`
	Start    time.Time `json:"start"`
	End      time.Time `json:"end" jsonschema:"for an all-day event, the midnight after its last day"`
	AllDay   bool      `json:"all_day"`
	Place    string    `json:"place"`
	Repeats  bool      `json:"repeats,omitempty"`
	Calendar string    `json:"calendar,omitempty" jsonschema:"absent for MAX's own"`
	ReadOnly bool      `json:"read_only,omitempty"`
	Waiting  bool      `json:"waiting,omitempty" jsonschema:"its last change has not reached the server"`

	rings *alarm.Entry
}

// clip makes any text one short line.
func clip(text string) string { return clipTo(text, longestText) }

func clipTo(text string, longest int) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	line := []rune(strings.Join(words, " "))
	if len(line) > longest {
		return string(line[:longest]) + "…"
	}
	return string(line)
}

func (e event) title() string { return cmp.Or(clip(e.Title), "an event with no title") }

func (e event) entry() Entry {
	return Entry{
		Kind:     eventKind,
		ID:       e.id(),
		Title:    e.title(),
		Start:    e.Start,
		End:      e.End,
		AllDay:   e.AllDay,
		Place:    clip(e.Place),
		Repeats:  e.of.event.Repeats(),
		Calendar: e.of.Calendar,
		ReadOnly: e.of.ReadOnly,
		Waiting:  e.of.waiting,
	}
}

func entriesOf(events []event) []Entry {
	entries := make([]Entry, len(events))
	for i, e := range events {
		entries[i] = e.entry()
	}
	return entries
}

func refsOf(entries ...Entry) (refs []actions.Ref) {
	for _, e := range entries {
		if e.Kind == eventKind {
			e.Kind = family
		}
		refs = append(refs, actions.Ref{Kind: e.Kind, ID: e.ID})
	}
	return refs
}

// Name is "Lunch with Noor, at the Anchor" or "reminder to call your sister".
func (e Entry) Name() string {
	switch {
	case e.rings != nil:
		return e.rings.Name()
	case e.Place == "" || strings.Contains(e.Place, "://"):
		return e.Title
	}
	return e.Title + ", at " + e.Place
}

// when is "tomorrow at 3 PM", "on Friday, all day" or "from Friday to Sunday".
func (e Entry) when(now time.Time) string {
	switch last := e.End.AddDate(0, 0, -1); {
	case !e.AllDay:
		return alarm.Day(e.Start, now).Name + " at " + phrase.SayClock(e.Start)
	case last.After(e.Start):
		return "from " + phrase.SayDay(e.Start, now) + " to " + phrase.SayDay(last, now)
	}
	return alarm.Day(e.Start, now).Name + ", all day"
}

// fully is when, with the end.
func (e Entry) fully(now time.Time) string {
	switch {
	case e.AllDay || !e.End.After(e.Start):
		return e.when(now)
	case e.End.Sub(e.Start) >= day:
		return "from " + phrase.SayMoment(e.Start, now) + " to " + phrase.SayMoment(e.End, now)
	}
	return alarm.Day(e.Start, now).Name + " " + fromTo(e.Start, e.End)
}

func fromTo(from, until time.Time) string {
	return "from " + phrase.SayClock(from) + " to " + phrase.SayClock(until)
}

const few = 3

func firstFew[T any](all []T) []T { return all[:min(len(all), few)] }

// some words the first few of many things, and counts the rest.
func some[T any](all []T, word func(T) string) string {
	var said []string
	for _, one := range firstFew(all) {
		said = append(said, word(one))
	}
	if len(all) > few {
		said = append(said, fmt.Sprintf("%d more", len(all)-few))
	}
	return phrase.Join(said)
}

func sentences(first string, rest ...string) string {
	all := append([]string{first}, rest...)
	return strings.Join(slices.DeleteFunc(all, func(s string) bool { return s == "" }), " ")
}

// caveats are the sentences that end an answer which may not be the whole truth. empty says that
// the answer has no event.
func (d *diary) caveats(c actions.Context, b *book, empty bool) (notes []string) {
	for _, n := range notices.All(d.Log) {
		notes = append(notes, n.Text)
	}
	if waiting := len(changes.All(d.Log)); waiting > 0 {
		notes = append(notes, "I have "+phrase.Count(waiting, "change")+" waiting to go to the server.")
	}
	if empty && b.broken > 0 {
		notes = append(notes, "There's "+phrase.Count(b.broken, "event")+" in your calendar that I can't read.")
	}
	if empty && len(b.items) == 0 && len(d.Services.Of(family)) == 0 {
		how := connections.HowToConnect(c.Actor, "calendar ADDRESS")
		notes = append(notes, "If you keep a calendar elsewhere, it isn't connected. "+how)
	}
	if stale := d.Services.Staleness(family, c.Now); stale != "" {
		notes = append(notes, stale)
	}
	return notes
}

// answer gives a result whose caveats have the notices. In a conversation, they have then been told.
func answer[R actions.Result](d *diary, c actions.Context, result R) *actions.Outcome[R] {
	told := notices.All(d.Log)
	if len(told) == 0 || c.Via != actions.Conversation {
		return actions.Answer(result)
	}
	return actions.Commit(result, func(tx *audit.Tx) (err error) {
		for _, n := range told {
			err = errors.Join(err, n.drop(tx))
		}
		return err
	})
}
