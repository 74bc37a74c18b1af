package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/audit/settings"
	"max/tiers/skills/config"
)

func (c *call) configCommand() *cobra.Command {
	command := group("config", "Show and change settings",
		c.command("list", "Show every setting", cobra.NoArgs, c.listSettings),
		c.command("get KEY", "Show one setting", cobra.ExactArgs(1), c.getSetting),
		c.command("set KEY VALUE", "Change a setting; an empty value restores its default",
			cobra.ExactArgs(2), c.setSetting))

	var help strings.Builder
	help.WriteString("Settings:\n")
	for _, s := range settings.Table() {
		fmt.Fprintf(&help, "\n  %s\n      %s", s.Key, s.Help)
		if s.Default != "" {
			fmt.Fprintf(&help, " Default: %s.", s.Default)
		}
	}
	command.Long = help.String()
	return command
}

func (c *call) listSettings(_ context.Context, m *core.Core, _ []string) error {
	for _, s := range settings.Current(m.Log) {
		shown := config.Show(m.Log, s)
		if err := c.print(shown, "%s = %s", shown.Key, shown.Value); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) getSetting(ctx context.Context, m *core.Core, args []string) error {
	s, err := do[config.Setting](ctx, m, "config.get", arguments{"key": args[0]})
	if err != nil {
		return err
	}
	return c.print(s, "%s", s.Value)
}

func (c *call) setSetting(ctx context.Context, m *core.Core, args []string) error {
	s, err := do[config.Setting](ctx, m, "config.set", arguments{"key": args[0], "value": args[1]})
	if err != nil {
		return err
	}
	if err := c.print(s, "%s = %s", s.Key, s.Value); err != nil || s.Key != settings.VoiceName.Key {
		return err
	}
	report, finish := c.progress()
	defer finish()
	if err := m.Setup.GetVoice(ctx, s.Value, report); err != nil {
		return fmt.Errorf("the voice is chosen, but MAX cannot speak in it yet: %w", err)
	}
	return nil
}
