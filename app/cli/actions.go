package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/spf13/cobra"

	"max/app/core"
	"max/audit"
	"max/tiers/actions"
	"max/tiers/turn"
)

// atControl is the caller of a command that stands for one action. Typing it is the yes.
var atControl = actions.Caller{Actor: audit.CommandLine, Via: actions.Control, Agreed: actions.Anything}

// arguments are those of an action, by name.
type arguments map[string]any

// do calls an action for a command of its own, and returns the typed result.
func do[R any](ctx context.Context, m *core.Core, action string, args arguments) (result R, _ error) {
	record, err := m.Conversation.Do(ctx, atControl, actions.NewCall(action, args))
	if err != nil {
		return result, err
	}
	return result, json.Unmarshal(record.Result, &result)
}

type shownAction struct {
	Name        string             `json:"name"`
	Description string             `json:"description"`
	Risk        actions.Risk       `json:"risk"`
	Schema      *jsonschema.Schema `json:"schema"`
	Result      *jsonschema.Schema `json:"result_schema"`
}

func showAction(a *actions.Action) shownAction {
	return shownAction{
		Name:        a.Name,
		Description: a.Description,
		Risk:        a.Risk,
		Schema:      a.Schema(),
		Result:      a.ResultSchema(),
	}
}

// named finds the action of this name, or all of this family.
func named(m *core.Core, name string) ([]*actions.Action, error) {
	found := slices.DeleteFunc(m.Actions.All(), func(a *actions.Action) bool {
		return a.Name != name && turn.Family(a.Name) != name
	})
	if len(found) == 0 {
		return nil, usage("there is no action %q; `max actions` lists them", name)
	}
	return found, nil
}

func (c *call) actionsCommand() *cobra.Command {
	list := func(_ context.Context, m *core.Core, args []string) (err error) {
		found := m.Actions.All()
		if len(args) == 1 {
			found, err = named(m, args[0])
		}
		for _, a := range found {
			text := fmt.Sprintf("%-20s %-8s %s", a.Name, a.Risk, a.Description)
			if len(args) == 1 {
				text += describeArguments(a.Schema())
			}
			if err := c.print(showAction(a), "%s", text); err != nil {
				return err
			}
		}
		return err
	}
	return c.command("actions [NAME]", "List all that MAX can do, or show the arguments of an action or a family",
		cobra.MaximumNArgs(1), list)
}

func describeArguments(schema *jsonschema.Schema) string {
	var text strings.Builder
	for _, name := range schema.PropertyOrder {
		property := schema.Properties[name]
		kind := property.Type
		if slices.Contains(schema.Required, name) {
			kind += ", required"
		}
		fmt.Fprintf(&text, "\n    %s", strings.TrimSpace(fmt.Sprintf("%s (%s) %s", name, kind, property.Description)))
	}
	return text.String()
}

func (c *call) doCommand() *cobra.Command {
	var yes bool
	run := func(ctx context.Context, m *core.Core, args []string) (outcome error) {
		c.warnIfBroken(m)
		m.Library.CatchUp(ctx)
		caller := atControl
		if !yes {
			caller.Agreed = ""
		}
		err := c.eachText(ctx, args[1:], func(text string) error {
			call := actions.Call{Action: args[0], Args: json.RawMessage(strings.TrimSpace(text))}
			record, err := m.Conversation.Do(ctx, caller, call)
			if code := c.explain(record, err); code != 0 {
				outcome = code
				if !c.json {
					return nil
				}
			}
			return c.print(record, "%s", describe(record, false))
		})
		if err != nil {
			return err
		}
		return outcome
	}
	command := c.command("do ACTION [JSON]", "Call an action with its arguments; - reads one object a line",
		cobra.RangeArgs(1, 2), c.reporting(run))
	command.Flags().BoolVarP(&yes, "yes", "y", false, "agree to a final or guarded action")
	return command
}

// explain writes why a call was not carried out, if it was not, and returns the exit code.
func (c *call) explain(record turn.Record, err error) exitCode {
	if record.Error == nil {
		return 0
	}
	cause := record.Error.Message
	if err != nil {
		cause = err.Error() // with its advice
	}
	switch record.Error.Code {
	case actions.NeedsYes:
		c.warn(record.Error.Message + " Add --yes to agree.")
	case actions.NeedsDetail:
		c.warn(fmt.Sprintf("%s Give the argument %q.", record.Error.Message, record.Error.Data["argument"]))
	case actions.UnknownAction, actions.BadArguments:
		c.warn(cause)
	default:
		c.warn(cause)
		return 1
	}
	return 2
}
