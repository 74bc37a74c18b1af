package api

import (
	"slices"

	"max/tiers/runs"
)

// Runs lists the runs that have not ended and up to count of the newest others, newest first.
func (a *API) Runs(count int) ([]runs.Summary, error) {
	list, err := a.core.Runs.List(a.ctx, count)
	slices.Reverse(list)
	return list, err
}

// Run returns one run with its flowchart and its steps.
func (a *API) Run(id string) (runs.Run, error) { return a.core.Runs.Get(a.ctx, id) }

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
