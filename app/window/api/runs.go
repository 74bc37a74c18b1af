package api

import (
	"slices"

	"max/audit"
	run "max/tiers/runs"
)

// Runs lists the runs that have not ended and up to count of the newest others, newest first.
func (a *API) Runs(count int) ([]run.Summary, error) {
	list, err := a.core.Runs.List(a.ctx, count)
	slices.Reverse(list)
	return list, err
}

// Run returns one run with its flowchart and its steps.
func (a *API) Run(id string) (run.Run, error) { return a.core.Runs.Get(a.ctx, id) }

// AnswerRun answers the question that the card showed.
func (a *API) AnswerRun(id, question string, answer run.Answer) error {
	return a.core.Runs.Do(audit.Window, a.core.Runs.Answer(id, question, answer))
}

// StopRun halts a run and reverses its changes.
func (a *API) StopRun(id string) error { return a.core.Runs.Do(audit.Window, a.core.Runs.Stop(id)) }

// KeepRun ends a run's countdown.
func (a *API) KeepRun(id string) error { return a.core.Runs.Do(audit.Window, a.core.Runs.Keep(id)) }

// RewindRun takes a run's step n again.
func (a *API) RewindRun(id string, n int) error {
	return a.core.Runs.Do(audit.Window, a.core.Runs.Rewind(id, n))
}

// questions counts the runs that wait for an answer. One that waits at the spend gate is counted there.
func (a *API) questions() (count int) {
	open, _ := a.core.Runs.List(a.ctx, 0) // the Runs page reports the fault
	for _, s := range open {
		if s.Question != nil && s.Question.Kind != run.Payment {
			count++
		}
	}
	return count
}
