// Package runs is the step runner. A workflow is named steps and edges over a typed state, and a
// run is the list of what has happened to it, each event committed with its audit row. Going on
// after an answer, a stop or a crash is one operation: read the events, and take the next step.
package runs

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// End is the edge that finishes a run.
const End = "end"

// Step is one step of a workflow over the state S, a struct whose JSON is a stored format.
type Step[S any] struct {
	Name string
	// Do changes the state and names one of Next; empty means the first. After a pause or a crash it
	// runs again from its top, so whatever must happen once goes through the Context.
	Do func(c *Context, s *S) (next string, err error)
	// Parallel, in place of Do, runs its branches at once and joins them.
	Parallel []Branch[S]
	// Next lists the edges. None means End.
	Next []string
	// Visits bounds a loop: how often one run may finish this step. Zero means once.
	Visits  int
	Timeout time.Duration // of one attempt; zero means none
	Retries int
	// OnError is where the run goes once the attempts are used up. Empty fails the run.
	OnError string
}

// Sub makes another workflow's steps part of this one, working on one part of the state. They are
// entered by name, are called name/step after the first, and end at next.
func Sub[S, T any](name string, part func(*S) *T, next string, steps ...Step[T]) []Step[S] {
	rename := func(step string) string {
		switch step {
		case "":
			return ""
		case End:
			return next
		case steps[0].Name:
			return name
		}
		return name + "/" + step
	}
	var outer []Step[S]
	for _, inner := range steps {
		step := Step[S]{
			Name:    rename(inner.Name),
			Visits:  inner.Visits,
			Timeout: inner.Timeout,
			Retries: inner.Retries,
			OnError: rename(inner.OnError),
		}
		for _, edge := range edges(inner.Next) {
			step.Next = append(step.Next, rename(edge))
		}
		if inner.Do != nil {
			step.Do = func(c *Context, s *S) (string, error) {
				next, err := inner.Do(c, part(s))
				return rename(next), err
			}
		}
		for _, b := range inner.Parallel {
			step.Parallel = append(step.Parallel, Branch[S]{
				Name:   b.Name,
				Do:     func(c *Context, s *S) error { return b.Do(c, part(s)) },
				Writes: b.Writes,
			})
		}
		outer = append(outer, step)
	}
	return outer
}

func edges(next []string) []string {
	if len(next) == 0 {
		return []string{End}
	}
	return next
}

// Node is a step as a flowchart draws it.
type Node struct {
	Name     string   `json:"name"`
	Next     []string `json:"next"`
	OnError  string   `json:"on_error,omitempty"`
	Branches []string `json:"branches,omitempty"`
}

// Workflow is a checked list of steps. It starts at the first.
type Workflow struct {
	name  string
	chart []Node
	steps map[string]step
}

// work runs a step or a branch on the state's JSON, and returns what it changed.
type work func(c *Context, state []byte) (patch []edit, next string, err error)

type step struct {
	Node
	do              work
	visits, retries int
	timeout         time.Duration
}

// Define checks a workflow for unknown and unreachable steps, and gives it to a runner. Call it at
// start-up, before any run. The name is a stored format.
func Define[S any](r *Runner, name string, steps ...Step[S]) (*Workflow, error) {
	w := &Workflow{name: name, steps: map[string]step{}}
	for _, s := range steps {
		if _, taken := w.steps[s.Name]; taken || s.Name == "" || s.Name == End {
			return nil, fmt.Errorf("workflow %s: the step %q needs a name of its own", name, s.Name)
		}
		if (s.Do == nil) == (len(s.Parallel) == 0) {
			return nil, fmt.Errorf("workflow %s: the step %s needs either Do or Parallel", name, s.Name)
		}
		node, do := Node{Name: s.Name, Next: edges(s.Next), OnError: s.OnError}, typed(s.Do)
		for _, b := range s.Parallel {
			if slices.Contains(node.Branches, b.Name) || b.Do == nil {
				return nil, fmt.Errorf("workflow %s: the branch %q of %s needs Do and a name of its own",
					name, b.Name, s.Name)
			}
			node.Branches, do = append(node.Branches, b.Name), parallel(s.Parallel)
		}
		w.chart = append(w.chart, node)
		w.steps[s.Name] = step{Node: node, do: do, visits: cmp.Or(s.Visits, 1), retries: s.Retries, timeout: s.Timeout}
	}
	if err := w.check(); err != nil {
		return nil, err
	}
	r.workflows[name] = w
	return w, nil
}

func (w *Workflow) check() error {
	if len(w.chart) == 0 {
		return fmt.Errorf("workflow %s has no steps", w.name)
	}
	reached := []string{w.chart[0].Name}
	for i := 0; i < len(reached); i++ {
		from := w.steps[reached[i]]
		for _, to := range append([]string{cmp.Or(from.OnError, End)}, from.Next...) {
			_, known := w.steps[to]
			if !known && to != End {
				return fmt.Errorf("workflow %s: %s leads to the unknown step %q", w.name, from.Name, to)
			}
			if known && !slices.Contains(reached, to) {
				reached = append(reached, to)
			}
		}
	}
	for _, node := range w.chart {
		if !slices.Contains(reached, node.Name) {
			return fmt.Errorf("workflow %s: the step %s is unreachable", w.name, node.Name)
		}
	}
	return nil
}

func typed[S any](do func(*Context, *S) (string, error)) work {
	return func(c *Context, state []byte) (patch []edit, next string, err error) {
		defer func() {
			if fault := recover(); fault != nil {
				err = fmt.Errorf("the step broke: %v", fault)
			}
		}()
		var s S
		if err := json.Unmarshal(state, &s); err != nil {
			return nil, "", err
		}
		if next, err = do(c, &s); err != nil {
			return nil, "", err
		}
		after, err := json.Marshal(s)
		return diff(nil, decode(state), decode(after)), next, err
	}
}
