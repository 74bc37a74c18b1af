package oversight_test

import (
	"fmt"
	"testing"

	"max/audit"
	"max/tiers/dialogue"
	"max/tiers/runs"
	"max/tiers/skills/control"
	"max/tiers/skills/oversight"
	"max/tiers/skills/skilltest"
	"max/tiers/skills/timer"
	"max/tiers/turn"
)

const marks = audit.Table[bool]("mark")

// errand is a run that asks its question, if it has one, and then makes a change.
type errand struct {
	Question runs.Question `json:"question"`
}

func (e *errand) do(c *runs.Context) error {
	asks := e.Question.Kind != ""
	if asks {
		answer, err := c.Ask("ask", e.Question)
		if err != nil || answer.Verdict == runs.Reject {
			c.Report = "Left alone."
			return err
		}
	}
	c.Report = "Marked."
	entry := audit.Entry{Actor: audit.Max, Action: "mark.add", What: c.Report}
	return c.Change("mark", entry, asks, func(tx *audit.Tx) error { return marks.Put(tx, "mark", true) })
}

var (
	useOwn    = runs.Question{Kind: runs.Use, Tool: "mark.add", Text: "May I mark it?"}
	useServer = runs.Question{Kind: runs.Use, Tool: "disk/write_file", Text: "May I write it?"}
)

type rig struct {
	*skilltest.Talk
	t        *testing.T
	runner   *runs.Runner
	workflow *runs.Workflow
	id       string
}

func newRig(t *testing.T) *rig {
	r := &rig{Talk: skilltest.Open(t), t: t, id: audit.NewID()}
	r.Actor = audit.Voice
	r.runner = runs.New(runs.Config{Log: r.Log, Notify: func(s runs.Summary) { r.announce(s) }})
	t.Cleanup(r.runner.Close)
	workflow, err := runs.Define(r.runner, oversight.Agent, runs.Step[errand]{
		Name: "do",
		Do:   func(c *runs.Context, e *errand) (string, error) { return "", e.do(c) },
	})
	if err != nil {
		t.Fatal(err)
	}
	r.workflow = workflow
	r.Install(nil, oversight.New(r.runner), control.New(r.Log), timer.New(r.Log))
	return r
}

func (r *rig) announce(s runs.Summary) {
	report := oversight.NewReport(s)
	r.Dialogue.Announce(dialogue.Announcement{Title: report.Title(), Actor: s.Actor, Request: s.Title, Result: report})
}

func (r *rig) start(q runs.Question) runs.Run {
	r.t.Helper()
	begin := func(tx *audit.Tx) error { return r.runner.Start(tx, r.workflow, r.id, "mark it", errand{Question: q}) }
	if err := r.runner.Do(audit.Voice, begin); err != nil {
		r.t.Fatal(err)
	}
	return r.rested()
}

func (r *rig) hear() {
	for _, notice := range r.Notices() {
		notice.Heard()
	}
}

func (r *rig) rested() runs.Run {
	r.t.Helper()
	_ = r.runner.Wait(r.t.Context(), "") // fails only with the test
	run, err := r.runner.Get(r.t.Context(), r.id)
	if err != nil {
		r.t.Fatal(err)
	}
	return run
}

func (r *rig) is(status runs.Status, marked bool) {
	r.t.Helper()
	if run := r.rested(); run.Status != status || (len(marks.All(r.Log)) > 0) != marked {
		r.t.Errorf("the run is %s with the changes %+v; want %s, marked %v", run.Status, run.Changes, status, marked)
	}
}

func (r *rig) approveInWindow(run runs.Run) error {
	_, err := r.Do("runs.answer", fmt.Sprintf(`{"id":%q,"question":%q,"verdict":"approve"}`, run.ID, run.Question.ID))
	return err
}

func TestAQuestionThatWasNotHeardTakesNoAnswer(t *testing.T) {
	r := newRig(t)
	r.start(useOwn)
	for _, words := range []string{"yes", "allow it", "no", "reject it"} {
		r.Say(words)
		r.Restart()
		r.Say(words)
		r.is(runs.Waiting, false)
	}
}

func TestAQuestionThatWasHeardIsAnswered(t *testing.T) {
	for words, status := range map[string]runs.Status{
		"yes": runs.Done, "yeah go on": runs.Done, "allow it": runs.Done,
		"never mind": runs.Cancelled, "stop": runs.Cancelled,
	} {
		for _, restart := range []bool{false, true} {
			r := newRig(t)
			r.start(useOwn)
			r.hear()
			if restart {
				r.Restart()
			}
			r.Say(words)
			r.is(status, status == runs.Done)
		}
	}
}

func TestAYesAnswersTheQuestionThatWasAskedLast(t *testing.T) {
	r := newRig(t)
	r.Say("set a timer")
	r.start(useOwn)
	r.hear()
	r.Expect("yes", "timer.set")
	r.is(runs.Waiting, false)
}

func TestOnlyAControlApprovesAServersTool(t *testing.T) {
	r := newRig(t)
	run := r.start(useServer)
	r.hear()
	for _, words := range []string{"yes", "allow it"} {
		record := r.Expect(words, "control.approve", "I can't take a yes in conversation")
		if record.Status != turn.Waiting || record.Approval != run.Question.ID {
			t.Errorf("%+v", record)
		}
	}
	r.is(runs.Waiting, false)
	if err := r.approveInWindow(run); err != nil {
		t.Fatal(err)
	}
	r.is(runs.Done, true)
}

func TestANoStillCountsAfterAYesWasTurnedDown(t *testing.T) {
	r := newRig(t)
	r.start(useServer)
	r.hear()
	r.Expect("yes", "control.approve")
	r.Expect("no", "agent", "All right.")
	r.is(runs.Done, false)
}

func TestALateYesDoesNothing(t *testing.T) {
	r := newRig(t)
	run := r.start(useOwn)
	r.hear()
	r.MustDo("runs.stop", fmt.Sprintf(`{"id":%q}`, run.ID))
	r.is(runs.Cancelled, false)
	r.Expect("yes", "runs.answer", "no longer waiting")
}

func TestStopReachesACountdownPastOtherTurns(t *testing.T) {
	r := newRig(t)
	r.start(runs.Question{})
	r.is(runs.Countdown, true)
	r.Say("what did you just do")
	r.Say("how long is left")
	r.Say("cancel that")
	r.is(runs.Countdown, true)
	r.Expect("stop", "control.stop", "reversed my changes")
	r.is(runs.Cancelled, false)
	r.Expect("stop", "control.stop", "!reversed")
}

func TestACountdownIsKeptOrUndone(t *testing.T) {
	r := newRig(t)
	r.start(runs.Question{})
	r.Expect("what are you working on", "runs.list", "mark it")
	r.Expect("keep it", "control.keep", "Kept.")
	r.is(runs.Done, true)

	r = newRig(t)
	r.start(runs.Question{})
	r.Expect("undo that", "control.stop", "reversed my changes")
	r.is(runs.Cancelled, false)
}

func TestTheActionsAreAPersonsAndCheckTheirArguments(t *testing.T) {
	r := newRig(t)
	run := r.start(useOwn)
	for action, args := range map[string]string{
		"runs.answer": fmt.Sprintf(`{"id":%q,"question":%q,"verdict":"maybe"}`, run.ID, run.Question.ID),
		"runs.stop":   `{"id":"none"}`,
		"runs.keep":   fmt.Sprintf(`{"id":%q}`, run.ID),
		"runs.rewind": fmt.Sprintf(`{"id":%q,"step":-1}`, run.ID),
	} {
		if _, err := r.Do(action, args); err == nil {
			t.Errorf("%s took %s", action, args)
		}
		if r.Actions.Get(action).Delegable() {
			t.Errorf("%s can be delegated", action)
		}
	}
	r.is(runs.Waiting, false)
}
