package cli

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/spendgate"
)

func (c *call) spendCommand() *cobra.Command {
	var month string
	command := c.command("spend", "Show this month's budget and ledger", cobra.NoArgs,
		func(_ context.Context, m *core.Core, _ []string) error {
			at, err := time.Parse(spendgate.MonthLayout, month)
			if err != nil && month != "" {
				return usage("--month %q is not a month such as 2030-01", month)
			}
			spend := m.Gate.Spend(at)
			return c.print(spend, "%s", describeSpend(spend))
		})
	command.Flags().StringVar(&month, "month", "", "another month, such as 2030-01")
	return command
}

func describeSpend(s spendgate.Spend) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: budget %s, spent %s, reserved %s, left %s\n",
		s.Month, s.Budget, s.Spent, s.Reserved, s.Left)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table)
	for _, charge := range s.Ledger {
		at := charge.At.Format("2006-01-02 15:04")
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", at, charge.ID, charge.Model, charge.Amount, charge.Basis)
	}
	fmt.Fprintln(table)
	for _, total := range s.Models {
		fmt.Fprintf(table, "%s\t%d sent\t%s\n", total.Name, total.Calls, total.Amount)
	}
	_ = table.Flush() // into memory
	return strings.TrimSpace(text.String())
}
