package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/app/mcpserver"
	"max/app/socket"
	"max/audit"
	"max/audit/settings"
	"max/tiers/actions"
	"max/tiers/skills/config"
	"max/tiers/turn"
)

func (c *call) mcpCommand() *cobra.Command {
	serve := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the actions that you have switched on to an MCP client, on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := mcpserver.Serve(cmd.Context(), relay{c.Dir}, version, c.In, c.Out)
			if errors.Is(err, context.Canceled) {
				return nil
			}
			return err
		},
	}
	relayed := c.command("call CLIENT ACTION JSON", "", cobra.ExactArgs(3), c.callForClient)
	relayed.Hidden = true
	serve.AddCommand(
		relayed,
		c.command("list", "Show the actions that can be offered, and which are", cobra.NoArgs, c.listShared),
		c.command("allow ACTION...", "Offer actions, or whole families such as list", cobra.MinimumNArgs(1),
			c.share(true)),
		c.command("deny ACTION...", "Stop offering actions or families", cobra.MinimumNArgs(1), c.share(false)),
	)
	return serve
}

type sharedAction struct {
	shownAction
	Allowed bool `json:"allowed"`
}

func (c *call) listShared(_ context.Context, m *core.Core, _ []string) error {
	for _, a := range m.Actions.All() {
		if !a.Delegable() {
			continue
		}
		shown, state := sharedAction{showAction(a), a.Shared(m.Log)}, "off"
		if shown.Allowed {
			state = "on"
		}
		if err := c.print(shown, "%-4s%-20s %-7s %s", state, a.Name, a.Risk, a.Description); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) share(on bool) action {
	return func(ctx context.Context, m *core.Core, names []string) error {
		shared := settings.List(settings.SharedActions.Get(m.Log))
		for _, name := range names {
			found, err := named(m, name)
			if err != nil {
				return err
			}
			if on && !slices.ContainsFunc(found, (*actions.Action).Delegable) {
				return errors.New(name + " is only for a person, so it is never offered; " +
					"`max mcp list` shows what can be")
			}
			for _, a := range found {
				shared = slices.DeleteFunc(shared, func(s string) bool { return s == a.Name })
				if on && a.Delegable() {
					shared = append(shared, a.Name)
				}
			}
		}
		slices.Sort(shared)
		change := arguments{"key": settings.SharedActions.Key, "value": strings.Join(shared, ",")}
		setting, err := do[config.Setting](ctx, m, "config.set", change)
		if err != nil {
			return err
		}
		if len(shared) == 0 {
			return c.print(setting, "MCP clients are offered nothing.")
		}
		return c.print(setting, "MCP clients are offered %s.", strings.Join(shared, ", "))
	}
}

func (c *call) callForClient(ctx context.Context, m *core.Core, args []string) error {
	m.Library.CatchUp(ctx)
	caller := actions.Caller{Actor: audit.Client + args[0], Via: actions.MCP}
	record, _ := m.Conversation.Do(ctx, caller, actions.Call{Action: args[1], Args: json.RawMessage(args[2])})
	return c.print(record, "%s", record.Reply) // the record has any error
}

// relay makes each request of an MCP client a command of its own.
type relay struct{ dir string }

func (r relay) Offers(ctx context.Context) (offers []mcpserver.Offer, err error) {
	lines, err := r.run(ctx, "list")
	for err == nil && lines.More() {
		var line struct {
			mcpserver.Offer
			Allowed bool `json:"allowed"`
		}
		if err = lines.Decode(&line); line.Allowed {
			offers = append(offers, line.Offer)
		}
	}
	return offers, err
}

func (r relay) Call(ctx context.Context, client string, call actions.Call) (record turn.Record, _ error) {
	lines, err := r.run(ctx, "call", "--", client, call.Action, string(call.Args))
	if err != nil {
		return record, err
	}
	return record, lines.Decode(&record)
}

func (r relay) run(ctx context.Context, args ...string) (*json.Decoder, error) {
	var out, complaint bytes.Buffer
	command := socket.Command{Args: append([]string{"mcp", "--json"}, args...), Dir: r.dir}
	if Run(ctx, command, socket.Streams{In: strings.NewReader(""), Out: &out, Err: &complaint}, nil) != 0 {
		return nil, errors.New(strings.TrimSpace(complaint.String()))
	}
	return json.NewDecoder(&out), nil
}
