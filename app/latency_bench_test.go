package app_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"max/internal/netguard"
	"max/internal/testkit"
	"max/providers/ollama"
	"max/tiers/skill"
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
	command := exec.Command("python3", slices.Concat([]string{testkit.Data(b, "..", "tools", "turn-latency")}, clips, []string{"--"}, assistant)...)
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
	fmt.Printf("  %-5s median %4.0f ms, p95 %4.0f, slowest %4.0f, longest gap %d; of %d turns, %d cut off and %d unanswered\n",
		name, percentile(total.Waits, 0.5), percentile(total.Waits, 0.95), percentile(total.Waits, 1), total.LongestGap,
		len(total.Waits)+total.CutOff+total.Unanswered, total.CutOff, total.Unanswered)
}

func printStages(turns []skill.Record) {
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
			fmt.Printf(" %s %.0f/%.0f", stage, percentile(byTier[tier][stage], 0.5), percentile(byTier[tier][stage], 0.95))
		}
		fmt.Println()
	}
}

type scenario struct {
	name, clips string
	model       string // of the peer too; empty gives it a fixed reply
	window      bool   // and the wake name; the peer has neither
}

// BenchmarkTurnLatency times the last sound of a request to the first sound of its answer, for
// MAX and the Pipecat peer in turn. ROUNDS sets the number of rounds, and PEER=off leaves the peer out.
func BenchmarkTurnLatency(b *testing.B) {
	rounds, err := strconv.Atoi(cmp.Or(os.Getenv("ROUNDS"), "5"))
	if err != nil {
		b.Fatal("ROUNDS: ", err)
	}
	for _, s := range []scenario{
		{name: "direct", clips: "direct"},
		{name: "questions-360M", clips: "questions", model: testkit.ChatModel},
		{name: "questions-1.7B", clips: "questions", model: "max-smollm2-1.7b"},
		{name: "window-named", clips: "named", window: true},
	} {
		b.Run(s.name, func(b *testing.B) { s.run(b, rounds) })
	}
}

func (s scenario) run(b *testing.B, rounds int) {
	files, host, model := clips(b, s.clips), testkit.Ollama(b), cmp.Or(s.model, testkit.ChatModel)
	server := ollama.Config{Policy: netguard.New(netguard.Config{}), Host: host, Model: func() string { return model }}
	if _, err := ollama.New(server).Install(b.Context(), nil); err != nil {
		b.Fatal(err)
	}
	var ours, peers timing
	var turns []skill.Record
	for range rounds {
		p := newProgram(b, "OLLAMA_HOST="+host)
		p.run("config", "set", "local.model", model)
		assistant := []string{binary(b), "listen", "--json"}
		if s.window {
			p.env = append(p.env, display(b))
			assistant = []string{"sh", "-c", `"$0" & while [ ! -S "$MAX_HOME/max.sock" ]; do sleep 0.1; done; "$0" listen --json`, binary(b)}
		} else {
			p.run("config", "set", "wake.mode", "open")
		}
		round := decode[skill.Record](b, ours.measure(b, p.env, files, assistant...))
		turns = append(turns, round[min(1, len(round)):]...) // the first is the warm-up
		if !s.window && os.Getenv("PEER") != "off" {
			peer := []string{"uv", "run", "--quiet", "--script", testkit.Data(b, "..", "tools", "pipecat-peer")}
			peers.measure(b, append(os.Environ(), "OLLAMA_HOST="+host), files, append(peer, strings.Fields(s.model)...)...)
		}
	}

	fmt.Printf("%s, %s:\n", s.name, filepath.Join("speech", s.clips))
	for _, turn := range turns[:min(len(turns), len(files))] {
		fmt.Printf("    %-14s %q: %q\n", turn.Skill, turn.Heard, turn.Reply)
	}
	ours.print("MAX")
	printStages(turns)
	// Any sound passes for an answer, so those that are not one are counted.
	wrong := slices.DeleteFunc(slices.Clone(turns), func(turn skill.Record) bool {
		return turn.Status == skill.Answered && (turn.Model != "") == (s.model != "")
	})
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(wrong)), "wrong-route")
	b.ReportMetric(percentile(ours.Waits, 0.5), "median-ms")
	if len(peers.Waits) > 0 {
		peers.print("peer")
		b.ReportMetric(percentile(peers.Waits, 0.5), "peer-median-ms")
		b.ReportMetric(percentile(ours.Waits, 0.5)/percentile(peers.Waits, 0.5), "of-peer")
	}
}
