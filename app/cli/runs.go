package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/audit"
	"max/spendgate"
	"max/tiers/runs"
	"max/tiers/skills/oversight"
)

func (c *call) runCommands() []*cobra.Command {
	var last int
	show := func(ctx context.Context, m *core.Core, args []string) error {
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
	}
	command := c.command("runs [ID]", "Show workflow and agent runs, step by step", cobra.MaximumNArgs(1), show)
	command.Flags().IntVar(&last, "last", 50, "how many of the newest runs to show, besides any that has not ended")

	byID := func(name string) action {
		return func(ctx context.Context, m *core.Core, args []string) error {
			return c.steer(ctx, m, args[0], name, arguments{})
		}
	}
	stop := c.command("stop ID", "Cancel a run and reverse its changes", cobra.ExactArgs(1), byID("runs.stop"))
	stop.Aliases = []string{"cancel"}
	command.AddCommand(
		stop,
		c.command("keep ID", "End a run's countdown, and keep its changes", cobra.ExactArgs(1), byID("runs.keep")),
		c.command("rewind ID N", "Reverse a run to just before its step N, and go again", cobra.ExactArgs(2), c.rewind),
		c.command("resume", "Go on with the runs that a stop or a crash interrupted", cobra.NoArgs, c.resume))
	return []*cobra.Command{command, c.toolsCommand()}
}

func (c *call) rewind(ctx context.Context, m *core.Core, args []string) error {
	step, err := strconv.Atoi(args[1])
	if err != nil {
		return usage("%q is not a step's number; `max runs %s` shows them", args[1], args[0])
	}
	return c.steer(ctx, m, args[0], "runs.rewind", arguments{"step": step})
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
	if r.Interrupted && r.Status != runs.Countdown {
		status = "interrupted"
	}
	started := r.Started.Format("2006-01-02 15:04")
	text := strings.Join([]string{r.ID, started, r.Workflow, status, oneLine(r.Title)}, "\t")
	if withSteps {
		indent := strings.NewReplacer("\n", "\n          ").Replace
		for _, step := range r.Steps {
			text += fmt.Sprintf("\n%4d %s, %.0f ms, %s", step.N, step.Name, step.MS, spendgate.Micros(step.Micros))
			if step.Next != "" && !step.OnPath {
				text += ", rewound"
			}
			text += "\n     in:  " + indent(step.Input)
			text += "\n     out: " + indent(strings.TrimSpace(step.Output+"\n"+step.Error))
		}
		text += "\n" + told(r.Summary)
	}
	return c.print(r, "%s", text)
}

// told is what MAX has to say about a run, for the command line.
func told(s runs.Summary) string {
	if s.Interrupted && s.Status != runs.Countdown {
		return "It was interrupted. It goes on when MAX starts, or with `max runs resume`."
	}
	s.Actor = audit.CommandLine
	return oversight.NewReport(s).Reply(time.Now()).Text
}

// steer calls an action on a run, and prints what the run then comes to.
func (c *call) steer(ctx context.Context, m *core.Core, id, action string, args arguments) error {
	args["id"] = id
	if _, err := do[oversight.Report](ctx, m, action, args); err != nil {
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

type shownQuestion struct {
	*runs.Question
	Status runs.Status `json:"status"`
	Run    string      `json:"run"`
	Title  string      `json:"title"`
}

const questionLayout = `%s  %s
  Run:     %s, %s
  Asks:    %s
    | %s
`

// printQuestions prints what runs wait for, besides paid calls, and returns how many there are.
func (c *call) printQuestions(ctx context.Context, m *core.Core) (n int, err error) {
	open, err := m.Runs.List(ctx, 0)
	open = slices.DeleteFunc(open, func(s runs.Summary) bool {
		return s.Question == nil || s.Question.Kind == runs.Payment
	})
	for _, s := range open {
		q := shownQuestion{Question: s.Question, Status: s.Status, Run: s.ID, Title: s.Title}
		err = cmp.Or(err, c.print(q, questionLayout, q.ID, q.Status, q.Run, q.Title, q.Text, barred(q.Subject)))
	}
	return len(open), err
}

// orRun makes a command of the spend gate answer a run's question too, by the question's id or the
// run's. The words after the id are an edit's text or a rejection's reason.
func (c *call) orRun(verdict runs.Verdict, atGate action) action {
	return func(ctx context.Context, m *core.Core, args []string) error {
		s, waits := m.Runs.Waiting(ctx, args[0])
		if !waits {
			return atGate(ctx, m, args)
		}
		if s.Question.Kind == runs.Payment {
			err := atGate(ctx, m, append([]string{s.Question.ID}, args[1:]...))
			if err != nil || verdict == runs.Edit || c.json {
				return err
			}
			return c.outcome(ctx, m, s.ID)
		}
		text, err := c.wholeText(args[1:])
		if err != nil {
			return err
		}
		answer := arguments{"question": s.Question.ID, "verdict": verdict, "text": text}
		return c.steer(ctx, m, s.ID, "runs.answer", answer)
	}
}

// reporting makes a passing command write what MAX announces to standard error, and stay until the
// runs that it started have come to rest. A running MAX announces by itself.
func (c *call) reporting(act action) action {
	return func(ctx context.Context, m *core.Core, args []string) error {
		if c.host != nil && c.host.resident {
			return act(ctx, m, args)
		}
		listening, stop := context.WithCancel(context.WithoutCancel(ctx))
		notices, printed := m.Events.Subscribe(listening, core.EventNotice), make(chan struct{})
		go func() {
			defer close(printed)
			for event := range notices {
				fmt.Fprintln(c.Err, printable(event.Text))
				markHeard(event)
			}
		}()
		err := act(ctx, m, args)
		err = cmp.Or(err, m.Runs.Wait(ctx, ""))
		m.Conversation.Flush()
		stop()
		<-printed
		return err
	}
}

// markHeard lets the next words answer a printed announcement.
func markHeard(event core.Event) {
	if event.Notice != nil {
		event.Notice.Heard()
	}
}
