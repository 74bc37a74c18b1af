package timer

import (
	"encoding/json"
	"strings"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/schedule"
)

const (
	longest      = 30 * 24 * time.Hour
	mostTimers   = 100
	longestLabel = 100 // bytes
	ringAction   = "timer.ring"
)

// timer's JSON is a stored format.
type timer struct {
	ID      string    `json:"id"`
	Label   string    `json:"label,omitempty"`
	Seconds float64   `json:"seconds"` // the length it was set for
	Ends    time.Time `json:"ends"`
	Paused  time.Time `json:"paused,omitzero"` // since when

	rung bool // it is over, and only its ring is kept
}

const timers = audit.Table[timer]("timer")

func durationOf(seconds float64) time.Duration {
	return time.Duration(min(seconds, 2*longest.Seconds()) * float64(time.Second))
}

func (t timer) paused() bool { return !t.Paused.IsZero() }

func (t timer) left(now time.Time) time.Duration {
	if t.paused() {
		now = t.Paused
	}
	return max(0, t.Ends.Sub(now))
}

// runFor counts the timer down anew.
func (t timer) runFor(length time.Duration, now time.Time) timer {
	return timer{ID: t.ID, Label: t.Label, Seconds: length.Seconds(), Ends: now.Add(length)}
}

// Timer is a countdown at one moment, with its lengths in seconds.
type Timer struct {
	ID     string    `json:"id"`
	Label  string    `json:"label"`
	Length float64   `json:"length"`
	Left   float64   `json:"left"`
	Ends   time.Time `json:"ends"` // meaningless while paused
	Paused bool      `json:"paused"`
}

// List returns the timers, oldest first.
func List(state audit.State, now time.Time) []Timer { return shown(timers.All(state), now) }

func (t timer) at(now time.Time) Timer {
	return Timer{t.ID, t.Label, t.Seconds, t.left(now).Seconds(), t.Ends, t.paused()}
}

func shown(all []timer, now time.Time) []Timer {
	list := make([]Timer, len(all))
	for i, t := range all {
		list[i] = t.at(now)
	}
	return list
}

// nameOf tells a timer from the others: "tea timer", or "timer for 5 minutes".
func nameOf(label string, seconds float64) string {
	if label != "" {
		return label + " timer"
	}
	return "timer for " + phrase.SayDuration(durationOf(seconds))
}

func (t Timer) name() string { return nameOf(t.Label, t.Length) }

// shortName is "tea timer" or "timer".
func (t Timer) shortName() string { return strings.TrimSpace(t.Label + " timer") }

func (k keeper) labels() (labels []string) {
	for _, t := range timers.All(k.log) {
		labels = append(labels, t.Label)
	}
	return labels
}

func due(state audit.State) (waiting []schedule.Due) {
	for _, t := range timers.All(state) {
		if t.paused() {
			continue
		}
		waiting = append(waiting, schedule.Due{
			ID:     t.ID,
			At:     t.Ends,
			Action: ringAction,
			Title:  "Timer",
			Text:   "Time's up. Your " + nameOf(t.Label, t.Seconds) + " is done.",
			Thing:  t,
			Done:   func(tx *audit.Tx, _ time.Time) error { return timers.Delete(tx, t.ID) },
		})
	}
	return waiting
}

// rung lists the timers that have rung lately, oldest first: all, or only those that still ring.
func rung(state audit.State, now time.Time, ringingOnly bool) (found []timer) {
	for _, ring := range schedule.Rings(state, now) {
		t := timer{rung: true}
		wanted := ring.Action == ringAction && (ring.Ringing(now) || !ringingOnly)
		if wanted && json.Unmarshal(ring.Thing, &t) == nil {
			found = append(found, t)
		}
	}
	return found
}
