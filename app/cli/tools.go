package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/audit"
	"max/tiers/runs/tools"
	"max/tiers/runs/trust"
)

func (c *call) toolsCommand() *cobra.Command {
	allow := c.command("allow NAME", "Start or contact a server, and allow its tools; SERVER/TOOL allows one", cobra.ExactArgs(1),
		func(ctx context.Context, m *core.Core, args []string) error {
			allowed, err := m.Tools.Allow(ctx, audit.CommandLine, args[0])
			if err != nil {
				return err
			}
			return c.printTools(m, func(name string) bool {
				return slices.ContainsFunc(allowed, func(t tools.Tool) bool { return t.Name == name })
			})
		})
	deny := c.command("deny NAME", "Stop allowing a server or a tool", cobra.ExactArgs(1), func(_ context.Context, m *core.Core, args []string) error {
		if err := m.Tools.Deny(audit.CommandLine, args[0]); err != nil {
			return err
		}
		return c.print(map[string]any{"name": args[0], "allowed": false}, "%s is no longer allowed.", args[0])
	})
	stage := c.trustCommand("stage NAME new|supervised|trusted", "Promote or demote a tool or a skill", func(m *core.Core, name, value string) error {
		return trust.Set(m.Log, audit.CommandLine, name, trust.Stage(strings.ToLower(value)))
	})
	readOnly := c.trustCommand("read-only NAME on|off", "Say that a tool changes nothing, so that once trusted it need not wait", func(m *core.Core, name, value string) error {
		if value != "on" && value != "off" {
			return usage("%q is not on or off", value)
		}
		return trust.MarkReadOnly(m.Log, audit.CommandLine, name, value == "on")
	})
	return group("tools", "MCP servers, their tools, and the trust in tools and skills", allow, deny, stage, readOnly,
		c.command("import FILE", "Read an mcpServers file; it starts nothing", cobra.ExactArgs(1), c.importServers),
		c.command("list", "Show the servers, tools and skills, with their stages", cobra.NoArgs, c.listTools))
}

func (c *call) importServers(_ context.Context, m *core.Core, args []string) error {
	outcomes, err := m.Tools.Import(audit.CommandLine, c.path(args[0]))
	if err != nil {
		return err
	}
	for _, o := range outcomes {
		detail := map[string]string{"skipped": ": " + o.Reason, "imported": fmt.Sprintf("; `max tools allow %s` allows it", o.Server)}[o.Outcome]
		if err := c.print(o, "%s\t%s%s", o.Server, o.Outcome, detail); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(outcomes, func(o tools.Imported) bool { return o.Outcome != "skipped" }) {
		return exitCode(1)
	}
	return nil
}

func (c *call) listTools(_ context.Context, m *core.Core, _ []string) error {
	for _, s := range tools.Servers(m.Log) {
		line := struct {
			Kind string `json:"kind"`
			tools.Server
		}{"server", s}
		if err := c.print(line, "%s\tserver\t%s\t%s", s.Name, map[bool]string{true: "allowed", false: "not allowed"}[s.Allowed], s.Address()); err != nil {
			return err
		}
	}
	return c.printTools(m, func(string) bool { return true })
}

func (c *call) printTools(m *core.Core, wanted func(name string) bool) error {
	for _, t := range m.AllTools() {
		if !wanted(t.Name) {
			continue
		}
		kind, state, description := "skill", string(t.Stage), strings.Join(strings.Fields(t.Description), " ")
		if strings.Contains(t.Name, "/") {
			kind = "tool"
		}
		switch {
		case t.Changed:
			state = "changed, so not allowed"
		case !t.Allowed:
			state = "not allowed"
		case t.Offer != "":
			state += fmt.Sprintf(", and has earned `max tools stage %s %s`", t.Name, t.Offer)
		}
		if t.ReadOnly {
			state += ", read-only"
		}
		line := struct {
			Kind string `json:"kind"`
			core.Tool
		}{kind, t}
		if err := c.print(line, "%s\t%s\t%s\t%s", t.Name, kind, state, description); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) trustCommand(use, short string, set func(m *core.Core, name, value string) error) *cobra.Command {
	return c.command(use, short, cobra.ExactArgs(2), func(_ context.Context, m *core.Core, args []string) error {
		if !slices.ContainsFunc(m.AllTools(), func(t core.Tool) bool { return t.Name == args[0] }) {
			return fmt.Errorf("there is no tool or skill %q; `max tools list` shows their names", args[0])
		}
		if err := set(m, args[0], args[1]); err != nil {
			return err
		}
		return c.printTools(m, func(name string) bool { return name == args[0] })
	})
}
