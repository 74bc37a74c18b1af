package runs_test

import (
	"context"
	"testing"

	"max/audit"
	"max/audit/audittest"
	"max/tiers/runs"
)

type tally struct {
	Count int      `json:"count,omitempty"`
	Seen  []string `json:"seen,omitempty"`
	Name  string   `json:"name,omitempty"`
}

type step = runs.Step[tally]

const marks = audit.Table[bool]("mark")

// noting is a step that adds its name to the state.
func noting(name string, next ...string) step {
	return step{Name: name, Next: next, Do: func(_ *runs.Context, s *tally) (string, error) {
		s.Seen = append(s.Seen, name)
		return "", nil
	}}
}

// marking is a step that makes a reversible change on its own initiative.
func marking(name string, next ...string) step {
	return step{Name: name, Next: next, Do: func(c *runs.Context, _ *tally) (string, error) {
		entry := audit.Entry{Actor: audit.Max, Action: "mark.add", What: "Marked " + name + "."}
		return "", c.Change(name, entry, false, func(tx *audit.Tx) error { return marks.Put(tx, name, true) })
	}}
}

func asking(name string, next ...string) step {
	return step{Name: name, Next: next, Do: func(c *runs.Context, s *tally) (string, error) {
		answer, err := c.Ask(name, runs.Question{Kind: runs.Review, Text: "Which name?"})
		s.Name = answer.Text
		return "", err
	}}
}

// rig is a runner with one workflow and one run of it.
type rig struct {
	testing.TB
	*runs.Runner
	log   *audit.Log
	steps []step
	id    string
	state tally
}

func start(t testing.TB, steps ...step) *rig {
	r := &rig{TB: t, log: audittest.Open(t), steps: steps, id: audit.NewID()}
	w := r.open()
	r.do(func(tx *audit.Tx) error { return r.Start(tx, w, r.id, "a test", tally{}) })
	return r
}

func (r *rig) open() *runs.Workflow {
	r.Runner = runs.New(runs.Config{Log: r.log})
	r.Cleanup(r.Runner.Close)
	w, err := runs.Define(r.Runner, "test", r.steps...)
	r.must(err)
	return w
}

func (r *rig) restart() {
	r.Close()
	r.open()
	r.must(r.Resume(r.Context()))
	r.must(r.Wait(r.Context(), ""))
}

// do commits an act, and waits for the run to rest.
func (r *rig) do(act runs.Act) {
	r.Helper()
	r.state = tally{}
	_, err := r.Follow(context.Background(), r.id, audit.Entry{Actor: audit.Window}, act, func(string) {}, &r.state)
	r.must(err)
}

func (r *rig) is(status runs.Status) runs.Run {
	r.Helper()
	got, err := r.Get(r.Context(), r.id)
	if r.must(err); got.Status != status {
		r.Fatalf("the run is %s, not %s: %s", got.Status, status, got.Report)
	}
	return got
}

func (r *rig) answer(text string) {
	r.Helper()
	r.do(r.Answer(r.id, r.is(runs.Waiting).Question.ID, runs.Answer{Verdict: runs.Edit, Text: text}))
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}
