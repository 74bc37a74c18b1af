// Package calendar is the skill of the person's events: those of their connected calendars, and
// those of the calendar that MAX keeps itself. Its agenda also has their reminders and alarms.
package calendar

import (
	"embed"
	"sync"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

// family is also the kind of its connections and of its Refs.
const family = "calendar"

// Config is what the calendar works with.
type Config struct {
	Log      *audit.Log
	Services *connections.Service
	// Elsewhere reads a question that no event fits, if something else can answer it. It may be nil.
	Elsewhere understanding.Reader
	// Now is the clock by which events are announced.
	Now func() time.Time
}

type diary struct {
	Config
	copies  *connections.View[*shelf]
	sending chan struct{} // held while changes go to a server

	mu   sync.Mutex
	last *book
	soon upcoming
}

// New declares the calendar, and registers its kind of connection.
func New(config Config) skill.Skill {
	d := &diary{Config: config, sending: make(chan struct{}, 1)}
	d.copies = connections.NewView(d.Services, family, shelve)
	d.Services.Register(d.kind())
	d.Log.HandleUndo(undoer, d.undo)
	d.Log.HandleUndoCheck(undoer, checkUndo)
	return skill.Skill{Actions: d.actions(), Grammar: d.grammar(), Due: d.due}
}

func (d *diary) actions() []*actions.Action {
	read := func(verb, description string) actions.Spec {
		return actions.Spec{Name: family + "." + verb, Description: description, Risk: actions.Read}
	}
	change := func(verb, description string) actions.Spec {
		return actions.Spec{Name: family + "." + verb, Description: description, Risk: actions.Change}
	}
	manage := read("manage", "Say what cannot be done with a calendar, such as inviting or sharing.")
	manage.PersonOnly = true
	return []*actions.Action{
		actions.Define(read("agenda", "List what is on for a day or a week: events, reminders and alarms."), d.agenda),
		actions.Define(read("find", "Find an event in the calendar, with its time, place and guests."), d.find),
		actions.Define(read("free", "Find free time in the calendar, or check whether a time is free."), d.free),
		actions.Define(change("add", "Put an event in the calendar."), d.add),
		actions.Define(change("change", "Change an event: its time, length, title or place."), d.change),
		actions.Define(change("cancel", "Take an event out of the calendar."), d.cancel),
		actions.Define(change("clear", "Clear the calendar, for a day or another period."), d.clear),
		actions.Define(manage, decline),
	}
}

func decline(actions.Context, actions.None) (*actions.Outcome[actions.Message], error) {
	const text = "I can add, move and cancel your own events, one at a time. For invitations, other people's " +
		"calendars, sharing and the rest, use your calendar app."
	return actions.Answer(actions.Message{Text: text}), nil
}

func (d *diary) grammar() understanding.Grammar {
	return understanding.Grammar{
		Data: data,
		Readers: map[string]understanding.Reader{
			"calendar.agenda": readAgenda,
			"calendar.free":   readFree,
			"calendar.add":    readAdd,
			"calendar.clear":  readClear,
			"calendar.find":   d.readFind,
			"calendar.change": d.readChange,
			"calendar.cancel": d.readCancel,
		},
		Recognizers: []understanding.Recognizer{d.recognize},
		Kinds:       pattern.Kinds{"period": isPeriod, "event_time": isEventTime, "occasion": isOccasion},
		Help: []understanding.Help{{
			Family: family,
			Topic:  "your calendar",
			Words:  []string{"calendar", "agenda", "schedule", "diary", "event", "appointment"},
			Try: []string{
				"what have I got tomorrow", "put lunch with Noor on Friday at noon", "am I free on Thursday afternoon",
			},
		}},
	}
}
