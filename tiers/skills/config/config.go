// Package config has the actions on MAX itself: its settings, and a break in its audit log.
package config

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/tiers/actions"
	"max/tiers/skills/skill"
)

type config struct{ log *audit.Log }

// New declares the actions. No words lead to them.
func New(log *audit.Log) skill.Skill {
	c := config{log}
	spec := actions.ForPerson
	return skill.Skill{Actions: []*actions.Action{
		actions.Define(spec("config.get", "Show one setting.", actions.Read), c.get),
		actions.Define(spec("config.set", "Change a setting.", actions.Guarded), c.set),
		actions.Define(spec("audit.accept", "Record a break in the audit log, and leave read-only mode.",
			actions.Guarded), c.accept),
	}}
}

// Setting is a row of the table of settings, with its value.
type Setting struct {
	Key     string `json:"key"`
	Value   string `json:"value"`
	Default string `json:"default"`
	Help    string `json:"help"`
}

// Show gives a setting with its present value.
func Show(state audit.State, s *settings.Setting) Setting {
	return Setting{Key: s.Key, Value: s.Get(state), Default: s.Default, Help: s.Help}
}

// Reply implements actions.Result.
func (s Setting) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: fmt.Sprintf("%s is %q.", s.Key, s.Value)}
}

// Changed is a setting with its new value.
type Changed struct{ Setting }

// Reply implements actions.Result.
func (c Changed) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: fmt.Sprintf("Set %s to %q", c.Key, c.Value)}
}

type getArgs struct {
	Key string `json:"key"`
}

type setArgs struct {
	Key   string `json:"key"`
	Value string `json:"value" jsonschema:"empty restores the default"`
}

func (c config) get(_ actions.Context, args getArgs) (*actions.Outcome[Setting], error) {
	s, err := settings.Find(args.Key)
	if err != nil {
		return nil, err
	}
	return actions.Answer(Show(c.log, s)), nil
}

func (c config) set(_ actions.Context, args setArgs) (*actions.Outcome[Changed], error) {
	s, err := settings.Find(args.Key)
	if err != nil {
		return nil, err
	}
	value, err := s.Checked(args.Value)
	if err != nil {
		return nil, err
	}
	changed := Changed{Show(c.log, s)}
	changed.Value = cmp.Or(value, s.Default)
	return actions.Commit(changed, func(tx *audit.Tx) error { return s.Put(tx, args.Value) }), nil
}

// Accepted is the row that records a break.
type Accepted struct {
	Row audit.Row `json:"row"`
}

// Reply implements actions.Result.
func (a Accepted) Reply(time.Time) actions.Reply { return actions.Reply{Text: a.Row.What} }

func (c config) accept(call actions.Context, _ actions.None) (*actions.Outcome[Accepted], error) {
	return actions.Task(func(ctx context.Context) (Accepted, error) {
		row, err := c.log.Accept(ctx, call.Actor)
		return Accepted{row}, err
	}), nil
}
