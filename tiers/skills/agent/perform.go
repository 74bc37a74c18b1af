package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"max/tiers/actions"
	"max/tiers/runs"
	"max/tiers/runs/tools"
	"max/tiers/runs/trust"
	"max/tiers/skills/agent/delegate"
	"max/tiers/turn"
)

const (
	// errorLead begins the result of a call that failed.
	errorLead = "Error: "

	longestSpokenValue = 120 // bytes
)

// perform waits for a person if the tool's stage calls for it, and then makes the call.
func (a *agent) perform(c *runs.Context, s *state, next *call) (string, error) {
	if !s.offers(next.Tool) {
		return "", fmt.Errorf("there is no tool %s", next.Tool)
	}
	standing := trust.Of(a.Log, next.Tool)
	asks := c.Asked(delegate.Key) || !c.Begun(delegate.Key) && standing.Waits(!isMCP(next.Tool))
	if asks {
		if err := askToUse(c, standing, next, a.nativeTool(s, next.Tool).Parameters); err != nil {
			return "", err
		}
	}
	if isMCP(next.Tool) {
		return a.callServer(c, s, *next, standing.ReadOnly)
	}
	return a.callAction(c, s, *next, asks)
}

// askToUse returns nil once the person has approved the call, or edited it.
func askToUse(c *runs.Context, standing trust.Standing, next *call, schema json.RawMessage) error {
	question := runs.Question{
		Kind:    runs.Use,
		Tool:    next.Tool,
		Subject: string(next.Args),
		Schema:  schema,
		Text:    "May I use " + next.Tool + " with " + readable(next.Args) + "?",
	}
	if isMCP(next.Tool) && !standing.ReadOnly {
		question.Text += " I can't undo it."
	}
	args, err := delegate.Ask(c, question)
	if err == nil {
		next.Args = args
	}
	return err
}

// readable words a call's arguments for a question that may be spoken.
func readable(args json.RawMessage) string {
	var fields map[string]json.RawMessage
	if json.Unmarshal(args, &fields) != nil || len(fields) == 0 {
		return "no arguments"
	}
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		parts = append(parts, name+" "+clip(string(fields[name]), longestSpokenValue))
	}
	return strings.Join(parts, ", ")
}

func (s *state) why() string { return "The agent's goal is: " + s.Goal }

func (a *agent) callServer(c *runs.Context, s *state, next call, readOnly bool) (string, error) {
	return c.Effect(delegate.Key, runs.Effect{
		Entry:      a.Tools.Entry(next.Tool, next.Args, s.why()),
		Repeatable: readOnly,
		Do: func(ctx context.Context) (string, error) {
			result, err := a.Tools.Call(ctx, next.Tool, next.Args)
			if errors.Is(err, tools.ErrNoAnswer) {
				err = fmt.Errorf("%w, so %w", err, runs.ErrNoOutcome)
			}
			return cmp.Or(result, nothing), err
		},
	})
}

func (a *agent) callAction(c *runs.Context, s *state, next call, approved bool) (string, error) {
	if what, made := c.Changed(delegate.Key); made {
		return what, nil
	}
	request, err := a.checked(s, next, approved || s.Cloud)
	if err != nil {
		return "", err
	}
	deed := delegate.Deed{Log: a.Log, Why: s.why(), Approved: approved, Reads: !a.changes(next.Tool)}
	if deed.Reads {
		deed.Output = finding
	}
	if err := a.Behind(c, func(ctx context.Context) error {
		deed.Plan = delegate.Plan(ctx, a.Actions, request)
		return ctx.Err()
	}); err != nil {
		return "", err
	}
	return deed.Carry(c)
}

// finding is what an action has read: its items a line each, or else its reply.
func finding(plan actions.Plan) string {
	var fields map[string]json.RawMessage
	var items []string
	_ = json.Unmarshal(encode(plan.Result()), &fields) // a result that is no object has no items
	if json.Unmarshal(fields["items"], &items) == nil {
		return bullets(items)
	}
	if reply := plan.Reply(); reply.Certainty != turn.Unknown {
		return cmp.Or(reply.Text, nothing)
	}
	return nothing
}

func bullets(lines []string) string {
	if len(lines) == 0 {
		return nothing
	}
	return "- " + strings.Join(lines, "\n- ")
}
