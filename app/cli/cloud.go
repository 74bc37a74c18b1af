package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"max/app/core"
	"max/audit"
	"max/internal/keystore"
	"max/spendgate"
	run "max/tiers/runs"
)

func (c *call) cloudCommands() []*cobra.Command {
	approvals := c.command("approvals", "Show what waits for your yes", cobra.NoArgs, func(ctx context.Context, m *core.Core, _ []string) error {
		questions, err := c.printQuestions(ctx, m)
		if err != nil {
			return err
		}
		pending := m.Gate.Pending()
		if len(pending)+questions == 0 {
			fmt.Fprintln(c.Err, "Nothing is waiting.")
		}
		for _, request := range pending {
			if err := c.printCard(request, nil); err != nil {
				return err
			}
		}
		return nil
	})
	end := func(act func(*spendgate.Gate, string, string) (spendgate.Request, error)) action {
		return func(_ context.Context, m *core.Core, args []string) error {
			request, err := act(m.Gate, audit.CommandLine, args[0])
			if err != nil {
				return err
			}
			return c.print(shown(request), "The request %s is %s.", request.ID, request.Status)
		}
	}
	return []*cobra.Command{approvals, c.approveCommand(), c.editCommand(), c.retryCommand(), c.spendCommand(), c.keysCommand(),
		c.command("deny ID [REASON]", "Refuse a waiting or held request, or a run's step", cobra.MinimumNArgs(1), c.orRun(run.Reject, end((*spendgate.Gate).Deny))),
		c.command("cancel ID", "Stop a request, even one that is on its way", cobra.ExactArgs(1), end((*spendgate.Gate).Cancel))}
}

// shownRequest names the placeholders without their values, so that the output holds only what would be sent.
type shownRequest struct {
	spendgate.Request
	Replaced []string `json:"replaced"`
}

func shown(r spendgate.Request) shownRequest {
	s := shownRequest{r, []string{}}
	for _, replacement := range r.Replaced {
		s.Replaced = append(s.Replaced, replacement.Placeholder)
	}
	return s
}

func (c *call) printCard(r spendgate.Request, err error) error {
	if err != nil {
		return err
	}
	model, cost := r.Model, "at most "+r.Highest.String()
	if r.Address != "" {
		model += " at " + r.Address
	}
	if r.Estimate {
		cost = r.Highest.String() + ", an estimate: no cap can be enforced"
	} else if r.Price == nil {
		cost = "unknown"
	}
	if r.Price != nil && r.Price.Checked != "" {
		cost += " (prices of " + r.Price.Checked + ")"
	}
	problem := ""
	if r.Problem != "" {
		problem = "\n  Problem: " + r.Problem
	}
	return c.print(shown(r), "%s  %s\n  Model:   %s\n  Reason:  %s\n  Cost:    %s\n  Budget:  %s left%s\n  Text that leaves this PC:\n    | %s\n",
		r.ID, r.Status, model, r.Reason, cost, r.Left, problem, strings.ReplaceAll(r.Text, "\n", "\n    | "))
}

func (c *call) approveCommand() *cobra.Command {
	var digest string
	command := c.command("approve ID", "Send a waiting request once, release a held one or approve a run's step, and show the result", cobra.ExactArgs(1),
		c.orRun(run.Approve, func(ctx context.Context, m *core.Core, args []string) error {
			request, err := m.Gate.Approve(ctx, audit.CommandLine, args[0], digest)
			if err == nil && request.Status == spendgate.Sending {
				request, err = m.Gate.Wait(ctx, request.ID)
			}
			if err != nil {
				return err
			}
			return c.printResult(request)
		}))
	command.Aliases = []string{"release"}
	command.Flags().StringVar(&digest, "digest", "", "approve only if the request still has this digest, from max approvals --json")
	return command
}

func (c *call) printResult(r spendgate.Request) error {
	text := r.Answer
	switch r.Status {
	case spendgate.Answered:
		for _, call := range r.ToolCalls {
			text += fmt.Sprintf("\nCalls %s with %s", call.Name, call.Arguments)
		}
	case spendgate.Held:
		text = fmt.Sprintf("Held, and not sent: %s. Then release it with `max approve %s`.", r.Problem, r.ID)
	default:
		text += fmt.Sprintf("\nNo whole answer: %s. `max retry %s` queues it for another yes.", r.Problem, r.ID)
	}
	if err := c.print(shown(r), "%s", strings.TrimSpace(text)); err != nil {
		return err
	}
	if r.Truncated {
		fmt.Fprintln(c.Err, "The answer was cut off at its token limit, cloud.max_tokens.")
	}
	if r.Charge != nil && !c.json {
		fmt.Fprintf(c.Err, "Cost %s (%s); %s of the budget is left.\n", r.Charge.Amount, r.Charge.Basis, r.Left)
	}
	if r.Status != spendgate.Answered {
		return exitCode(1)
	}
	return nil
}

func (c *call) editCommand() *cobra.Command {
	var change spendgate.Change
	command := c.command("edit ID [TEXT]", "Change a request before it is sent, or a run's draft or arguments; - reads the text from standard input", cobra.MinimumNArgs(1),
		c.orRun(run.Edit, func(_ context.Context, m *core.Core, args []string) (err error) {
			if change.Question, err = c.wholeText(args[1:]); err != nil {
				return err
			}
			if change == (spendgate.Change{}) {
				return usage("edit needs a new question, --model or --drop-context")
			}
			return c.printCard(m.Gate.Edit(audit.CommandLine, args[0], change))
		}))
	command.Flags().StringVar(&change.Model, "model", "", "send it to this PROVIDER/MODEL instead")
	command.Flags().BoolVar(&change.DropContext, "drop-context", false, "send the question without the messages around it")
	return command
}

// wholeText is the arguments as one text or, for "-", all of standard input.
func (c *call) wholeText(args []string) (string, error) {
	if text := strings.Join(args, " "); text != "-" {
		return text, nil
	}
	text, err := io.ReadAll(io.LimitReader(c.In, 2*spendgate.LongestText))
	return strings.TrimPrefix(string(text), "\uFEFF"), err
}

func (c *call) retryCommand() *cobra.Command {
	var model string
	command := c.command("retry ID", "Queue a finished request again; it needs a new yes", cobra.ExactArgs(1),
		func(_ context.Context, m *core.Core, args []string) error {
			return c.printCard(m.Gate.Retry(audit.CommandLine, args[0], model))
		})
	command.Flags().StringVar(&model, "model", "", "queue it for this PROVIDER/MODEL instead")
	return command
}

func (c *call) spendCommand() *cobra.Command {
	var month string
	command := c.command("spend", "Show this month's budget and ledger", cobra.NoArgs, func(_ context.Context, m *core.Core, _ []string) error {
		at, err := time.Parse(spendgate.MonthLayout, month)
		if err != nil && month != "" {
			return usage("--month %q is not a month such as 2030-01", month)
		}
		s := m.Gate.Spend(at)
		var text strings.Builder
		fmt.Fprintf(&text, "%s: budget %s, spent %s, reserved %s, left %s\n", s.Month, s.Budget, s.Spent, s.Reserved, s.Left)
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table)
		for _, charge := range s.Ledger {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", charge.At.Format("2006-01-02 15:04"), charge.ID, charge.Model, charge.Amount, charge.Basis)
		}
		fmt.Fprintln(table)
		for _, total := range s.Models {
			fmt.Fprintf(table, "%s\t%d sent\t%s\n", total.Name, total.Calls, total.Amount)
		}
		_ = table.Flush() // into memory
		return c.print(s, "%s", strings.TrimSpace(text.String()))
	})
	command.Flags().StringVar(&month, "month", "", "another month, such as 2030-01")
	return command
}

type shownKey struct {
	Provider string `json:"provider"`
	Stored   bool   `json:"stored"`
}

func (c *call) keysCommand() *cobra.Command {
	set := c.command("set PROVIDER", "Store a key, read from standard input", cobra.ExactArgs(1), func(ctx context.Context, m *core.Core, args []string) error {
		key, err := bufio.NewReader(io.LimitReader(c.In, 2*keystore.LongestKey)).ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		provider := strings.ToLower(args[0])
		if err := m.SetKey(ctx, audit.CommandLine, provider, strings.TrimPrefix(key, "\uFEFF")); err != nil {
			return err
		}
		return c.print(shownKey{provider, true}, "The key for %s is in the system's key store.", provider)
	})
	// Only the process at the terminal can hide the typing, so it reads before the command is passed on.
	set.PreRunE = func(*cobra.Command, []string) error {
		terminal, ok := c.In.(*os.File)
		if !ok || !term.IsTerminal(int(terminal.Fd())) {
			return nil
		}
		fmt.Fprint(c.Err, "Key (not shown): ")
		key, err := term.ReadPassword(int(terminal.Fd()))
		fmt.Fprintln(c.Err)
		c.In = strings.NewReader(string(key))
		return err
	}
	remove := c.command("remove PROVIDER", "Delete a stored key", cobra.ExactArgs(1), func(ctx context.Context, m *core.Core, args []string) error {
		provider := strings.ToLower(args[0])
		if err := m.RemoveKey(ctx, audit.CommandLine, provider); err != nil {
			return err
		}
		return c.print(shownKey{provider, false}, "The key for %s is removed.", provider)
	})
	return group("keys", "Keep providers' API keys in the system's key store", set, remove)
}
