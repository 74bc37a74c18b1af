package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/internal/paths"
	"max/internal/phrase"
	"max/retrieval/facts"
	"max/tiers/skills/memory"
)

func (c *call) memoryCommands() []*cobra.Command {
	var history, yes bool
	list := c.command("list [WORDS]", "List the facts that hold, with their sources", cobra.ArbitraryArgs,
		func(ctx context.Context, m *core.Core, args []string) error {
			found, err := m.Memory.Facts(ctx, strings.Join(args, " "), history)
			if err == nil && len(found) == 0 {
				fmt.Fprintln(c.Err, "No facts.")
			}
			return errors.Join(err, c.printFacts(found))
		})
	list.Flags().BoolVar(&history, "all", false, "also the facts that were replaced or corrected")

	forget := c.command("forget ID|WORDS", "Remove facts for good, with their history and every copy",
		cobra.MinimumNArgs(1),
		func(ctx context.Context, m *core.Core, args []string) error {
			return c.forget(ctx, m, strings.Join(args, " "), yes)
		})
	forget.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")

	export := c.command("export [FILE]", "Write every fact, history included, as JSON lines",
		cobra.MaximumNArgs(1), c.exportFacts)
	return []*cobra.Command{group("memory", "List, forget and export facts", list, forget, export)}
}

func (c *call) printFacts(list []facts.Fact) error {
	for _, f := range list {
		if err := c.print(f, "%s", factLine(f)); err != nil {
			return err
		}
	}
	return nil
}

func factLine(f facts.Fact) string {
	text := f.Statement
	if f.Question != "" {
		text = f.Question + "? " + text
	}
	if !f.Holds() {
		text += fmt.Sprintf(" (%s since %s)", f.Ended, f.Until.Format(time.DateOnly))
	}
	return fmt.Sprintf("%s\t%s\t%s\t(%s in audit row %d: %q)",
		f.ID, f.From.Format(time.DateOnly), oneLine(text), f.Source.Kind, f.Source.Seq, f.Source.Quote)
}

// forget asks first unless it was given an id, which leaves no doubt about what is meant. An id
// is no yes to deleting a note, a list item or a reminder.
func (c *call) forget(ctx context.Context, m *core.Core, what string, yes bool) error {
	found, err := m.Memory.Matching(ctx, what)
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return fmt.Errorf("no fact matches %q; `max memory list --all` shows them with their ids", what)
	}
	var ids []string
	for _, f := range found {
		ids = append(ids, f.ID)
	}
	loss, err := m.Memory.Forgetting(ctx, ids)
	if err != nil {
		return err
	}
	named := slices.Contains(ids, what) && len(loss.Kept) == 0
	if !yes && !named && !c.confirmForgetting(ctx, loss) {
		return errors.New("nothing was forgotten; answer y, or add --yes")
	}
	gone, err := do[memory.Forgotten](ctx, m, "memory.forget", arguments{"ids": ids})
	if err != nil {
		return err
	}
	return c.print(gone, "Forgot %s.", factsAndCopies(len(gone.IDs), gone.Kept))
}

func factsAndCopies(count, copies int) string {
	if copies == 0 {
		return phrase.Count(count, "fact")
	}
	return fmt.Sprintf("%s and %d of your notes, list items and reminders", phrase.Count(count, "fact"), copies)
}

func (c *call) confirmForgetting(ctx context.Context, loss memory.Forgetting) bool {
	for _, f := range loss.Facts {
		fmt.Fprintln(c.Err, printable(factLine(f)))
	}
	for _, sentence := range loss.Sentences {
		fmt.Fprintf(c.Err, "%s\t%q\n", printable(sentence.Path), sentence.Quote)
	}
	for _, kept := range loss.Kept {
		fmt.Fprintf(c.Err, "%s\t%q\n", printable(kept.Where), kept.Text)
	}
	fmt.Fprintf(c.Err, "Forget %s? This cannot be undone, and the kept backups are replaced. [y/N] ",
		factsAndCopies(len(loss.Facts), len(loss.Kept)))
	answer := make(chan string, 1)
	go func() { // reading cannot be interrupted, so it is left behind when ctx ends
		line, _ := bufio.NewReader(c.In).ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case line := <-answer:
		return line == "y" || line == "yes"
	case <-ctx.Done():
		return false
	}
}

func (c *call) exportFacts(ctx context.Context, m *core.Core, args []string) error {
	found, err := m.Memory.Facts(ctx, "", true)
	if err != nil {
		return err
	}
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, f := range found {
		if err := encoder.Encode(f); err != nil {
			return err
		}
	}
	if len(args) == 1 {
		isFact := func(f facts.Fact) bool { return f.ID != "" && f.Statement != "" && f.Source.Kind != "" }
		return paths.Export(c.path(args[0]), isFact, &lines)
	}
	_, err = lines.WriteTo(c.Out)
	return err
}
