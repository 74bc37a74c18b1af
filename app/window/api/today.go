package api

import (
	"time"

	"max/tiers/schedule"
	"max/tiers/skills/alarm"
	"max/tiers/skills/list"
	"max/tiers/skills/note"
	"max/tiers/skills/timer"
)

// Timers lists the timers, oldest first.
func (a *API) Timers() []timer.Timer { return timer.List(a.core.Log, time.Now()) }

// Alarm is an alarm or a reminder, with its time in words.
type Alarm struct {
	alarm.Entry
	When  string `json:"when"`
	Skips bool   `json:"skips"` // the next ring of its repeat
}

// Alarms lists the alarms and reminders, soonest first.
func (a *API) Alarms() (alarms []Alarm) {
	now := time.Now()
	for _, entry := range alarm.Pending(a.core.Log) {
		alarms = append(alarms, Alarm{entry, entry.When(now), entry.Skips(now)})
	}
	return alarms
}

// Lists returns the lists with their items.
func (a *API) Lists() []list.View { return list.All(a.core.Log) }

// Notes returns the notes.
func (a *API) Notes() []note.View { return note.All(a.core.Log) }

// UnansweredRings lists the ids of what has rung in the last hour, and was neither stopped nor snoozed.
func (a *API) UnansweredRings() (ids []string) {
	for _, ring := range schedule.Rings(a.core.Log, time.Now()) {
		if !ring.Silenced {
			ids = append(ids, ring.ID)
		}
	}
	return ids
}
