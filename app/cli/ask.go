package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/audit"
	"max/tiers/skill"
)

func (c *call) askCommand() *cobra.Command {
	var dryRun bool
	var clock string
	var now time.Time
	command := c.command("ask TEXT", "Run one typed turn; - reads one a line from standard input", cobra.MinimumNArgs(1),
		c.reporting(func(ctx context.Context, m *core.Core, args []string) error {
			c.warnIfBroken(m)
			if !dryRun {
				m.CatchUp(ctx)
			}
			var outcome error
			err := c.eachText(ctx, args, func(text string) error {
				var record skill.Record
				if dryRun {
					record = m.Engine.Preview(ctx, skill.Request{Text: text, Actor: audit.CommandLine, Now: now}).Record()
				} else {
					record = m.Ask(ctx, audit.CommandLine, text, nil)
				}
				if record.Status == skill.Failed {
					outcome = exitCode(1)
				}
				return c.print(record, "%s", describe(record, dryRun))
			})
			if err != nil {
				return err
			}
			return outcome
		}))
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
	command.Flags().BoolVar(&dryRun, "dry-run", false, "report the route and slots; change nothing and call no language model")
	command.Flags().StringVar(&clock, "now", "", "with --dry-run, the time to assume, such as 2030-01-31T09:00:00+01:00")
	return command
}

// parseClock takes RFC 3339, whose offset is then the person's, or a time in the local zone.
func parseClock(text string) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		if at, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return at, nil
		}
	}
	return time.Time{}, usage("--now %q is not a time such as 2030-01-31T09:00:00+01:00", text)
}

// describe is a turn's plain output: the reply and its sources, or for a dry run the route.
func describe(record skill.Record, dryRun bool) string {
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
