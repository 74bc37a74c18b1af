package cli

import (
	"context"
	"errors"
	"slices"

	"max/app/core"
)

// afterRestart has act first record why the supervisor ran the command again, if it did.
func (c *call) afterRestart(act action) action {
	return func(ctx context.Context, m *core.Core, args []string) error {
		if c.Restart != "" {
			core.LogRestart(m.Log, c.Restart)
		}
		return act(ctx, m, args)
	}
}

var notRepeatable = []string{"ask", "do", "hear", "undo"}

// once keeps a restart from repeating a command's effect. Standard input is never read twice.
func (c *call) once(name string, act action) action {
	return func(ctx context.Context, m *core.Core, args []string) error {
		readsInput := slices.Equal(args, []string{"-"}) || name == "do" && slices.Equal(args[1:], []string{"-"})
		if c.Restart != "" && slices.Contains(notRepeatable, name) && !readsInput {
			return errors.New("the command crashed, and is not run again as it may have had its effect; " +
				"`max audit log` shows what was done")
		}
		return act(ctx, m, args)
	}
}
