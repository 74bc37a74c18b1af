package runs

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"max/audit"
)

// Effect is something done outside the database.
type Effect struct {
	// Entry is the audit row of the intent. The result's row has the same Action.
	Entry audit.Entry
	// Repeatable effects change nothing, so an unknown outcome needs no question.
	Repeatable bool
	Do         func(ctx context.Context) (string, error)
}

// Effect commits the intent, does it, and commits the result. An intent without a result is never
// repeated unasked.
func (c *Context) Effect(key string, e Effect) (string, error) {
	if done, ok := c.recall(kindResult, key); ok {
		if done.Error != "" {
			return "", errors.New(done.Error)
		}
		return done.Output, nil
	}
	if intent, ok := c.recall(kindIntent, key); ok && !e.Repeatable {
		answer, err := c.Ask(key+" after "+strconv.FormatInt(intent.seq, 10), Question{
			Kind: Outcome,
			Text: "I can't tell whether this went through: " + e.Entry.What + ". Shall I do it again?",
		})
		if err != nil {
			return "", err
		}
		if answer.Verdict != Approve {
			return "", fmt.Errorf("it was not repeated, and %w", ErrNoOutcome)
		}
	}
	if err := c.record(e.Entry, key, event{Kind: kindIntent, Lasting: !e.Repeatable}, nil); err != nil {
		return "", err
	}
	output, err := e.Do(c)
	result := event{Kind: kindResult, Output: output}
	entry := c.entry(e.Entry.Action, "has the result of: "+e.Entry.What)
	switch {
	case err != nil && c.Err() != nil:
		return "", err
	case errors.Is(err, ErrNoOutcome) && !e.Repeatable:
		return c.Effect(key, e)
	case err != nil:
		result.Error, entry.Why = err.Error(), "It failed: "+err.Error()
	}
	if unstored := c.record(entry, key, result, nil); unstored != nil {
		return "", unstored
	}
	return output, err
}

// Changed returns what the change under key did, if it has been made.
func (c *Context) Changed(key string) (what string, ok bool) {
	if done, ok := c.recall(kindChange, key); ok {
		return done.Change.What, true
	}
	return "", false
}

// Change makes a reversible change in an audit row of its own, whose action names the skill.
func (c *Context) Change(key string, entry audit.Entry, approved bool, act func(*audit.Tx) error) error {
	if _, done := c.Changed(key); done {
		return nil
	}
	change := &Change{Tool: entry.Action, What: entry.What, Approved: approved}
	return c.record(entry, key, event{Kind: kindChange, Change: change}, func(tx *audit.Tx) error {
		change.Seq = tx.Seq
		return act(tx)
	})
}

// Begun reports whether the effect or the change under key has been started.
func (c *Context) Begun(key string) bool {
	_, intended := c.recall(kindIntent, key)
	_, done := c.recall(kindResult, key)
	_, changed := c.recall(kindChange, key)
	return intended || done || changed
}
