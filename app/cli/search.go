package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/retrieval"
)

func (c *call) searchCommand() *cobra.Command {
	var k int
	command := c.command("search QUERY",
		"Find passages in what MAX has read; - reads one query a line from standard input",
		cobra.MinimumNArgs(1),
		func(ctx context.Context, m *core.Core, args []string) error { return c.search(ctx, m, args, k) })
	command.Flags().IntVarP(&k, "hits", "k", 10, "how many passages to give")
	command.PreRunE = func(*cobra.Command, []string) error {
		if k < 1 || k > retrieval.MostHits {
			return usage("-k must be from 1 to %d", retrieval.MostHits)
		}
		return nil
	}
	return command
}

func (c *call) search(ctx context.Context, m *core.Core, args []string, k int) (outcome error) {
	m.Library.CatchUp(ctx)
	err := c.eachText(ctx, args, func(query string) error {
		hits, err := m.Library.Search(ctx, query, k)
		result := searchResult{
			Query:      query,
			Hits:       append([]retrieval.Hit{}, hits...),
			Incomplete: m.Library.Status().Incomplete(),
		}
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
	return cmp.Or(err, outcome)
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
