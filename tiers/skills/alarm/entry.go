package alarm

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/skills/schedule"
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
	// rung holds, under lastRung, what rang last. Its At is when that was.
	rung     = audit.Table[Entry]("alarm_rung")
	lastRung = "last"

	mostEntries  = 500
	longestLabel = 500
	snoozeFor    = 10 * time.Minute
	snoozeWithin = time.Hour
	// For this long after a ring, "turn off the alarm" means that ring and not tomorrow's.
	dismissWithin = 5 * time.Minute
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

// name is "gym alarm" or "reminder to call your sister".
func (e Entry) name() string {
	if e.Link == "" && e.Kind == alarm {
		return strings.TrimSpace(e.Label + " alarm")
	}
	return strings.TrimSpace(e.Kind + " " + e.subject())
}

func (e Entry) describe(now time.Time) string {
	if e.Label == "" || e.Link == "" && e.Kind == alarm {
		return e.name() + " for " + e.When(now)
	}
	return e.name() + ", " + e.When(now)
}

func (e Entry) zone() *time.Location {
	if zone, err := time.LoadLocation(e.Zone); err == nil {
		return zone
	}
	return time.Local
}

// after is its first ring after t, or the zero time.
func (e Entry) after(t time.Time) time.Time {
	if e.Repeat != nil {
		if next, ok := e.Repeat.Next(t.In(e.zone())); ok {
			return next
		}
	}
	return time.Time{}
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
		return "This is your " + e.name() + "."
	}
	return "This is your " + phrase.SayClock(e.At.In(e.zone())) + " " + e.name() + "."
}

func due(state audit.State) (waiting []schedule.Due) {
	for _, e := range entries.All(state) {
		waiting = append(waiting, schedule.Due{ID: e.ID, At: e.At, Action: e.Kind + ".ring", Title: phrase.Capital(e.Kind), Text: e.announcement(), Again: e.after,
			Done: func(tx *audit.Tx) error {
				// Rings missed in sleep are passed over, so it rings once.
				now := slices.MaxFunc([]time.Time{tx.Now, e.At}, time.Time.Compare)
				rang := e
				rang.At = now
				return errors.Join(e.passTo(tx, now), rung.Put(tx, lastRung, rang))
			}})
	}
	return waiting
}

func justRang(state audit.State, now time.Time, within time.Duration) (Entry, bool) {
	e, ok := rung.Get(state, lastRung)
	return e, ok && now.Sub(e.At) <= within
}
