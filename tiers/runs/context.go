package runs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/providers"
	"max/spendgate"
)

var (
	// ErrPaused is how a step waits: it returns the error, and runs again once there is an answer.
	ErrPaused = errors.New("the run is waiting")
	// ErrNoOutcome is wrapped by an effect to say that it may or may not have happened.
	ErrNoOutcome = errors.New("its outcome is unknown")

	errMovedOn = errors.New("the run was stopped or rewound")
)

// Context is one attempt at a step. What a method does under a key happens once for each visit to
// the step, however often the step runs again.
type Context struct {
	context.Context
	// Input and Output are shown for the step. By default they are the previous step's output and
	// what this one changed.
	Input, Output string
	// Report, if set, is what the person is told when the run ends.
	Report string

	driver *runDriver
	visit  int
	step   string
}

// Failure is the error that led here by an error route, or empty.
func (c *Context) Failure() (text string) {
	c.driver.with(func(j *journal) { text = j.failure })
	return text
}

// Worked is the time that the run's steps have taken, without its pauses.
func (c *Context) Worked() (d time.Duration) {
	c.driver.with(func(j *journal) { d = time.Duration(j.worked * float64(time.Millisecond)) })
	return d
}

// Ask returns a person's answer, or ErrPaused until there is one.
func (c *Context) Ask(key string, q Question) (Answer, error) {
	if done, ok := c.recall(kindAnswer, key); ok {
		return *done.Answer, nil
	}
	q.ID = audit.NewID()
	return Answer{}, c.pause(key, q, nil)
}

// Asked reports whether the question under key has been put, so that a step can hold to its answer.
func (c *Context) Asked(key string) bool {
	_, ok := c.recall(kindAsk, key)
	return ok
}

// Begun reports whether the effect or the change under key has been started.
func (c *Context) Begun(key string) bool {
	_, intended := c.recall(kindIntent, key)
	_, done := c.recall(kindResult, key)
	_, changed := c.recall(kindChange, key)
	return intended || done || changed
}

// Say passes the next piece of a reply to the turn that follows this run, if one does.
func (c *Context) Say(text string) {
	if say := c.driver.follower(c.driver.id); say != nil {
		say(text)
	}
}

func (c *Context) pause(key string, q Question, also func(*audit.Tx) error) error {
	entry := c.entry("run.pause", "waits for a person")
	entry.Why = q.Text
	if err := c.record(entry, key, event{Kind: kindAsk, Question: &q}, also); err != nil {
		return err
	}
	return ErrPaused
}

// Cloud is the cloud model that is set up, or empty.
func (c *Context) Cloud() string {
	if c.driver.config.Gate == nil {
		return ""
	}
	return c.driver.config.Gate.Usual()
}

// PrefersCloud reports whether the person has chosen the cloud model for runs.
func (c *Context) PrefersCloud() bool { return settings.RunModel.Get(c.driver.log) == "cloud" }

// Paid returns a cloud model's reply, or ErrPaused while the request is at the spend gate.
func (c *Context) Paid(key, reason string, request providers.Request) (response providers.Response, err error) {
	if done, ok := c.recall(kindAnswer, key); ok && done.Error != "" {
		return response, errors.New(done.Error)
	} else if ok {
		err = json.Unmarshal([]byte(done.Output), &response)
		return response, err
	}
	gate := c.driver.config.Gate
	if gate == nil {
		return response, spendgate.ErrNoModel
	}
	ask := spendgate.Ask{ID: audit.NewID(), Owner: Owner + c.driver.id, Reason: reason, Request: request}
	return response, c.pause(key, Question{ID: ask.ID, Kind: Payment, Text: "A request to the cloud model is waiting for your yes."},
		func(tx *audit.Tx) error { return gate.Queue(tx, ask) })
}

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
	if done, ok := c.recall(kindResult, key); ok && done.Error != "" {
		return "", errors.New(done.Error)
	} else if ok {
		return done.Output, nil
	}
	if intent, ok := c.recall(kindIntent, key); ok && !e.Repeatable {
		answer, err := c.Ask(key+" after "+strconv.FormatInt(intent.seq, 10), Question{Kind: Outcome,
			Text: "I can't tell whether this went through: " + e.Entry.What + ". Shall I do it again?"})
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
	result, entry := event{Kind: kindResult, Output: output}, c.entry(e.Entry.Action, "has the result of: "+e.Entry.What)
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

func (c *Context) recall(kind, key string) (e event, ok bool) {
	c.driver.with(func(j *journal) { e, ok = j.once[[3]string{kind, c.step, key}] })
	return e, ok
}

func (c *Context) entry(action, did string) audit.Entry { return c.driver.entry(action, did) }

func (c *Context) record(entry audit.Entry, key string, e event, also func(*audit.Tx) error) error {
	e.Step, e.Key = c.step, key
	if e.Kind == kindIntent && c.Err() != nil {
		return c.Err()
	}
	return c.driver.commit(c.visit, entry, func(tx *audit.Tx, j *journal) (event, error) {
		if e.Kind == kindAsk && j.Status == Waiting {
			return e, ErrPaused // another branch asked first, and a run has one question at a time
		}
		if also != nil {
			return e, also(tx)
		}
		return e, nil
	})
}
