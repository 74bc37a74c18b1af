// Package alarm is the skill of alarms and reminders, once or repeating. The two
// families differ only in wording, and in that a reminder needs a subject.
package alarm

import (
	"embed"

	"max/internal/pattern"
	"max/tiers/router"
)

//go:embed *.txt
var data embed.FS

// Skill declares alarms and reminders.
var Skill = router.Skill{
	Data:  data,
	Verbs: verbs(),
	Kinds: pattern.Kinds{"halfday": func(text string) bool {
		s := pattern.NewSentence(text, nil)
		return s.Is(morning) || s.Is(evening)
	}},
	Answer: answer,
	Help: []router.Help{
		{Family: alarm, Topic: "alarms", Try: []string{"wake me at 6:30 every weekday", "what alarms do I have", "cancel my 7 am alarm"}},
		{Family: reminder, Topic: "reminders", Try: []string{"remind me to call the dentist tomorrow at four", "what are my reminders"}},
	},
	Due: due,
}

const (
	alarm    = "alarm"
	reminder = "reminder"
)

func verbs() map[string]router.Verb {
	all := map[string]router.Verb{}
	for _, kind := range []string{alarm, reminder} {
		for _, name := range []string{"set", "list", "change", "cancel", "cancel_all", "snooze", "dismiss"} {
			all[kind+"."+name] = verb(kind, name)
		}
	}
	return all
}
