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
)

func (c *call) readingCommands() []*cobra.Command {
	return []*cobra.Command{
		c.command("read PATH...", "Read files and folders into memory, and follow them from then on", cobra.MinimumNArgs(1), c.read),
		c.searchCommand(),
		group("files", "The files that MAX has read",
			c.command("list", "List the files, each with its outcome", cobra.NoArgs, c.listFiles),
			c.command("sources", "List the files and folders that MAX follows or leaves out", cobra.NoArgs, c.listSources),
			c.command("watch PATH...", "Have files and folders read in the background, without waiting", cobra.MinimumNArgs(1), c.watchFiles),
			c.command("remove PATH...", "Take files and folders out of memory; the files themselves stay", cobra.MinimumNArgs(1), c.removeFiles),
			c.command("status", "Say how far reading has got", cobra.NoArgs, c.readingStatus),
			c.command("rebuild", "Make the search indexes anew from the database", cobra.NoArgs,
				func(ctx context.Context, m *core.Core, _ []string) error {
					return m.Library.Rebuild(ctx, audit.CommandLine)
				})),
	}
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
					return errors.New("reading was stopped; what was read is kept, and the rest is read when MAX next runs")
				}
				c.warn(m.Library.Status().QdrantFault)
				return err
			}
		}
	})
}

func (c *call) watchFiles(_ context.Context, m *core.Core, args []string) error {
	return c.eachResult(args, func(paths []string, report func(retrieval.Result)) error {
		if c.host == nil || !c.host.resident {
			fmt.Fprintln(c.Err, "MAX is not running, so reading begins when it starts. `max read` reads now.")
		}
		return m.Library.Watch(audit.CommandLine, paths, report)
	})
}

func (c *call) warn(faults ...string) {
	for _, fault := range faults {
		if fault != "" {
			fmt.Fprintln(c.Err, "max:", printable(fault))
		}
	}
}

func (c *call) searchCommand() *cobra.Command {
	var k int
	command := c.command("search QUERY", "Find passages in what MAX has read; - reads one query a line from standard input", cobra.MinimumNArgs(1),
		func(ctx context.Context, m *core.Core, args []string) error {
			m.CatchUp(ctx)
			var outcome error
			err := c.eachText(ctx, args, func(query string) error {
				hits, err := m.Library.Search(ctx, query, k)
				result := searchResult{Query: query, Hits: append([]retrieval.Hit{}, hits...), Incomplete: m.Library.Status().Incomplete()}
				if err != nil {
					result.Error, outcome = err.Error(), exitCode(1)
					c.warn(result.Error)
				}
				return c.print(result, "%s", describeHits(hits))
			})
			status := m.Library.Status()
			if c.warn(status.Fault, status.QdrantFault); status.Incomplete() {
				c.warn(describeReading(status))
			}
			if err != nil {
				return err
			}
			return outcome
		})
	command.Flags().IntVarP(&k, "hits", "k", 10, "how many passages to give")
	command.PreRunE = func(*cobra.Command, []string) error {
		if k < 1 || k > retrieval.MostHits {
			return usage("-k must be from 1 to %d", retrieval.MostHits)
		}
		return nil
	}
	return command
}

type searchResult struct {
	Query      string          `json:"query"`
	Hits       []retrieval.Hit `json:"hits"`
	Incomplete bool            `json:"incomplete,omitempty"`
	Error      string          `json:"error,omitempty"`
}

func describeHits(hits []retrieval.Hit) string {
	if len(hits) == 0 {
		return "Nothing found."
	}
	var text strings.Builder
	for _, h := range hits {
		fmt.Fprintf(&text, "%.2f  %s", h.Score, h.Path)
		if h.Page > 0 {
			fmt.Fprintf(&text, ", page %d", h.Page)
		}
		words := h.Text
		if h.Labelled != "" {
			words = h.Labelled
		}
		fmt.Fprintf(&text, "\n      %s\n", strings.Join(strings.Fields(words), " "))
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func describeReading(s retrieval.Status) string {
	if !s.Incomplete() {
		return "Reading is complete."
	}
	return fmt.Sprintf("Reading is incomplete. Files left: %d. Passages found by keyword only: %d.", s.FilesLeft, s.PassagesLeft)
}

func (c *call) readingStatus(ctx context.Context, m *core.Core, _ []string) error {
	m.CatchUp(ctx)
	status := m.Library.Status()
	c.warn(status.Fault, status.QdrantFault)
	return c.print(status, "%s", describeReading(status))
}

func (c *call) listFiles(ctx context.Context, m *core.Core, _ []string) error {
	m.CatchUp(ctx)
	documents, err := m.Library.Documents(ctx)
	for _, d := range documents {
		if err := c.print(d, "%s", describeFile(retrieval.Result{Path: d.Path, Outcome: d.Outcome, Reason: d.Reason})); err != nil {
			return err
		}
	}
	return err
}

func (c *call) listSources(ctx context.Context, m *core.Core, _ []string) error {
	m.CatchUp(ctx)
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
			n, err := m.Library.Remove(ctx, audit.CommandLine, path)
			if err == nil {
				err = c.print(map[string]any{"path": path, "removed": n}, "Removed %s. Files taken out of memory: %d.", path, n)
			}
			failed = errors.Join(failed, err)
		}
		return failed
	})
}
