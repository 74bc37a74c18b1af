// Package calendar is the skill of saying what the person has on a day, from their reminders and alarms.
package calendar

import (
	"embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/alarm"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

type diary struct{ log *audit.Log }

// New declares the agenda.
func New(log *audit.Log) skill.Skill {
	spec := actions.Spec{
		Name:        "calendar.agenda",
		Description: "List what is on for a day or a week, from the reminders and alarms.",
		Risk:        actions.Read,
	}
	return skill.Skill{
		Actions: []*actions.Action{actions.Define(spec, diary{log}.agenda)},
		Grammar: understanding.Grammar{
			Data:    data,
			Readers: map[string]understanding.Reader{spec.Name: read},
			Kinds:   pattern.Kinds{"period": isPeriod},
			Help: []understanding.Help{{
				Family: "calendar",
				Topic:  "what's on your day",
				Words:  []string{"calendar", "agenda", "schedule", "diary"},
				Try:    []string{"what have I got tomorrow", "what's on this week"},
			}},
		},
	}
}

type agendaArgs struct {
	At   time.Time `json:"at,omitzero" jsonschema:"any time of the day meant; today unless given"`
	When string    `json:"when,omitempty" jsonschema:"a day or a week in words, such as tomorrow or next week"`
}

// Agenda is what is still to ring in a period, soonest first.
type Agenda struct {
	At     time.Time `json:"at"`
	Until  time.Time `json:"until"`
	Events []Event   `json:"events"`

	name string
}

// Event is an alarm or a reminder, with its first ring in the period.
type Event struct {
	Entry alarm.Entry `json:"entry"`
	At    time.Time   `json:"at"`
}

const mostSaid = 8 // events read out in one reply

// Reply implements actions.Result.
func (a Agenda) Reply(now time.Time) (reply actions.Reply) {
	if len(a.Events) == 0 {
		return actions.Reply{Text: "You have no reminders or alarms " + a.name + "."}
	}
	said := []string{"You have " + phrase.Count(len(a.Events), "thing") + " " + a.name + "."}
	for _, event := range a.Events[:min(len(a.Events), mostSaid)] {
		said = append(said, phrase.Capital(a.timeOf(event, now))+", "+event.Entry.Name()+".")
		reply.Refs = append(reply.Refs, actions.Ref{Kind: event.Entry.Kind, ID: event.Entry.ID})
	}
	if more := len(a.Events) - mostSaid; more > 0 {
		said = append(said, fmt.Sprintf("And %d more.", more))
	}
	reply.Text = strings.Join(said, " ")
	return reply
}

func (a Agenda) timeOf(event Event, now time.Time) string {
	repeat, severalDays := event.Entry.Repeat, phrase.DaysBetween(a.At, a.Until) > 1
	switch {
	case repeat != nil && (severalDays || repeat.Period() > 0):
		return event.Entry.When(now)
	case severalDays:
		return phrase.SayMoment(event.At, now)
	}
	return "at " + phrase.SayClock(event.At)
}

func (d diary) agenda(c actions.Context, args agendaArgs) (*actions.Outcome[Agenda], error) {
	period, err := args.period(c.Now)
	if err != nil {
		return nil, err
	}
	agenda := Agenda{At: period.From, Until: period.Until, Events: []Event{}, name: period.Name}
	for _, e := range alarm.Pending(d.log) {
		if at, rings := e.FirstIn(period); rings {
			agenda.Events = append(agenda.Events, Event{Entry: e, At: at})
		}
	}
	slices.SortStableFunc(agenda.Events, func(a, b Event) int { return a.At.Compare(b.At) })
	return actions.Answer(agenda), nil
}

func (a agendaArgs) period(now time.Time) (alarm.Period, error) {
	period, _, named := alarm.PeriodIn(a.When, now)
	switch {
	case a.When != "" && !named:
		return period, actions.Ask(actions.Question{
			Text:     "For which day?",
			Takes:    actions.Moment,
			Argument: "when",
			Call:     actions.NewCall("", agendaArgs{}),
		})
	case !named && a.At.IsZero():
		period = alarm.Day(now, now)
	case !named:
		period = alarm.Day(a.At, now)
	}
	if !period.Until.After(now) {
		return period, actions.Refuse(actions.NotFound, "That has passed, and I only keep what is still to come.")
	}
	if period.From.Year() > now.Year()+100 {
		return period, actions.Refuse(actions.Invalid, "That's more than a hundred years away.")
	}
	return period, nil
}

func isPeriod(text string) bool {
	_, rest, ok := alarm.PeriodIn(text, time.Now())
	return ok && rest == ""
}

var dayAfter = pattern.Must(`[the] (day after|next day)`)

func read(in understanding.Input) *understanding.Reading {
	var last Agenda
	if in.Topic.Is("calendar") {
		_ = json.Unmarshal(in.Topic.Result, &last) // a failed turn has none
	}
	when := strings.Join(in.Tagged("when"), " ")
	if in.Exact {
		when = in.Slots["when"]
	}
	_, _, readable := alarm.PeriodIn(when, in.Now)
	period, _, named := alarm.PeriodIn(in.Text, in.Now)
	switch {
	case readable:
	case named && phrase.DaysBetween(period.From, period.Until) <= 1:
		return in.Call(agendaArgs{At: period.From})
	case named:
		when = period.Name
	case in.Has(dayAfter) && !last.At.IsZero():
		return in.Call(agendaArgs{At: last.At.AddDate(0, 0, 1)})
	}
	return in.Call(agendaArgs{When: when})
}
