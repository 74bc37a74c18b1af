package oversight

import (
	"context"
	"fmt"
	"strings"
	"time"

	"max/audit"
	"max/tiers/actions"
	"max/tiers/runs"
	"max/tiers/turn"
)

type listArgs struct {
	Last int `json:"last,omitempty" jsonschema:"how many of the newest runs, besides any that has not ended"`
}

type runArgs struct {
	ID string `json:"id" jsonschema:"the run"`
}

type answerArgs struct {
	ID       string       `json:"id" jsonschema:"the run"`
	Question string       `json:"question" jsonschema:"the id of its question"`
	Verdict  runs.Verdict `json:"verdict" jsonschema:"approve, edit or reject"`
	Text     string       `json:"text,omitempty" jsonschema:"for edit, the new text or arguments; for reject, why"`
}

type rewindArgs struct {
	ID   string `json:"id" jsonschema:"the run"`
	Step int    `json:"step" jsonschema:"the number of the step"`
}

// Listed is runs, oldest first.
type Listed struct {
	Runs []runs.Summary `json:"runs"`
}

// Reply implements actions.Result.
func (l Listed) Reply(time.Time) actions.Reply {
	if len(l.Runs) == 0 {
		return actions.Reply{Text: "I'm not working on anything."}
	}
	var lines, ids []string
	for _, s := range l.Runs {
		lines = append(lines, fmt.Sprintf("%q %s.", strings.Join(strings.Fields(s.Title), " "), standing[s.Status]))
		ids = append(ids, s.ID)
	}
	return actions.Reply{Text: strings.Join(lines, " "), Refs: actions.Refs(Kind, ids...)}
}

var standing = map[runs.Status]string{
	runs.Running:   "is under way",
	runs.Waiting:   "is waiting for your answer",
	runs.Countdown: "has ended, and can still be reversed",
	runs.Stopping:  "is being reversed",
	runs.Done:      "is done",
	runs.Failed:    "was not finished",
	runs.Cancelled: "was stopped",
}

func (o overseer) list(c actions.Context, args listArgs) (*actions.Outcome[Listed], error) {
	list, err := o.runner.List(c, args.Last)
	return actions.Answer(Listed{Runs: list}), err
}

type reporting = *actions.Outcome[Report]

func (o overseer) answer(c actions.Context, args answerArgs) (reporting, error) {
	run, err := o.runner.Get(c, args.ID)
	if err != nil {
		return nil, err
	}
	q, spoken := run.Question, c.Via == actions.Conversation
	if q == nil || q.ID != args.Question {
		return nil, actions.Refuse(actions.NotFound, "That is no longer waiting for an answer.")
	}
	act := o.runner.Answer(run.ID, q.ID, runs.Answer{Verdict: args.Verdict, Text: args.Text})
	switch {
	case spoken && args.Verdict != runs.Reject && !spokenYesCounts(q):
		return actions.Answer(notBySpeech(c.Actor, run.Summary)), nil
	case q.Kind == runs.Payment && args.Verdict == runs.Reject:
		return o.stop(c, runArgs{ID: run.ID})
	case spoken && q.Kind == runs.Review:
		return actions.Job(NewReport(run.Summary), func(ctx context.Context, say func(string)) (reporting, error) {
			var state struct{ Model string }
			report, err := Follow(ctx, o.runner, c, run.ID, act, say, &state)
			if args.Verdict == runs.Reject { // only then is the text written again
				report.Model = state.Model
			}
			return actions.Answer(report), err
		}), nil
	case spoken && run.Workflow == Task:
		return actions.Job(NewReport(run.Summary), func(ctx context.Context, say func(string)) (reporting, error) {
			report, err := Follow(ctx, o.runner, c, run.ID, act, say, nil)
			return actions.Commit(report, func(tx *audit.Tx) error { return runs.Tie(tx, run.ID) }), err
		}), nil
	}
	return actions.Commit(Started(run.Summary, "All right."), act), nil
}

// notBySpeech turns a yes down, and leaves the question open for a no.
func notBySpeech(actor string, s runs.Summary) Report {
	reply := actions.Reply{
		Text:     "I can't take a yes in conversation for that. " + whereToAnswer(actor, s.Question),
		Status:   turn.Waiting,
		Approval: s.Question.ID,
		Question: questionOf(s, s.Question.Text),
	}
	return Report{Run: s, reply: reply}.asControl("control.approve")
}

// stop waits for the changes to be reversed only in the conversation. Elsewhere that is announced.
func (o overseer) stop(c actions.Context, args runArgs) (reporting, error) {
	const skill = "control.stop"
	run, err := o.runner.Get(c, args.ID)
	if err != nil {
		return nil, err
	}
	if run.Status.Ended() || run.Status == runs.Stopping {
		return nil, actions.Refuse(actions.NotFound, "There's nothing to stop: that %s.", standing[run.Status])
	}
	act := o.runner.Stop(run.ID)
	stopping := Started(run.Summary, "I'm stopping it.").asControl(skill)
	stopping.Run.Status = runs.Stopping
	if c.Via != actions.Conversation {
		return actions.Commit(stopping, act), nil
	}
	return actions.Job(stopping, func(ctx context.Context, say func(string)) (reporting, error) {
		report, err := Follow(ctx, o.runner, c, run.ID, act, say, nil)
		return actions.Answer(report.asControl(skill)), err
	}), nil
}

func (o overseer) keep(c actions.Context, args runArgs) (reporting, error) {
	run, err := o.runner.Get(c, args.ID)
	if err != nil {
		return nil, err
	}
	kept := Report{Run: run.Summary, reply: actions.Reply{Text: "Kept."}}
	kept.Run.Status, kept.Run.Until = runs.Done, time.Time{}
	if run.Failed {
		kept.Run.Status = runs.Failed
	}
	return actions.Commit(kept.asControl("control.keep"), o.runner.Keep(run.ID)), nil
}

func (o overseer) rewind(c actions.Context, args rewindArgs) (reporting, error) {
	run, err := o.runner.Get(c, args.ID)
	if err != nil {
		return nil, err
	}
	again := Started(run.Summary, fmt.Sprintf("I'm taking step %d again.", args.Step))
	return actions.Commit(again, o.runner.Rewind(run.ID, args.Step)), nil
}
