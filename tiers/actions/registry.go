package actions

import (
	"maps"
	"slices"
	"strings"

	"max/audit"
	"max/internal/problem"
)

// Registry is every action, by name. It is filled at start-up, and only read afterwards.
type Registry struct {
	log     *audit.Log
	actions map[string]*Action
	effects map[string]Recoverable
}

// NewRegistry returns a registry with no actions.
func NewRegistry(log *audit.Log) *Registry {
	return &Registry{log: log, actions: map[string]*Action{}, effects: map[string]Recoverable{}}
}

// Add registers actions, and the effects that they make.
func (r *Registry) Add(actions []*Action, effects []Recoverable) {
	for _, a := range actions {
		if r.actions[a.Name] != nil {
			panic("two actions are named " + a.Name)
		}
		r.actions[a.Name] = a
	}
	for _, e := range effects {
		r.effects[e.name()] = e
	}
}

// Get returns the action of this name, or nil.
func (r *Registry) Get(name string) *Action { return r.actions[name] }

// All lists the actions by name.
func (r *Registry) All() []*Action {
	return slices.SortedFunc(maps.Values(r.actions), func(a, b *Action) int {
		return strings.Compare(a.Name, b.Name)
	})
}

// Plan decides a call and passes it through the guard. It has no effect.
func (r *Registry) Plan(c Context, call Call) Plan {
	a := r.actions[call.Action]
	p := Plan{Call: call, action: a, log: r.log, context: c}
	if a == nil {
		return p.Failing(problem.New(UnknownAction, "there is no action %q", call.Action).
			Advise("`max actions` lists them"))
	}
	if err := r.admit(a, c.Caller); err != nil {
		return p.Failing(err)
	}
	if c.Via != Conversation { // there the arguments come from typed code, and what is missing is asked for
		args, err := a.checked(call.arguments())
		if err != nil {
			return p.Failing(err)
		}
		p.Call.Args = args
	}
	decided, err := a.decide(c, p.Call.arguments())
	if err == nil {
		err = guard(a, decided, c.Caller)
	}
	if err != nil {
		return p.Failing(err)
	}
	p.outcome, p.final = decided, a.Risk == Final
	return p
}
