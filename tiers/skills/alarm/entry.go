package alarm

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/schedule"
)

// Entry is an alarm or a reminder that will ring. Its JSON is a stored format.
type Entry struct {
	ID     string         `json:"id"`
	Kind   string         `json:"kind"` // "alarm" or "reminder"
	Label  string         `json:"label,omitempty"`
	Link   string         `json:"link,omitempty"` // the word before a reminder's label: "to", "that", "about"
	At     time.Time      `json:"at"`             // its next ring
	Repeat *phrase.Repeat `json:"repeat,omitempty"`
	Zone   string         `json:"zone"`            // whose clocks a repeat follows; "Local" moves with the PC
	Dated  bool           `json:"dated,omitempty"` // the person chose the day, so a new time keeps it
}

const (
	entries = audit.Table[Entry]("alarm")

	mostEntries  = 500
	longestLabel = 500 // characters
)

// Pending lists the alarms and reminders, soonest first.
func Pending(state audit.State) []Entry {
	all := entries.All(state)
	slices.SortStableFunc(all, func(a, b Entry) int { return a.At.Compare(b.At) })
	return all
}

// When words its time as seen from now: "tomorrow at 7 AM", "every weekday at 7 AM".
func (e Entry) When(now time.Time) string {
	if e.Repeat != nil {
		return phrase.SayRepeat(*e.Repeat)
	}
	return phrase.SayMoment(e.At, now)
}

// Skips reports whether it passes over the next ring of its repeat.
func (e Entry) Skips(now time.Time) bool {
	next := e.after(now)
	return !next.IsZero() && next.Before(e.At)
}

func (e Entry) whenWithSkip(now time.Time) string {
	if e.Skips(now) {
		return e.When(now) + " (skipped until " + phrase.SayDay(e.At, now) + ")"
	}
	return e.When(now)
}

var (
	firstPerson  = regexp.MustCompile(`(?i)\b(?:i am|i was|i['’](?:m|ve|ll|d)|myself|my|mine|me|i)\b`)
	secondPerson = map[string]string{
		"i am": "you are", "i was": "you were", "i'm": "you're", "i've": "you've", "i'll": "you'll", "i'd": "you'd",
		"myself": "yourself", "my": "your", "mine": "yours", "me": "you", "i": "you",
	}
)

// subject is the label as MAX says it back: "to call your sister".
func (e Entry) subject() string {
	return strings.TrimSpace(e.Link + " " + firstPerson.ReplaceAllStringFunc(e.Label, func(s string) string {
		return cmp.Or(secondPerson[strings.ReplaceAll(strings.ToLower(s), "’", "'")], s)
	}))
}

// Name is "gym alarm", "reminder to call your sister" or "reminder: bins".
func (e Entry) Name() string {
	switch {
	case e.Label == "":
		return e.Kind
	case e.Link != "":
		return e.Kind + " " + e.subject()
	case e.Kind == alarm:
		return e.Label + " alarm"
	}
	return "reminder: " + e.subject()
}

func (e Entry) describe(now time.Time) string {
	if e.Label == "" || e.Link == "" && e.Kind == alarm {
		return e.Name() + " for " + e.whenWithSkip(now)
	}
	return e.Name() + ", " + e.whenWithSkip(now)
}

// brief describes it among others of its kind.
func (e Entry) brief(now time.Time) string {
	switch {
	case e.Label == "":
		return e.whenWithSkip(now)
	case e.Kind == reminder:
		return e.subject() + ", " + e.whenWithSkip(now)
	}
	return e.describe(now)
}

func (e Entry) ref() actions.Ref { return actions.Ref{Kind: e.Kind, ID: e.ID} }

func refs(all []Entry) (refs []actions.Ref) {
	for _, e := range all {
		refs = append(refs, e.ref())
	}
	return refs
}

func ids(all []Entry) (ids []string) {
	for _, e := range all {
		ids = append(ids, e.ID)
	}
	return ids
}

func (e Entry) zone() *time.Location {
	if zone, err := time.LoadLocation(e.Zone); err == nil {
		return zone
	}
	return time.Local
}

// after is the first ring of its repeat after t, or the zero time.
func (e Entry) after(t time.Time) time.Time {
	if e.Repeat != nil {
		if next, ok := e.Repeat.Next(t.In(e.zone())); ok {
			return next
		}
	}
	return time.Time{}
}

// FirstIn is its first ring in the period, if it has one.
func (e Entry) FirstIn(p Period) (time.Time, bool) {
	at := e.At
	if at.Before(p.From) {
		at = e.after(p.From.Add(-time.Second))
	}
	return at.In(p.From.Location()), !at.IsZero() && at.Before(p.Until)
}

// passTo stores the entry with its first ring after t, or removes it if there is none.
func (e Entry) passTo(tx *audit.Tx, t time.Time) error {
	if e.At = e.after(t); e.At.IsZero() {
		return entries.Delete(tx, e.ID)
	}
	return entries.Put(tx, e.ID, e)
}

func (e Entry) announcement() string {
	if e.Kind == reminder {
		return "This is your " + e.Name() + "."
	}
	return "This is your " + phrase.SayClock(e.At.In(e.zone())) + " " + e.Name() + "."
}

func due(state audit.State) (waiting []schedule.Due) {
	for _, e := range entries.All(state) {
		waiting = append(waiting, schedule.Due{
			ID:     e.ID,
			At:     e.At,
			Action: e.Kind + ".ring",
			Title:  phrase.Capital(e.Kind),
			Text:   e.announcement(),
			Thing:  e,
			Again:  e.after,
			// Rings missed in sleep are passed over, so it rings once.
			Done: e.passTo,
		})
	}
	return waiting
}
