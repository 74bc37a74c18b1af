package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/audit"
	"max/spendgate"
	run "max/tiers/runs"
	"max/tiers/skills/oversight"
)

func (c *call) runCommands() []*cobra.Command {
	var last int
	runs := c.command("runs [ID]", "Show workflow and agent runs, step by step", cobra.MaximumNArgs(1), func(ctx context.Context, m *core.Core, args []string) error {
		if len(args) == 1 {
			return c.printRun(ctx, m, args[0], true)
		}
		list, err := m.Runs.List(ctx, last)
		if err == nil && len(list) == 0 {
			fmt.Fprintln(c.Err, "There are no runs.")
		}
		for _, s := range list {
			err = cmp.Or(err, c.printRun(ctx, m, s.ID, false))
		}
		return err
	})
	runs.Flags().IntVar(&last, "last", 50, "how many of the newest runs to show, besides any that has not ended")
	steer := func(use, short string, act func(*run.Runner, string) run.Act) *cobra.Command {
		return c.command(use, short, cobra.ExactArgs(1), func(ctx context.Context, m *core.Core, args []string) error {
			return c.steer(ctx, m, args[0], act(m.Runs, args[0]))
		})
	}
	stop := steer("stop ID", "Cancel a run and reverse its changes", (*run.Runner).Stop)
	stop.Aliases = []string{"cancel"}
	runs.AddCommand(stop, steer("keep ID", "End a run's countdown, and keep its changes", (*run.Runner).Keep),
		c.command("rewind ID N", "Reverse a run to just before its step N, and go again", cobra.ExactArgs(2), func(ctx context.Context, m *core.Core, args []string) error {
			n, err := strconv.Atoi(args[1])
			if err != nil {
				return usage("%q is not a step's number; `max runs %s` shows them", args[1], args[0])
			}
			return c.steer(ctx, m, args[0], m.Runs.Rewind(args[0], n))
		}),
		c.command("resume", "Go on with the runs that a stop or a crash interrupted", cobra.NoArgs, c.resume))
	return []*cobra.Command{runs, c.toolsCommand()}
}

func (c *call) resume(ctx context.Context, m *core.Core, _ []string) error {
	open, err := m.Runs.List(ctx, 0)
	for _, s := range open {
		m.Runs.Continue(s.ID)
		err = cmp.Or(err, c.outcome(ctx, m, s.ID))
	}
	return err
}

func (c *call) printRun(ctx context.Context, m *core.Core, id string, withSteps bool) error {
	r, err := m.Runs.Get(ctx, id)
	if err != nil {
		return err
	}
	status := string(r.Status)
	if r.Interrupted && r.Status != run.Countdown {
		status = "interrupted"
	}
	text := fmt.Sprintf("%s\t%s\t%s\t%s\t%s", r.ID, r.Started.Format("2006-01-02 15:04"), r.Workflow, status, strings.Join(strings.Fields(r.Title), " "))
	if withSteps {
		indent := strings.NewReplacer("\n", "\n          ").Replace
		for _, step := range r.Steps {
			text += fmt.Sprintf("\n%4d %s, %.0f ms, %s", step.N, step.Name, step.MS, spendgate.Micros(step.Micros))
			if step.Next != "" && !step.OnPath {
				text += ", rewound"
			}
			text += "\n     in:  " + indent(step.Input) + "\n     out: " + indent(strings.TrimSpace(step.Output+"\n"+step.Error))
		}
		text += "\n" + told(r.Summary)
	}
	return c.print(r, "%s", text)
}

// told is what MAX has to say about a run, for the command line.
func told(s run.Summary) string {
	if s.Interrupted && s.Status != run.Countdown {
		return "It was interrupted. It goes on when MAX starts, or with `max runs resume`."
	}
	s.Actor = audit.CommandLine
	_, record := oversight.Report(s)
	return record.Reply
}

// steer commits a person's act, and prints what the run then comes to.
func (c *call) steer(ctx context.Context, m *core.Core, id string, act run.Act) error {
	if err := m.Runs.Do(audit.CommandLine, act); err != nil {
		return err
	}
	return c.outcome(ctx, m, id)
}

func (c *call) outcome(ctx context.Context, m *core.Core, id string) error {
	if err := m.Runs.Wait(ctx, id); err != nil {
		return err
	}
	r, err := m.Runs.Get(ctx, id)
	if err != nil {
		return err
	}
	if err := c.print(r, "%s", told(r.Summary)); err != nil || !r.Failed {
		return err
	}
	return exitCode(1)
}

// printQuestions prints what runs wait for, besides paid calls, and returns how many there are.
func (c *call) printQuestions(ctx context.Context, m *core.Core) (n int, err error) {
	open, err := m.Runs.List(ctx, 0)
	open = slices.DeleteFunc(open, func(s run.Summary) bool { return s.Question == nil || s.Question.Kind == run.Payment })
	for _, s := range open {
		q := s.Question
		card := struct {
			*run.Question
			Status run.Status `json:"status"`
			Run    string     `json:"run"`
			Title  string     `json:"title"`
		}{q, s.Status, s.ID, s.Title}
		err = cmp.Or(err, c.print(card, "%s  %s\n  Run:     %s, %s\n  Asks:    %s\n    | %s\n", q.ID, s.Status, s.ID, s.Title, q.Text, strings.ReplaceAll(q.Subject, "\n", "\n    | ")))
	}
	return len(open), err
}

// orRun makes a command of the spend gate answer a run's question too, by the question's id or the
// run's. The words after the id are an edit's text or a rejection's reason.
func (c *call) orRun(verdict run.Verdict, atGate action) action {
	return func(ctx context.Context, m *core.Core, args []string) error {
		s, waits := m.Runs.Waiting(ctx, args[0])
		if !waits {
			return atGate(ctx, m, args)
		}
		if s.Question.Kind == run.Payment {
			if err := atGate(ctx, m, append([]string{s.Question.ID}, args[1:]...)); err != nil || verdict == run.Edit || c.json {
				return err
			}
			return c.outcome(ctx, m, s.ID)
		}
		text, err := c.wholeText(args[1:])
		if err != nil {
			return err
		}
		return c.steer(ctx, m, s.ID, m.Runs.Answer(s.ID, s.Question.ID, run.Answer{Verdict: verdict, Text: text}))
	}
}

// reporting makes a passing command stay until the runs that it started have come to rest, and
// write their reports to standard error. A running MAX reports them itself.
func (c *call) reporting(act action) action {
	return func(ctx context.Context, m *core.Core, args []string) error {
		if c.host != nil && c.host.resident {
			return act(ctx, m, args)
		}
		listening, stop := context.WithCancel(context.WithoutCancel(ctx))
		notices := m.Events.Subscribe(listening, core.EventNotice)
		err := act(ctx, m, args)
		err = cmp.Or(err, m.Runs.Wait(ctx, ""))
		stop()
		for notice := range notices {
			fmt.Fprintln(c.Err, printable(notice.Text))
		}
		return err
	}
}
