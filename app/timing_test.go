package app_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"testing"

	"max/internal/testkit"
	"max/tiers/turn"
)

// timing is what turn-latency reports, over one or more rounds.
type timing struct {
	Waits      []int `json:"waits_ms"`
	LongestGap int   `json:"longest_gap_ms"`
	Unanswered int   `json:"unanswered"`
	CutOff     int   `json:"cut_off"`
}

// measure times one assistant on the clips, adds to the total, and returns what it printed.
func (total *timing) measure(b *testing.B, env, clips []string, assistant ...string) string {
	b.Helper()
	var printed bytes.Buffer
	tool := testkit.Data(b, "..", "tools", "turn-latency")
	command := exec.Command("python3", slices.Concat([]string{tool}, clips, []string{"--"}, assistant)...)
	command.Env, command.Stderr = env, &printed
	out, err := command.Output()
	var round timing
	if err == nil {
		err = json.Unmarshal(out[bytes.LastIndexByte(out, '{'):], &round)
	}
	if err != nil {
		b.Fatalf("turn-latency: %v\n%s", err, &printed)
	}
	total.Waits, total.LongestGap = append(total.Waits, round.Waits...), max(total.LongestGap, round.LongestGap)
	total.Unanswered, total.CutOff = total.Unanswered+round.Unanswered, total.CutOff+round.CutOff
	return printed.String()
}

func percentile(values []int, p float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	at := p * float64(len(sorted)-1)
	low := int(at)
	return float64(sorted[low]) + (at-float64(low))*float64(sorted[min(low+1, len(sorted)-1)]-sorted[low])
}

func (total *timing) print(name string) {
	fmt.Printf("  %-5s median %4.0f ms, p95 %4.0f, slowest %4.0f, longest gap %d; of %d turns, "+
		"%d cut off and %d unanswered\n",
		name, percentile(total.Waits, 0.5), percentile(total.Waits, 0.95), percentile(total.Waits, 1), total.LongestGap,
		len(total.Waits)+total.CutOff+total.Unanswered, total.CutOff, total.Unanswered)
}

func printStages(turns []turn.Record) {
	byTier := map[int]map[string][]int{}
	for _, turn := range turns {
		if byTier[turn.Tier] == nil {
			byTier[turn.Tier] = map[string][]int{}
		}
		for stage, ms := range turn.MS {
			byTier[turn.Tier][stage] = append(byTier[turn.Tier][stage], ms)
		}
	}
	for _, tier := range slices.Sorted(maps.Keys(byTier)) {
		fmt.Printf("  tier %d, median/p95 ms inside MAX:", tier)
		for _, stage := range slices.Sorted(maps.Keys(byTier[tier])) {
			fmt.Printf(" %s %.0f/%.0f", stage, percentile(byTier[tier][stage], 0.5),
				percentile(byTier[tier][stage], 0.95))
		}
		fmt.Println()
	}
}
