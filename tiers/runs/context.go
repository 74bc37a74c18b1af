package runs

import (
	"context"
	"errors"
	"time"

	"max/audit"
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

func (c *Context) recall(kind, key string) (e event, ok bool) {
	c.driver.with(func(j *journal) { e, ok = j.once[onceKey{kind: kind, step: c.step, key: key}] })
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
