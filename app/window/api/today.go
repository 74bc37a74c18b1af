package api

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/skills/alarm"
	"max/tiers/skills/list"
	"max/tiers/skills/note"
	"max/tiers/skills/timer"
)

// Timer is a countdown. Left holds while it is paused, and Ends while it runs.
type Timer struct {
	ID     string    `json:"id"`
	Label  string    `json:"label"`
	Length float64   `json:"length"`
	Left   float64   `json:"left"`
	Ends   time.Time `json:"ends"`
	Paused bool      `json:"paused"`
}

// Timers lists the timers, oldest first, with lengths in seconds.
func (a *API) Timers() (timers []Timer) {
	for _, t := range timer.List(a.core.Log, time.Now()) {
		timers = append(timers, Timer{t.ID, t.Label, t.Length.Seconds(), t.Left.Seconds(), t.Ends, t.Paused})
	}
	return timers
}

// EditTimer applies one of timer.Edit's verbs. The amount is in words; a bare number is minutes.
func (a *API) EditTimer(verb, id, label, amount string) error {
	edit := timer.Edit{Verb: verb, ID: id, Label: label}
	if amount = strings.TrimSpace(amount); amount != "" {
		if _, err := strconv.ParseFloat(amount, 64); err == nil {
			amount += " minutes"
		}
		found := phrase.Durations(amount)
		if len(found) != 1 {
			return errors.New("that is not one length of time; write it like 10 minutes, or 1 hour 30 minutes")
		}
		edit.Amount = found[0].Value
	}
	return timer.Apply(a.core.Log, audit.Window, edit)
}

// Alarm is an alarm or a reminder, with its time in words.
type Alarm struct {
	alarm.Entry
	When string `json:"when"`
}

// Alarms lists the alarms and reminders, soonest first.
func (a *API) Alarms() (alarms []Alarm) {
	for _, entry := range alarm.Pending(a.core.Log) {
		alarms = append(alarms, Alarm{entry, entry.When(time.Now())})
	}
	return alarms
}

// SaveAlarm changes an alarm or a reminder, or with no id adds one. Its time is in words.
func (a *API) SaveAlarm(id, kind, label, when string) error {
	return alarm.Save(a.core.Log, audit.Window, id, kind, label, when)
}

// CancelAlarm removes an alarm or a reminder.
func (a *API) CancelAlarm(id string) error { return alarm.Cancel(a.core.Log, audit.Window, id) }

// Lists returns the lists with their items.
func (a *API) Lists() []list.View { return list.All(a.core.Log) }

// EditList applies one of list.Edit's verbs.
func (a *API) EditList(verb, name, id, text string) error {
	return list.Apply(a.core.Log, audit.Window, list.Edit{Verb: verb, List: name, ID: id, Text: text})
}

// Notes returns the notes.
func (a *API) Notes() []note.View { return note.All(a.core.Log) }

// EditNote applies one of note.Edit's verbs.
func (a *API) EditNote(verb, id, text string) error {
	return note.Apply(a.core.Log, audit.Window, note.Edit{Verb: verb, ID: id, Text: text})
}
