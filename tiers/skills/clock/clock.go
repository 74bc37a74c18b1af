// Package clock is the skill of time and date, here and elsewhere, and of counting days and years.
package clock

import (
	"embed"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

// New declares the clock.
func New() skill.Skill {
	spec := func(name, description string) actions.Spec {
		return actions.Spec{Name: name, Description: description, Risk: actions.Read}
	}
	return skill.Skill{
		Actions: []*actions.Action{
			actions.Define(spec("clock.time", "Tell the time, here or in another place."), tellTime),
			actions.Define(spec("clock.date", "Tell the date, of today or of another day."), tellDate),
			actions.Define(spec("clock.until", "Count the days until a date, since it, or between two."), countDays),
			actions.Define(spec("clock.difference", "Compare the time zones of two places."), compareZones),
			actions.Define(spec("clock.age", "Work out an age, from a date or a year of birth."), tellAge),
		},
		Grammar: understanding.Grammar{
			Data: data,
			Readers: map[string]understanding.Reader{
				"clock.time":       readTime,
				"clock.date":       readDate,
				"clock.until":      readUntil,
				"clock.difference": readDifference,
				"clock.age":        readAge,
			},
			Kinds: pattern.Kinds{
				"place":  func(text string) bool { return lookUp(text).zone != nil },
				"moment": isMoment,
			},
			Closed: []string{"clock.time", "clock.date"},
			Help: []understanding.Help{{
				Family: "clock",
				Topic:  "the time and date",
				Words:  []string{"clock", "time", "date"},
				Try: []string{
					"what time is it in Tokyo", "how many days until Christmas", "what is the date in three weeks",
				},
			}},
		},
	}
}

func isMoment(text string) bool {
	found := phrase.Moments(text, time.Now())
	return len(found) == 1 && phrase.Cut(text, found[0].Spans...) == ""
}

// instant is a time, given in one of two ways.
type instant struct {
	At   time.Time `json:"at,omitzero" jsonschema:"the time or day meant"`
	When string    `json:"when,omitempty" jsonschema:"the same in words, such as next Friday"`
}

func (i instant) given() bool { return !i.At.IsZero() || i.When != "" }

// value is the time given, or else now, in now's zone.
func (i instant) value(now time.Time) (time.Time, error) {
	switch {
	case !i.At.IsZero():
		return i.At.In(now.Location()), nil
	case i.When == "":
		return now, nil
	}
	found := phrase.Moments(i.When, now)
	switch {
	case len(found) != 1:
		return now, actions.Refuse(actions.Invalid, "That is not one date or time. Give it like May 3, or 5 PM.")
	case found[0].Time.IsZero():
		return now, actions.Refuse(actions.Invalid, "The calendar has no such day.")
	}
	return found[0].Time, nil
}

// Told is a time or a date, with its wording.
type Told struct {
	At    time.Time `json:"at"`
	Place string    `json:"place,omitempty"`
	Text  string    `json:"text"`
}

// Reply implements actions.Result.
func (t Told) Reply(time.Time) actions.Reply { return actions.Reply{Text: t.Text} }

func told(at time.Time, where place, text string) (*actions.Outcome[Told], error) {
	return actions.Answer(Told{At: at.In(where.zone).Truncate(time.Second), Place: where.name, Text: text}), nil
}
