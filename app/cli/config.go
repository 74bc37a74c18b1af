package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/audit"
	"max/audit/settings"
)

type shownSetting struct {
	Key     string `json:"key"`
	Value   string `json:"value"`
	Default string `json:"default"`
	Help    string `json:"help"`
}

func (c *call) configCommand() *cobra.Command {
	show := func(m *core.Core, s *settings.Setting, label string) error {
		return c.print(shownSetting{s.Key, s.Get(m.Log), s.Default, s.Help}, "%s%s", label, s.Get(m.Log))
	}
	list := c.command("list", "Show every setting", cobra.NoArgs, func(_ context.Context, m *core.Core, _ []string) error {
		for _, s := range settings.Current(m.Log) {
			if err := show(m, s, s.Key+" = "); err != nil {
				return err
			}
		}
		return nil
	})
	get := c.command("get KEY", "Show one setting", cobra.ExactArgs(1), func(_ context.Context, m *core.Core, args []string) error {
		s, err := settings.Find(args[0])
		if err != nil {
			return err
		}
		return show(m, s, "")
	})
	set := c.command("set KEY VALUE", "Change a setting; an empty value restores its default", cobra.ExactArgs(2),
		func(_ context.Context, m *core.Core, args []string) error {
			if _, err := settings.Set(m.Log, audit.CommandLine, args[0], args[1]); err != nil {
				return err
			}
			s, err := settings.Find(args[0])
			if err != nil {
				return err
			}
			return show(m, s, s.Key+" = ")
		})

	var help strings.Builder
	help.WriteString("Settings:\n")
	for _, s := range settings.Table() {
		fmt.Fprintf(&help, "\n  %s\n      %s", s.Key, s.Help)
		if s.Default != "" {
			fmt.Fprintf(&help, " Default: %s.", s.Default)
		}
	}
	config := group("config", "Show and change settings", list, get, set)
	config.Long = help.String()
	return config
}
