package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/audit"
	"max/tiers"
	"max/tiers/turn"
)

func (c *call) askCommand() *cobra.Command {
	var dryRun bool
	var clock string
	var now time.Time
	ask := func(ctx context.Context, m *core.Core, args []string) (outcome error) {
		c.warnIfBroken(m)
		if !dryRun {
			m.Library.CatchUp(ctx)
		}
		err := c.eachText(ctx, args, func(text string) error {
			var record turn.Record
			request := tiers.Request{Text: text, Actor: audit.CommandLine}
			if dryRun {
				record = m.Conversation.Preview(ctx, request, now).Record()
			} else {
				record = m.Conversation.Ask(ctx, request)
			}
			if record.Status == turn.Failed {
				outcome = exitCode(1)
			}
			return c.print(record, "%s", describe(record, dryRun))
		})
		return cmp.Or(err, outcome)
	}
	command := c.command("ask TEXT", "Run one typed turn; - reads one a line from standard input",
		cobra.MinimumNArgs(1), c.reporting(ask))
	command.PreRunE = func(*cobra.Command, []string) (err error) {
		if clock == "" {
			return nil
		}
		if !dryRun {
			return usage("--now works only with --dry-run")
		}
		now, err = parseClock(clock)
		return err
	}
	flags := command.Flags()
	flags.BoolVar(&dryRun, "dry-run", false, "report the route and slots; change nothing and call no language model")
	flags.StringVar(&clock, "now", "", "with --dry-run, the time to assume, such as 2030-01-31T09:00:00+01:00")
	return command
}

var clockLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime, "2006-01-02 15:04", time.DateOnly,
}

// parseClock takes RFC 3339, whose offset is then the person's, or a time in the local zone.
func parseClock(text string) (time.Time, error) {
	for _, layout := range clockLayouts {
		if at, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return at, nil
		}
	}
	return time.Time{}, usage("--now %q is not a time such as 2030-01-31T09:00:00+01:00", text)
}

// describe is a turn's plain output: the reply and its sources, or for a dry run the route.
func describe(record turn.Record, dryRun bool) string {
	if dryRun {
		slots, _ := json.Marshal(record.Slots) // plain data
		return fmt.Sprintf("tier %d\t%s\t%s\t%s", record.Tier, record.Skill, slots, record.Reply)
	}
	text := record.Reply
	for _, source := range record.Sources {
		if source.Path != "" {
			text += "\n  source: " + source.Path
			if source.Page > 0 {
				text += fmt.Sprintf(", page %d", source.Page)
			}
		}
	}
	return text
}

func (c *call) warnIfBroken(m *core.Core) {
	if broken := m.Log.Broken(); broken != nil {
		fmt.Fprintf(c.Err, "max: %v\n", broken)
	}
}
