package timer

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"max/audit"
	"max/tiers/router"
	"max/tiers/skill"
)

const longestLabel = 100

// View is a timer as the window shows it.
type View struct {
	ID, Label    string
	Length, Left time.Duration
	Ends         time.Time // meaningless while paused
	Paused       bool
}

// List returns the timers, oldest first.
func List(state audit.State, now time.Time) (views []View) {
	for _, t := range timers.All(state) {
		views = append(views, View{t.ID, t.Label, t.length(), t.left(now), t.Ends, t.paused()})
	}
	return views
}

// Edit is a change made without words.
type Edit struct {
	// Verb is set, pause, resume, add, subtract, change, restart, rename or cancel.
	Verb   string
	ID     string        // for all but set
	Label  string        // for set and rename
	Amount time.Duration // for set, add, subtract and change
}

// Apply commits an edit as the same request in words would be.
func Apply(log *audit.Log, actor string, e Edit) error {
	o := order{Verb: e.Verb, ID: e.ID, Amount: e.Amount, NewName: strings.TrimSpace(e.Label)}
	if e.Verb == "set" {
		o.Label = o.NewName
	}
	switch {
	case Skill.Verbs["timer."+e.Verb] == nil || e.ID == "" && e.Verb != "set":
		return fmt.Errorf("%q is not an edit of one timer", e.Verb)
	case o.lacksAmount():
		return errors.New("the timer needs a length of time")
	case len(o.NewName) > longestLabel:
		return fmt.Errorf("the name is too long; keep it to %d letters", longestLabel)
	}
	plan := o.plan(router.Call{Request: skill.Request{Now: time.Now()}, Log: log})
	if plan.Act == nil {
		return errors.New(plan.Reply)
	}
	_, err := log.Commit(audit.Entry{Actor: actor, Action: plan.Skill, What: plan.Reply, Why: "The person edited a timer"}, plan.Act)
	return err
}
