// Package briefing is the skill of summing up the day: the weather, events, reminders, mail and
// headlines. It has none of its own, and calls the other skills' actions for them.
package briefing

import (
	"embed"
	"strings"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

// Action gives a Briefing.
const Action = "briefing.give"

const scheduleAction = "briefing.schedule"

type briefer struct {
	log      *audit.Log
	registry *actions.Registry
}

// New declares the briefing. A part whose action is not in the registry is left out.
func New(log *audit.Log, registry *actions.Registry) skill.Skill {
	b := briefer{log: log, registry: registry}
	spec := func(name, description string, risk actions.Risk) actions.Spec {
		return actions.Spec{Name: name, Description: description, Risk: risk}
	}
	return skill.Skill{
		Actions: []*actions.Action{
			actions.Define(spec(Action, "Sum up today's weather, events, mail and news.", actions.Read), b.give),
			actions.Define(spec(scheduleAction, "Schedule the briefing.", actions.Change), b.schedule),
			actions.Define(spec("briefing.cancel", "Cancel the scheduled briefing.", actions.Change), b.cancel),
			actions.Define(spec("briefing.status", "Say when the briefing is scheduled.", actions.Read), b.status),
		},
		Due: b.due,
		Grammar: understanding.Grammar{
			Data:    data,
			Readers: map[string]understanding.Reader{scheduleAction: readSchedule},
			Help: []understanding.Help{{
				Family: "briefing",
				Topic:  "a daily briefing",
				Words:  []string{"briefing"},
				Try:    []string{"what's my day like", "give me my briefing every weekday at seven"},
			}},
		},
	}
}

var regularly = pattern.Must(`daily|automatic|from now on`)

func readSchedule(in understanding.Input) *understanding.Reading {
	var when []string
	for _, m := range phrase.Moments(in.Text, in.Now) {
		for _, span := range m.Spans {
			when = append(when, in.Text[span.Start:span.End])
		}
	}
	if in.Exact && in.Slots["when"] != "" && !timed(in.Slots["when"], in) {
		return nil
	}
	return in.Call(scheduleArgs{When: strings.Join(when, " "), Daily: in.Has(regularly)})
}

// timed reports whether words are all about a time of day or a repeat, unlike "for today".
func timed(words string, in understanding.Input) bool {
	found := phrase.Moments(words, in.Now)
	if len(found) != 1 || !found[0].HasTime && found[0].Repeat == nil {
		return false
	}
	rest := phrase.Cut(words, found[0].Spans...)
	return rest == "" || rest == "for" || rest == "to"
}
