// Package timer is the skill of countdowns: several at once, with or without names.
package timer

import (
	"embed"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skills/schedule"
)

//go:embed *.txt
var data embed.FS

// Skill declares the timers.
var Skill = router.Skill{
	Data: data,
	Verbs: map[string]router.Verb{
		"timer.set":        verb("set"),
		"timer.status":     verb("status"),
		"timer.pause":      verb("pause"),
		"timer.resume":     verb("resume"),
		"timer.add":        verb("add"),
		"timer.subtract":   verb("subtract"),
		"timer.change":     verb("change"),
		"timer.restart":    verb("restart"),
		"timer.rename":     verb("rename"),
		"timer.cancel":     verb("cancel"),
		"timer.cancel_all": verb("cancel_all"),
	},
	Deeds:  map[string]string{"timer.add": "add that to the timer", "timer.subtract": "take that off the timer"},
	Answer: answer,
	Help: []router.Help{{Family: "timer", Topic: "timers",
		Try: []string{"set a tea timer for four minutes", "how long is left", "add two minutes to the timer"}}},
	Names: names,
	Due:   due,
}

const (
	longest    = 30 * 24 * time.Hour
	mostTimers = 100
)

type timer struct {
	ID      string    `json:"id"`
	Label   string    `json:"label,omitempty"`
	Seconds float64   `json:"seconds"` // the length it was set for
	Ends    time.Time `json:"ends"`
	Paused  time.Time `json:"paused,omitzero"` // since when
}

const timers = audit.Table[timer]("timer")

func (t timer) length() time.Duration { return time.Duration(t.Seconds * float64(time.Second)) }

func (t timer) paused() bool { return !t.Paused.IsZero() }

func (t timer) left(now time.Time) time.Duration {
	if t.paused() {
		now = t.Paused
	}
	return max(0, t.Ends.Sub(now))
}

func (t timer) name() string { return nameOf(t.Label, t.length()) }

// nameOf tells a timer from the others: "tea timer", or "timer for 5 minutes".
func nameOf(label string, length time.Duration) string {
	if label != "" {
		return label + " timer"
	}
	return "timer for " + phrase.SayDuration(length)
}

func names(state audit.State) (labels []string) {
	for _, t := range timers.All(state) {
		labels = append(labels, t.Label)
	}
	return labels
}

func due(state audit.State) (waiting []schedule.Due) {
	for _, t := range timers.All(state) {
		if !t.paused() {
			waiting = append(waiting, schedule.Due{ID: t.ID, At: t.Ends, Action: "timer.ring", Title: "Timer",
				Text: "Time's up. Your " + t.name() + " is done.",
				Done: func(tx *audit.Tx) error { return timers.Delete(tx, t.ID) }})
		}
	}
	return waiting
}
