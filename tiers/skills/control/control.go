// Package control is the skill of steering the conversation: stop, repeat, never mind and undo.
package control

import (
	"embed"
	"errors"
	"slices"
	"strings"

	"max/audit"
	"max/tiers/router"
	"max/tiers/skill"
)

//go:embed *.txt
var data embed.FS

// Skill declares the controls.
var Skill = router.Skill{
	Data: data,
	Verbs: map[string]router.Verb{
		"control.stop":    say(""),
		"control.cancel":  say("OK."),
		"control.decline": say("OK, I won't."),
		"control.repeat":  repeat,
		audit.ActionUndo:  undo,
	},
	Help: []router.Help{{Family: "control", Topic: "undoing a change", Try: []string{"undo that", "say that again", "never mind"}}},
}

func closed(answer skill.Answer) (skill.Plan, bool) {
	return skill.Plan{Ending: skill.Closed, Answer: answer}, true
}

func say(reply string) router.Verb {
	return func(router.Call) (skill.Plan, bool) { return closed(skill.Answer{Reply: reply}) }
}

func repeat(c router.Call) (skill.Plan, bool) {
	for _, e := range slices.Backward(c.History) {
		if e.Reply != "" {
			return closed(skill.Answer{Reply: e.Reply, Certainty: e.Certainty, Sources: e.Sources})
		}
	}
	return closed(skill.Answer{Reply: "I haven't said anything yet."})
}

func undo(c router.Call) (skill.Plan, bool) {
	row, err := c.Log.LastChange(c.Ctx)
	loosens := false
	if err == nil {
		loosens, err = c.Log.UndoLoosens(c.Ctx, row.Seq)
	}
	switch {
	case loosens:
		return closed(skill.Answer{Status: skill.Failed,
			Reply: "Undoing that would loosen a setting, which I don't do from conversation. That was: " + gist(row)})
	case errors.Is(err, audit.ErrNothingToUndo):
		return closed(skill.Answer{Reply: "There's nothing to undo."})
	case err != nil:
		return closed(skill.Answer{Status: skill.Failed, Reply: "I can't read my log: " + err.Error() + "."})
	case !c.Exact:
		return closed(skill.Answer{Status: skill.Asked, Reply: `Say "undo" to take back this: ` + gist(row)})
	}
	return closed(skill.Answer{Reply: "Undone. That was: " + gist(row), Act: func(tx *audit.Tx) error { return tx.Undo(row.Seq) }})
}

// gist is what a row did, without its advice on how to undo it.
func gist(row audit.Row) string {
	what, _, _ := strings.Cut(row.What, ` Say "undo"`)
	return strings.TrimSuffix(what, ".") + "."
}
