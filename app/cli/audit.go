package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/audit"
	"max/tiers/skills/config"
)

func (c *call) auditCommand() *cobra.Command {
	return group("audit", "Read and check the audit log",
		c.logCommand(),
		&cobra.Command{
			Use:   "verify [FILE]",
			Short: "Check the chain, or an exported copy of it",
			Args:  cobra.MaximumNArgs(1),
			RunE:  c.verify,
		},
		c.command("export [FILE]", "Write the rows and the signed note as JSON lines", cobra.MaximumNArgs(1), c.export),
		c.command("accept", "Record a break in the chain and leave read-only mode", cobra.NoArgs, c.accept))
}

func (c *call) logCommand() *cobra.Command {
	var filter audit.Filter
	list := func(ctx context.Context, m *core.Core, _ []string) error {
		c.warnIfBroken(m)
		rows, err := m.Log.Rows(ctx, filter)
		for _, row := range rows {
			if err := c.printRow(row); err != nil {
				return err
			}
		}
		return err
	}
	command := c.command("log", "List the rows, oldest first", cobra.NoArgs, list)
	command.Flags().IntVarP(&filter.Last, "last", "n", 0, "only this many rows, from the end")
	command.Flags().StringVar(&filter.Action, "action", "", "only actions that begin with this, such as timer")
	return command
}

// verify checks an exported copy without opening the data folder.
func (c *call) verify(cmd *cobra.Command, args []string) error {
	if len(args) == 1 {
		return c.verifyExport(c.path(args[0]))
	}
	return c.withCore(cmd.Context(), false, func(ctx context.Context, m *core.Core, _ []string) error {
		report, err := m.Log.Verify(ctx)
		if err != nil {
			return err
		}
		return c.printReport(report, "")
	}, args)
}

func (c *call) accept(ctx context.Context, m *core.Core, _ []string) error {
	accepted, err := do[config.Accepted](ctx, m, "audit.accept", nil)
	if err != nil {
		return err
	}
	return c.printRow(accepted.Row)
}

func (c *call) printRow(row audit.Row) error {
	text := fmt.Sprintf("%s (why: %s)", row.What, row.Why)
	switch {
	case row.Erased:
		text = "(erased)"
	case row.Undoable:
		text += fmt.Sprintf(" (undo: max undo %d)", row.Seq)
	}
	at := row.At.Format(time.DateTime)
	return c.print(row, "%d\t%s\t%s\t%s\t%s", row.Seq, at, row.Actor, row.Action, oneLine(text))
}

func (c *call) export(ctx context.Context, m *core.Core, args []string) error {
	if len(args) == 1 {
		return m.Log.ExportTo(ctx, c.path(args[0]))
	}
	buffered := bufio.NewWriter(c.Out)
	return errors.Join(m.Log.Export(ctx, buffered), buffered.Flush())
}

func (c *call) verifyExport(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	report, key, err := audit.VerifyExport(file)
	if err != nil {
		return err
	}
	return c.printReport(report, "\nSigned with the key "+key)
}

func (c *call) printReport(report audit.Report, footer string) error {
	text := fmt.Sprintf("The chain verifies: %d rows.", report.Rows)
	if report.Break != nil {
		text = fmt.Sprintf("The chain is broken at row %d: %s.", report.Break.Seq, report.Break.Reason)
	}
	for _, row := range report.Accepted {
		text += fmt.Sprintf("\nRow %d, %s: %s.", row.Seq, row.At.Format(time.DateTime), row.What)
	}
	if err := c.print(report, "%s%s", text, footer); err != nil || report.Break == nil {
		return err
	}
	return exitCode(1)
}

func (c *call) undoCommand() *cobra.Command {
	return c.command("undo [SEQ]", "Undo your last change, or the one in this audit row", cobra.MaximumNArgs(1),
		func(ctx context.Context, m *core.Core, args []string) (err error) {
			var seq int64
			if len(args) == 1 {
				if seq, err = strconv.ParseInt(args[0], 10, 64); err != nil || seq < 1 {
					return usage("%q is not the number of an audit row", args[0])
				}
			}
			row, err := m.Log.Undo(ctx, audit.CommandLine, seq)
			if err != nil {
				return err
			}
			return c.print(row, "%s", row.What)
		})
}
