package runs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// Branch is one of a step's parallel parts. It works on its own copy of the state.
type Branch[S any] struct {
	Name string
	Do   func(c *Context, s *S) error
	// Writes says, by JSON name, how each field that it may change is merged.
	Writes map[string]Merge
}

// Merge is how a branch's change to a field joins the others'.
type Merge int

// The ways to merge.
const (
	Replace Merge = iota + 1 // no other branch may change the field
	Append                   // its new items follow those of the branches declared before it
)

// parallel stores each branch as it ends, so that one which pauses or fails repeats no other.
func parallel[S any](branches []Branch[S]) work {
	return func(c *Context, state []byte) ([]edit, string, error) {
		patches, errs := make([][]edit, len(branches)), make([]error, len(branches))
		var running sync.WaitGroup
		for i, b := range branches {
			running.Go(func() { patches[i], errs[i] = b.run(c, state) })
		}
		running.Wait()
		if err := errors.Join(errs...); err != nil {
			return nil, "", err
		}
		return slices.Concat(patches...), "", conflict(branches, patches)
	}
}

func (b Branch[S]) run(step *Context, state []byte) ([]edit, error) {
	c := &Context{Context: step.Context, driver: step.driver, visit: step.visit, step: step.step + "/" + b.Name}
	if done, ok := c.recall(kindBranch, ""); ok {
		return done.Patch, nil
	}
	start := time.Now()
	do := typed(func(c *Context, s *S) (string, error) { return "", b.Do(c, s) })
	patch, _, err := do(c, state)
	if err != nil {
		return nil, err
	}
	finished := event{Kind: kindBranch, Patch: patch, Input: c.Input, Output: c.Output, MS: since(start)}
	return patch, c.record(c.entry("run.step", "finished "+c.step), "", finished, nil)
}

func conflict[S any](branches []Branch[S], patches [][]edit) error {
	writer := map[string]Branch[S]{}
	for i, b := range branches {
		for _, e := range patches[i] {
			// Inside a sub-workflow, the path begins with where its state lies.
			depth := slices.IndexFunc(e.Path, func(field string) bool { return b.Writes[field] != 0 })
			if depth < 0 {
				changed := cmp.Or(strings.Join(e.Path, "."), "the whole state")
				return fmt.Errorf("the branch %s changed %s, which it does not declare", b.Name, changed)
			}
			field := e.Path[depth]
			if b.Writes[field] == Append && e.Add == nil {
				return fmt.Errorf("the branch %s may only append to %s", b.Name, field)
			}
			other, written := writer[field]
			bothAppend := b.Writes[field] == Append && other.Writes[field] == Append
			if written && other.Name != b.Name && !bothAppend {
				return fmt.Errorf("the branches %s and %s both changed %s", other.Name, b.Name, field)
			}
			writer[field] = b
		}
	}
	return nil
}
