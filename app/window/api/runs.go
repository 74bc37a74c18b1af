package api

import (
	"slices"

	"max/tiers/runs"
)

// Runs lists the runs that have not ended and up to count of the newest others, newest first.
func (a *API) Runs(count int) ([]runs.Summary, error) {
	list, err := a.core.Runs.List(a.ctx, count)
	slices.Reverse(list)
	for i := range list {
		list[i] = plainSummary(list[i])
	}
	return list, err
}

// Run returns one run with its flowchart and its steps.
func (a *API) Run(id string) (runs.Run, error) {
	run, err := a.core.Runs.Get(a.ctx, id)
	run.Summary = plainSummary(run.Summary)
	for i, step := range run.Steps {
		run.Steps[i].Error = plain(step.Error)
	}
	return run, err
}

// plainSummary leaves alone the text that a tool's question approves.
func plainSummary(s runs.Summary) runs.Summary {
	s.Report = plain(s.Report)
	if s.Question != nil && s.Question.Kind == runs.Review {
		s.Question = new(*s.Question)
		s.Question.Text = plain(s.Question.Text)
	}
	return s
}

// questions counts the runs that wait for an answer. One that waits at the spend gate is counted there.
func (a *API) questions() (count int) {
	open, _ := a.core.Runs.List(a.ctx, 0) // the Runs page reports the fault
	for _, s := range open {
		if s.Question != nil && s.Question.Kind != runs.Payment {
			count++
		}
	}
	return count
}
