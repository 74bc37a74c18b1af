// Package oversight is where runs meet the person: what MAX says about a run, and the actions that
// answer, stop, keep and rewind one.
package oversight

import (
	"embed"

	"max/tiers/actions"
	"max/tiers/runs"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

const (
	// Agent names the one workflow of tier 3.
	Agent = "agent"
	// Task names the workflow of a goal that needs no model, and so is quick.
	Task = "task"
	// Kind is what the dialogue calls a run.
	Kind = "run"
	// DraftLead comes before a text under review.
	DraftLead = "Here's a draft:\n\n"

	answerAction = "runs.answer"
	stopAction   = "runs.stop"
	keepAction   = "runs.keep"
)

type overseer struct{ runner *runs.Runner }

// New declares what a person can do to a run.
func New(runner *runs.Runner) skill.Skill {
	o := overseer{runner: runner}
	spec := actions.ForPerson
	return skill.Skill{
		Actions: []*actions.Action{
			actions.Define(spec("runs.list", "List the runs of workflows and of the agent.", actions.Read), o.list),
			actions.Define(spec(answerAction, "Answer the question that a run waits for.", actions.Change), o.answer),
			actions.Define(spec(stopAction, "Stop the run, and reverse its changes.", actions.Change), o.stop),
			actions.Define(spec(keepAction, "Keep the run's changes, and end its countdown.", actions.Change), o.keep),
			actions.Define(spec("runs.rewind",
				"Take a step of the run again, after reversing the changes made since.", actions.Change), o.rewind),
		},
		Grammar: understanding.Grammar{
			Data: data,
			Readers: map[string]understanding.Reader{
				"runs.stop named":     o.readStopNamed,
				"runs.stop draft":     o.readStopDraft,
				"runs.stop halt":      o.readHalt,
				"runs.stop back":      o.readTakeBack,
				"runs.stop discard":   readDiscard,
				"runs.answer approve": readApprove,
				"runs.answer reject":  readReject,
				"runs.answer draft":   o.readSaveDraft,
				keepAction:            o.readKeep,
			},
			Closed: []string{
				"runs.stop named", "runs.stop draft", "runs.stop halt", "runs.stop back", "runs.stop discard",
				keepAction,
			},
		},
	}
}
