package timer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/schedule"
)

// Adjusted is timers as a change has left them.
type Adjusted struct {
	Timers []Adjustment `json:"timers"`
	// Seconds is the amount that was given, or else the length that they were picked by.
	Seconds float64 `json:"seconds,omitempty"`
}

// Adjustment is one timer, and what happened to it.
type Adjustment struct {
	Timer
	Done deed `json:"done"`
}

type deed string

const (
	paused         deed = "paused"
	resumed        deed = "resumed"
	added          deed = "added"
	subtracted     deed = "subtracted"
	renamed        deed = "renamed"
	restarted      deed = "restarted"
	alreadyPaused  deed = "already paused"
	alreadyRunning deed = "already running"
	tooLittleLeft  deed = "too little left"
)

// Reply implements actions.Result.
func (a Adjusted) Reply(time.Time) (reply actions.Reply) {
	var sentences []string
	for _, t := range a.Timers {
		sentences = append(sentences, t.say(phrase.SayDuration(durationOf(a.Seconds))))
		reply.Refs = append(reply.Refs, refs(t.Timer)...)
	}
	reply.Text = strings.Join(sentences, " ")
	return reply
}

func (a Adjustment) say(amount string) string {
	left, done := phrase.SayDuration(durationOf(a.Left)), phrase.Capital(string(a.Done))
	switch a.Done {
	case restarted:
		return "OK. " + phrase.Capital(a.shortName()) + ", " + left + " from now."
	case added:
		done = "Added " + amount
	case subtracted:
		done = "Took off " + amount
	case tooLittleLeft:
		done = "That's more than remains"
	}
	return fmt.Sprintf("%s. The %s has %s left.", done, a.shortName(), left)
}

// edit gives a timer as a change leaves it.
type edit func(timer) (timer, deed)

// adjust edits the timers that were found, once it is plain that they are the ones meant.
func adjust(c actions.Context, p pick, found []timer, by time.Duration, e edit) (*actions.Outcome[Adjusted], error) {
	if err := p.settle(found, c.Now); err != nil {
		return nil, err
	}
	result := Adjusted{Seconds: cmp.Or(by.Seconds(), p.Length)}
	var changed []timer
	for _, t := range found {
		after, done := e(t)
		result.Timers = append(result.Timers, Adjustment{after.at(c.Now), done})
		if after != t {
			changed = append(changed, t)
		}
	}
	if len(changed) == 0 {
		return actions.Answer(result), nil
	}
	return actions.Commit(result, func(tx *audit.Tx) (err error) {
		for _, t := range changed {
			err = errors.Join(err, store(tx, t, e))
		}
		return err
	}), nil
}

func store(tx *audit.Tx, t timer, e edit) error {
	if t.rung {
		t, _ = e(t)
		return errors.Join(schedule.Drop(tx, t.ID), timers.Put(tx, t.ID, t))
	}
	current, ok := timers.Get(tx, t.ID)
	if !ok {
		return fmt.Errorf("the %s is over", nameOf(t.Label, t.Seconds))
	}
	current, _ = e(current)
	return timers.Put(tx, t.ID, current)
}

// preferring narrows the timers to those that pass a test, if any do.
func preferring(found []timer, test func(timer) bool) []timer {
	if !slices.ContainsFunc(found, test) {
		return found
	}
	return slices.DeleteFunc(found, func(t timer) bool { return !test(t) })
}

// runningOrRung finds the timers that a pick means, or else the last such one to have rung.
func (k keeper) runningOrRung(p pick, now time.Time) []timer {
	if found := p.among(timers.All(k.log)); len(found) > 0 {
		return found
	}
	over := p.among(rung(k.log, now, false))
	return over[max(0, len(over)-1):]
}

func (k keeper) pause(c actions.Context, args pick) (*actions.Outcome[Adjusted], error) {
	found := preferring(args.among(timers.All(k.log)), func(t timer) bool { return !t.paused() })
	return adjust(c, args, found, 0, func(t timer) (timer, deed) {
		if t.paused() {
			return t, alreadyPaused
		}
		t.Paused = c.Now
		return t, paused
	})
}

func (k keeper) resume(c actions.Context, args pick) (*actions.Outcome[Adjusted], error) {
	found := preferring(args.among(timers.All(k.log)), timer.paused)
	return adjust(c, args, found, 0, func(t timer) (timer, deed) {
		if !t.paused() {
			return t, alreadyRunning
		}
		t.Ends, t.Paused = c.Now.Add(t.left(c.Now)), time.Time{}
		return t, resumed
	})
}

func (k keeper) restart(c actions.Context, args pick) (*actions.Outcome[Adjusted], error) {
	return adjust(c, args, k.runningOrRung(args, c.Now), 0, func(t timer) (timer, deed) {
		return t.runFor(durationOf(t.Seconds), c.Now), restarted
	})
}

type renameArgs struct {
	pick
	Name string `json:"name" jsonschema:"the new name; empty takes the name away"`
}

func (k keeper) rename(c actions.Context, args renameArgs) (*actions.Outcome[Adjusted], error) {
	name, err := checkedLabel(args.Name)
	if err != nil {
		return nil, err
	}
	return adjust(c, args.pick, args.among(timers.All(k.log)), 0, func(t timer) (timer, deed) {
		t.Label = name
		return t, renamed
	})
}

type amountArgs struct {
	pick
	amount
}

// length reads the amount for timers that were found.
func (a amountArgs) length(found []timer, question string) (time.Duration, error) {
	if len(found) == 0 {
		return 0, a.missing()
	}
	return a.value(question, unitOf(found))
}

func (k keeper) add(c actions.Context, args amountArgs) (*actions.Outcome[Adjusted], error) {
	found := k.runningOrRung(args.pick, c.Now)
	more, err := args.length(found, "By how much?")
	if err != nil {
		return nil, err
	}
	return adjust(c, args.pick, found, more, func(t timer) (timer, deed) {
		if t.rung {
			return t.runFor(more, c.Now), restarted
		}
		t.Ends = t.Ends.Add(more)
		return t, added
	})
}

func (k keeper) subtract(c actions.Context, args amountArgs) (*actions.Outcome[Adjusted], error) {
	found := args.among(timers.All(k.log))
	less, err := args.length(found, "By how much?")
	if err != nil {
		return nil, err
	}
	return adjust(c, args.pick, found, less, func(t timer) (timer, deed) {
		if less >= t.left(c.Now) {
			return t, tooLittleLeft
		}
		t.Ends = t.Ends.Add(-less)
		return t, subtracted
	})
}

func (k keeper) change(c actions.Context, args amountArgs) (*actions.Outcome[Adjusted], error) {
	found := k.runningOrRung(args.pick, c.Now)
	length, err := args.length(found, "For how long?")
	if err != nil {
		return nil, err
	}
	return adjust(c, args.pick, found, length, func(t timer) (timer, deed) {
		return t.runFor(length, c.Now), restarted
	})
}
