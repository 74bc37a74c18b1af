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
	"max/tiers/connections"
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
	services *connections.Service
}

// New declares the briefing. A part whose action is not in the registry is left out.
func New(log *audit.Log, registry *actions.Registry, services *connections.Service) skill.Skill {
	b := briefer{log: log, registry: registry, services: services}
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
	args := scheduleArgs{When: in.Slots["when"], Daily: in.Has(regularly)}
	var pieces []string
	for _, m := range phrase.Moments(in.Text, in.Now) {
		for _, span := range m.Spans {
			pieces = append(pieces, in.Text[span.Start:span.End])
		}
	}
	switch hour := "at " + strings.TrimPrefix(args.When, "to "); {
	case len(pieces) == 0 && timed(hour, in): // a bare number is a time only here
		args.When = hour
	case in.Exact && args.When != "" && !timed(args.When, in):
		return nil
	default:
		args.When = strings.Join(pieces, " ")
	}
	return in.Call(args)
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
