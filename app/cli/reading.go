package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/audit"
	"max/retrieval"
	"max/tiers/actions"
	"max/tiers/skills/files"
)

func (c *call) readingCommands() []*cobra.Command {
	paths := cobra.MinimumNArgs(1)
	return []*cobra.Command{
		c.command("read PATH...", "Read files and folders into memory, and follow them from then on", paths, c.read),
		c.searchCommand(),
		group("files", "The files that MAX has read",
			c.command("list", "List the files, each with its outcome", cobra.NoArgs, c.listFiles),
			c.command("sources", "List the files and folders that MAX follows or leaves out",
				cobra.NoArgs, c.listSources),
			c.command("watch PATH...", "Have files and folders read in the background, without waiting",
				paths, c.watchFiles),
			c.command("remove PATH...", "Take files and folders out of memory; the files themselves stay",
				paths, c.removeFiles),
			c.command("status", "Say how far reading has got", cobra.NoArgs, c.readingStatus),
			c.command("rebuild", "Make the search indexes anew from the database", cobra.NoArgs, rebuildIndexes)),
	}
}

func rebuildIndexes(ctx context.Context, m *core.Core, _ []string) error {
	_, err := do[actions.Message](ctx, m, "files.rebuild", nil)
	return err
}

// eachResult prints what work reports. A file that failed fails the command, once the rest are done.
func (c *call) eachResult(names []string, work func(paths []string, report func(retrieval.Result)) error) error {
	paths := make([]string, len(names))
	for i, name := range names {
		if paths[i] = c.path(name); name == "" {
			return usage("a path is empty")
		}
	}
	var outcome error
	err := work(paths, func(r retrieval.Result) {
		if err := c.print(r, "%s", describeFile(r)); err != nil {
			outcome = err
		} else if r.Outcome == retrieval.Failed {
			outcome = exitCode(1)
		}
	})
	if err != nil {
		return err
	}
	return outcome
}

func describeFile(r retrieval.Result) string {
	return strings.TrimSuffix(fmt.Sprintf("%-9s %s: %s", r.Outcome, r.Path, r.Reason), ": ")
}

var errReadingStopped = errors.New(
	"reading was stopped; what was read is kept, and the rest is read when MAX next runs")

func (c *call) read(ctx context.Context, m *core.Core, args []string) error {
	return c.eachResult(args, func(paths []string, report func(retrieval.Result)) error {
		results, done := make(chan retrieval.Result), make(chan error)
		go func() {
			done <- m.Library.Read(ctx, audit.CommandLine, paths, func(r retrieval.Result) { results <- r })
		}()
		told := ""
		for progress := time.Tick(2 * time.Second); ; {
			select {
			case r := <-results:
				report(r)
			case <-progress:
				if status := m.Library.Status(); status.Incomplete() && describeReading(status) != told {
					told = describeReading(status)
					fmt.Fprintln(c.Err, told)
				}
			case err := <-done:
				if ctx.Err() != nil {
					return errReadingStopped
				}
				c.warn(m.Library.Status().QdrantFault)
				return err
			}
		}
	})
}

func (c *call) watchFiles(ctx context.Context, m *core.Core, args []string) error {
	return c.eachResult(args, func(paths []string, report func(retrieval.Result)) error {
		if c.host == nil || !c.host.resident {
			fmt.Fprintln(c.Err, "MAX is not running, so reading begins when it starts. `max read` reads now.")
		}
		watched, err := do[files.Watched](ctx, m, "files.watch", arguments{"paths": paths})
		for _, refused := range watched.Refused {
			report(refused)
		}
		return err
	})
}

func (c *call) warn(faults ...string) {
	for _, fault := range faults {
		if fault != "" {
			fmt.Fprintln(c.Err, "max:", printable(fault))
		}
	}
}

func describeReading(s retrieval.Status) string {
	if !s.Incomplete() {
		return "Reading is complete."
	}
	return fmt.Sprintf("Reading is incomplete. Files left: %d. Passages found by keyword only: %d.",
		s.FilesLeft, s.PassagesLeft)
}

func describeOtherKinds(counts string) string {
	if counts == "" {
		return ""
	}
	return "Of kinds that MAX does not read: " + counts + "."
}

func (c *call) readingStatus(ctx context.Context, m *core.Core, _ []string) error {
	m.Library.CatchUp(ctx)
	status := m.Library.Status()
	c.warn(status.Fault, status.QdrantFault)
	return c.print(status, "%s", strings.TrimSpace(describeReading(status)+" "+describeOtherKinds(status.OtherKinds)))
}

func (c *call) listFiles(ctx context.Context, m *core.Core, _ []string) error {
	m.Library.CatchUp(ctx)
	documents, err := m.Library.Documents(ctx)
	for _, d := range documents {
		line := describeFile(retrieval.Result{Path: d.Path, Outcome: d.Outcome, Reason: d.Reason})
		if err := c.print(d, "%s", line); err != nil {
			return err
		}
	}
	return err
}

func (c *call) listSources(ctx context.Context, m *core.Core, _ []string) error {
	m.Library.CatchUp(ctx)
	for _, s := range m.Library.Sources() {
		state := "followed"
		if s.Excluded {
			state = "left out"
		}
		if err := c.print(s, "%s  %s", state, s.Path); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) removeFiles(ctx context.Context, m *core.Core, args []string) error {
	return c.eachResult(args, func(paths []string, _ func(retrieval.Result)) (failed error) {
		for _, path := range paths {
			removed, err := do[files.Removed](ctx, m, "files.remove", arguments{"path": path})
			if err == nil {
				err = c.print(removed, "%s", removed.Reply(time.Now()).Text)
			}
			failed = errors.Join(failed, err)
		}
		return failed
	})
}
