package core_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"max/app/core"
	"max/audit"
	"max/internal/testkit"
	"max/tiers"
	"max/tiers/turn"
)

func openForSkills(b *testing.B) *core.Core {
	testkit.Models(b)
	b.Setenv("MAX_HOME", b.TempDir())
	c, err := core.Open()
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = c.Close() })
	return c
}

func typed(text string) tiers.Request { return tiers.Request{Text: text, Actor: audit.CommandLine} }

func encoded(r turn.Record) string {
	slots, _ := json.Marshal(r.Slots)
	return string(slots)
}

// BenchmarkTypedTurn times whole tier 1 turns, commit included. A third need the classifier.
func BenchmarkTypedTurn(b *testing.B) {
	c := openForSkills(b)
	requests := []string{
		"set a tea timer for four minutes", "how long is left", "get rid of that countdown for me would you",
		"add oats and honey to the shopping list", "so what have we got to buy at the shops", "clear the list",
		"undo", "clear the shopping list", "what time is it", "what is 15 percent of 80",
		"i can hardly hear a word you say", "volume 50",
	}
	var times []time.Duration
	for round := range 26 {
		for _, text := range requests {
			start := time.Now()
			if r := c.Conversation.Ask(b.Context(), typed(text)); r.Tier != 1 || len(r.Audit) != 1 {
				b.Fatalf("%q was no committed tier 1 turn: %+v", text, r)
			}
			if round > 0 { // the first loads the embedder
				times = append(times, time.Since(start))
			}
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-median")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "ms-p95")
}
