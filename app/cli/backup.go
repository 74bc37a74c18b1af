package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"max/app/core"
	"max/audit"
	"max/internal/paths"
)

// backupCommands open the database only to make a backup, so the others work when it is damaged.
func (c *call) backupCommands() []*cobra.Command {
	return []*cobra.Command{
		c.command("backup FILE", "Write all your data, without keys and models, to one file",
			cobra.ExactArgs(1), c.backUp),
		{
			Use:   "backups",
			Short: "List the backups that MAX keeps, newest first",
			Args:  cobra.NoArgs,
			RunE:  c.listBackups,
		},
		{
			Use:   "restore FILE",
			Short: "Check a backup and put it in the place of your data, which is kept",
			Args:  cobra.ExactArgs(1),
			RunE:  c.restore,
		},
	}
}

func (c *call) backUp(ctx context.Context, m *core.Core, args []string) error {
	file := c.path(args[0])
	if err := m.Log.Backup(ctx, file); err != nil {
		return err
	}
	return c.print(map[string]string{"file": file}, "Backed up to %s", file)
}

func (c *call) listBackups(*cobra.Command, []string) (err error) {
	kept := audit.Backups(paths.Home())
	if len(kept) == 0 {
		fmt.Fprintln(c.Err, "There are none yet. MAX makes one on each day that it runs.")
	}
	for _, k := range kept {
		size := humanize.Bytes(uint64(k.Bytes))
		err = errors.Join(err, c.print(k, "%s\t%s\t%s", k.Made.Format(time.DateTime), size, k.Path))
	}
	return err
}

func (c *call) restore(cmd *cobra.Command, args []string) error {
	restored, err := audit.Restore(cmd.Context(), paths.Home(), c.path(args[0]), audit.CommandLine)
	if errors.Is(err, audit.ErrBusy) {
		return errors.New("MAX is running, so nothing was restored; quit it, then restore again")
	} else if err != nil {
		return err
	}
	made := restored.Made.Local().Format(time.DateTime)
	text := fmt.Sprintf("Restored the backup of %s: %d rows verify.", made, restored.Rows)
	if restored.Replaced != "" {
		text += "\nWhat it replaced is kept in " + restored.Replaced
	}
	return c.print(restored, "%s", text)
}
