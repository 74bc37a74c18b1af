package app_test

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"max/internal/netguard"
	"max/internal/testkit"
	"max/providers/ollama"
	"max/tiers/turn"
)

// requests is one row of the table of figures.
type requests struct {
	name  string
	clips []string
	// right matches "skill: reply" of each clip's turn.
	right []string
	home  string // copied for each round; empty starts with nothing
}

// BenchmarkTurnLatency times the last sound of a request to the first sound of its answer, for MAX as
// it is used and the Pipecat peer in turn. ROUNDS sets the number of rounds, and PEER=off leaves the peer out.
func BenchmarkTurnLatency(b *testing.B) {
	for _, group := range []struct {
		name, model string // without a model, the peer gives a fixed reply
		rows        []func(*testing.B) requests
	}{
		{"tier1", "", []func(*testing.B) requests{namedRequests, memoryRequests}},
		{"360M", testkit.ChatModel, []func(*testing.B) requests{openQuestions}},
		{"1.7B", "max-smollm2-1.7b", []func(*testing.B) requests{openQuestions}},
	} {
		b.Run(group.name, func(b *testing.B) {
			r := newRace(b, group.model)
			var rows []requests
			for _, row := range group.rows {
				rows = append(rows, row(b))
			}
			r.run(b, rows)
		})
	}
}

// BenchmarkCutOff counts the requests with a pause in them that draw sound before they have ended.
func BenchmarkCutOff(b *testing.B) {
	r := newRace(b, "")
	for _, row := range []requests{
		{name: "speech/pauses", clips: clips(b, "pauses")},
		{name: "skills with a pause put in", clips: withPauses(b)},
	} {
		row.clips = append(clips(b, "direct")[:1], row.clips...) // the warm-up
		var total timing
		p := r.program(b, row)
		p.run("config", "set", "wake.mode", "open")
		turns := afterWarmUp(b, total.measure(b, p.env, row.clips, binary(b), "listen", "--json"))
		fmt.Printf("%s:\n", row.name)
		printTurns(turns)
		total.print("MAX")
	}
	b.ReportMetric(0, "ns/op")
}

type race struct{ host, model string }

func newRace(b *testing.B, model string) *race {
	r := &race{host: testkit.Ollama(b), model: model}
	config := ollama.Config{Policy: netguard.New(netguard.Config{}), Host: r.host, Model: r.localModel}
	if _, err := ollama.New(config).Install(b.Context(), ollama.Installation{}); err != nil {
		b.Fatal(err)
	}
	return r
}

func (r *race) localModel() string { return cmp.Or(r.model, testkit.ChatModel) }

func (r *race) run(b *testing.B, rows []requests) {
	rounds, err := strconv.Atoi(cmp.Or(os.Getenv("ROUNDS"), "5"))
	if err != nil {
		b.Fatal("ROUNDS: ", err)
	}
	var peer timing
	home, wrong := newHousehold(b), 0
	totals, turns := make([]timing, len(rows)), make([][]turn.Record, len(rows))
	for round := range rounds {
		for i, row := range rows {
			p, late, before := r.program(b, row), r.model != "" && round%2 == 0, len(totals[i].Waits)
			command := home.moveIn(p, late)
			answered := afterWarmUp(b, totals[i].measure(b, p.env, row.clips, command...))
			turns[i], wrong = append(turns[i], answered...), wrong+row.wrong(answered)
			fmt.Printf("round %d, %s, late %v: %v\n", round+1, row.name, late, totals[i].Waits[before:])
		}
		if os.Getenv("PEER") != "off" {
			command := []string{"uv", "run", "--quiet", "--script", testkit.Data(b, "..", "tools", "pipecat-peer")}
			peer.measure(b, append(os.Environ(), "OLLAMA_HOST="+r.host), rows[0].clips,
				append(command, strings.Fields(r.model)...)...)
		}
	}
	for i, row := range rows {
		fmt.Printf("%s, %s:\n", b.Name(), row.name)
		printTurns(turns[i][:min(len(turns[i]), len(row.clips)-1)])
		totals[i].print("MAX")
		printStages(turns[i])
		median := percentile(totals[i].Waits, 0.5)
		b.ReportMetric(median, row.name+"-median-ms")
		if len(peer.Waits) > 0 {
			b.ReportMetric(median/percentile(peer.Waits, 0.5), row.name+"-of-peer")
		}
	}
	if len(peer.Waits) > 0 {
		peer.print("peer")
	}
	b.ReportMetric(float64(wrong), "wrong-replies")
	b.ReportMetric(0, "ns/op")
}

// program is MAX on a fresh data folder, with what the requests need.
func (r *race) program(b *testing.B, row requests) *program {
	p := newProgram(b, "OLLAMA_HOST="+r.host)
	if row.home != "" {
		if err := os.CopyFS(p.home, os.DirFS(row.home)); err != nil {
			b.Fatal(err)
		}
	}
	p.run("config", "set", "local.model", r.localModel())
	return p
}

func afterWarmUp(b *testing.B, printed string) []turn.Record {
	turns := decode[turn.Record](b, printed)
	return turns[min(1, len(turns)):]
}

// wrong counts the clips without the right answer, since any sound passes for one, and the turns
// beyond the clips. A clip that made no turn does not put the later ones out of step.
func (row requests) wrong(turns []turn.Record) (count int) {
	for i := 1; i < len(row.right); i++ {
		switch {
		case len(turns) > 0 && turns[0].Status == turn.Answered &&
			regexp.MustCompile(row.right[i]).MatchString(turns[0].Skill+": "+turns[0].Reply):
			turns = turns[1:]
			continue
		case len(turns) < len(row.right)-i:
			fmt.Printf("wrong: no turn for clip %d\n", i+1)
		default:
			fmt.Printf("wrong: %s %q: %q\n", turns[0].Skill, turns[0].Heard, turns[0].Reply)
			turns = turns[1:]
		}
		count++
	}
	return count + len(turns)
}

func printTurns(turns []turn.Record) {
	for _, turn := range turns {
		fmt.Printf("    %4d ms %-14s %q: %q\n", turn.MS["total"], turn.Skill, turn.Heard, turn.Reply)
	}
}
