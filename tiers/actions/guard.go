package actions

import (
	"cmp"
	"slices"
	"strings"

	"max/audit"
	"max/audit/settings"
)

// Via is the way by which a call arrives.
type Via int

// The ways to call an action.
const (
	Conversation Via = iota // words, spoken or typed, which anyone in the room may have said
	Control                 // a control in the window, or a command
	Agent
	MCP
)

// Caller is who asks, and what they have agreed to.
type Caller struct {
	Actor string // as the audit log names them
	Via   Via
	// Agreed is the warning that got a plain yes, or Anything.
	Agreed string
}

// Anything stands for a yes that was given in advance, as by --yes.
const Anything = "*"

// Delegable reports whether the agent may call the action, and an MCP client may be offered it.
func (a *Action) Delegable() bool { return !a.PersonOnly && (a.Risk == Read || a.Risk == Change) }

// Shared reports whether the person has switched the action on for MCP clients.
func (a *Action) Shared(state audit.State) bool {
	return a.Delegable() && slices.Contains(settings.List(settings.SharedActions.Get(state)), a.Name)
}

// admit refuses a caller who may not call the action at all.
func (r *Registry) admit(a *Action, caller Caller) error {
	switch {
	case caller.Via == Agent && !a.Delegable():
		return Refuse(NotAllowed, "Only a person can use %s.", a.Name)
	case caller.Via == MCP && !a.Shared(r.log):
		return Refuse(NotAllowed, "%s is not switched on for MCP clients.", a.Name)
	}
	return nil
}

// guard lets a decided outcome through, refuses it, or asks for a yes to it.
func guard(a *Action, o outcome, caller Caller) error {
	guarded := a.Risk == Guarded || o.guarded
	changesNothing := o.change == nil && o.pending == nil
	if changesNothing || !guarded && a.Risk != Final && !o.final {
		return nil
	}
	if o.final && (caller.Via == Agent || caller.Via == MCP) {
		return Refuse(NotAllowed, "Only a person can agree to this: %s", o.warning)
	}
	if guarded && caller.Via != Control {
		why := cmp.Or(o.warning, "I don't do that from conversation. Use its own control in the window.")
		return Refuse(NotAllowed, "%s", why)
	}
	question := o.warning
	if question == "" || o.guarded {
		question = "Shall I " + a.Deed() + "?"
	}
	if caller.Agreed == question || caller.Agreed == Anything && caller.Via == Control {
		return nil
	}
	return Ask(Question{Text: question, Takes: PlainYes})
}

// Deed words the action to follow "Shall I": "start a timer".
func (a *Action) Deed() string {
	clause := a.Description
	if end := strings.IndexAny(clause, ",.:;"); end > 0 {
		clause = clause[:end]
	}
	return strings.ToLower(clause[:1]) + clause[1:]
}
