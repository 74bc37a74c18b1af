// Package task is the tier 2 workflow behind most goals: find something, check a condition, and do
// deeds with what was found. The steps come from the person's words, and no language model runs.
package task

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/problem"
	"max/tiers/actions"
	"max/tiers/runs"
	"max/tiers/skills/agent/find"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/oversight"
	"max/tiers/turn"
)

// The names of the workflow and of its steps are a stored format.
const (
	Name = oversight.Task

	stepRead    = "read goal"
	stepFind    = "find"
	stepCheck   = "check"
	stepPrepare = "fill in"
	stepAct     = "act"
	stepReport  = "report"
)

const (
	mostVisits = 500 // above what a plan's steps and their calls come to
	patience   = time.Minute
)

// State is one run. Its JSON is a stored format.
type State struct {
	Goal  string      `json:"goal"`
	Steps []goal.Step `json:"steps"`
	At    int         `json:"at,omitempty"` // the step that is next
	// Unread are the goal's words that no step has, and Agreed is what the person has said yes to.
	Unread []string `json:"unread,omitempty"`
	Agreed string   `json:"agreed,omitempty"`

	// Found is the last finding, and Lost says that the last search failed.
	Found find.Finding `json:"found,omitzero"`
	Lost  bool         `json:"lost,omitempty"`
	// Enclosed are the findings that the next deed is to hold besides.
	Enclosed []enclosure `json:"enclosed,omitempty"`
	// Lacking says which of those were not found.
	Lacking string `json:"lacking,omitempty"`
	// Branch is the one that the last check opened, and Day is the time that it was about.
	Branch goal.Branch `json:"branch,omitempty"`
	Day    *find.Time  `json:"day,omitempty"`
	// Booked is the start of the last event that was put in the calendar.
	Booked *find.Time `json:"booked,omitempty"`
	// Undone says that a deed has failed.
	Undone bool `json:"undone,omitempty"`

	Pending []call        `json:"pending,omitempty"`
	Told    []told        `json:"told,omitempty"`
	Sources []turn.Source `json:"sources,omitempty"`
	// Question asks for what a deed lacked. Its answer makes the call as the person's own.
	Question *actions.Question `json:"question,omitempty"`
}

// enclosure is a finding, with the words of a message that it stands for. Its JSON is a stored format.
type enclosure struct {
	find.Finding
	For string `json:"for,omitempty"`
}

type workflow struct {
	log    *audit.Log
	finder *find.Finder
}

// Define gives the workflow to a runner.
func Define(runner *runs.Runner, log *audit.Log, finder *find.Finder) (*runs.Workflow, error) {
	w := &workflow{log: log, finder: finder}
	onward := []string{stepFind, stepCheck, stepPrepare, stepReport}
	acting := append([]string{stepAct}, onward...)
	return runs.Define(runner, Name,
		runs.Step[State]{Name: stepRead, Do: showPlan, Next: onward},
		runs.Step[State]{
			Name: stepFind, Do: w.find, Next: onward, OnError: stepReport, Visits: mostVisits, Timeout: patience,
		},
		runs.Step[State]{
			Name: stepCheck, Do: w.check, Next: onward, OnError: stepReport, Visits: mostVisits, Timeout: patience,
		},
		runs.Step[State]{Name: stepPrepare, Do: w.prepare, Next: acting, OnError: stepReport, Visits: mostVisits},
		runs.Step[State]{Name: stepAct, Do: w.act, Next: acting, OnError: stepReport, Visits: mostVisits},
		runs.Step[State]{Name: stepReport, Do: report},
	)
}

func showPlan(c *runs.Context, s *State) (string, error) {
	var kinds []string
	for _, step := range s.Steps {
		kinds = append(kinds, strings.TrimSpace(string(step.Only)+" "+string(step.Kind)))
	}
	c.Output = strings.Join(kinds, ", ")
	s.tell(seen, s.unread())
	return s.next(), nil
}

// next passes over the steps of a branch that is not taken, and names the work of the one after.
func (s *State) next() string {
	for s.At < len(s.Steps) && s.Steps[s.At].Only != "" && s.Steps[s.At].Only != s.Branch {
		s.At++
	}
	switch {
	case len(s.Pending) > 0:
		return stepAct
	case s.At == len(s.Steps):
		return stepReport
	case s.Steps[s.At].Kind == goal.Check:
		return stepCheck
	case s.Steps[s.At].IsDeed():
		return stepPrepare
	}
	return stepFind
}

// take gives the step that is next, and moves past it.
func (s *State) take(c *runs.Context) goal.Step {
	step := s.Steps[s.At]
	s.At++
	c.Input = string(step.Kind) + ": " + strings.Join(step.Said(), "; ")
	return step
}

func (w *workflow) find(c *runs.Context, s *State) (string, error) {
	step := s.take(c)
	var found find.Finding
	var err error
	switch {
	case step.Kind == goal.Find:
		found, err = w.finder.Find(c, step.Subject, step.Need, time.Now())
	case s.Lost:
		return s.next(), nil
	default:
		found, err = w.finder.Calculate(c, step.Words, s.Found, time.Now())
	}
	if !step.Need.Enclosed {
		s.keep(c, found, err)
	} else if s.cite(c, found, err); err != nil {
		s.Lacking = join(s.Lacking, c.Output)
	} else if !s.encloses(found) {
		s.Enclosed = append(s.Enclosed, enclosure{Finding: found, For: step.Words})
	}
	return s.next(), c.Err()
}

// encloses reports whether the next deed holds the same value, from the same place, already.
func (s *State) encloses(found find.Finding) bool {
	return slices.ContainsFunc(s.Enclosed, func(e enclosure) bool {
		value := cmp.Or(found.Words, found.Line)
		return value != "" && cmp.Or(e.Words, e.Line) == value && slices.Equal(e.Sources, found.Sources)
	})
}

func (w *workflow) check(c *runs.Context, s *State) (string, error) {
	verdict, err := w.finder.Check(c, s.take(c), time.Now())
	if err == nil && verdict.Doubtful && !verdict.Holds { // no deed follows, at which to ask
		verdict.Said += " I'm not sure that is the right one."
	}
	s.keep(c, verdict.Finding, err)
	s.Branch, s.Day = "", nil
	if err != nil {
		return s.next(), c.Err()
	}
	if s.Branch = goal.Else; verdict.Holds {
		s.Branch = goal.Then
	}
	if len(verdict.Times) > 0 && (len(verdict.Sources) == 0 || verdict.Words == "") {
		s.Day = &verdict.Times[0]
	}
	if !slices.ContainsFunc(s.Steps[s.At:], func(step goal.Step) bool { return step.Only == s.Branch }) {
		s.tell(seen, "So there was nothing to do.")
	}
	return s.next(), c.Err()
}

// keep makes a finding the one that later steps use.
func (s *State) keep(c *runs.Context, found find.Finding, err error) {
	s.Found, s.Lost = found, err != nil
	s.cite(c, found, err)
}

// cite reports a finding, and whatever was not found.
func (s *State) cite(c *runs.Context, found find.Finding, err error) {
	if c.Output = found.Said; err != nil {
		c.Output = sentenceOf(err)
		s.tell(failed, c.Output)
		return
	}
	s.tell(seen, found.Said)
	s.tell(failed, found.Missed)
	for _, source := range found.Sources {
		if !slices.Contains(s.Sources, source) {
			s.Sources = append(s.Sources, source)
		}
	}
}

func sentenceOf(err error) string {
	if errors.Is(err, runs.ErrNoOutcome) {
		return find.Sentence(err.Error())
	}
	return find.Sentence(problem.Of(err).Message)
}
