package core_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"max/app/core"
	"max/audit"
	"max/internal/testkit"
	"max/tiers"
	"max/tiers/turn"
	"max/voice/audio"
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

// BenchmarkSpokenCommands hears each clip with one timer running and one paused. A clip is
// right if it gets the skill and slots of its typed transcript. Any other skill that can
// change something counts as a wrong change, unless MAX only asked.
func BenchmarkSpokenCommands(b *testing.B) {
	transcripts, err := os.ReadFile(testkit.Data(b, "speech", "commands", "transcripts.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	c := openForSkills(b)
	for _, text := range []string{
		"set a timer for an hour", "pause it", "set a timer for two hours", "put tea on my shopping list",
	} {
		c.Conversation.Ask(b.Context(), typed(text))
	}
	changes := func(r turn.Record) bool {
		families := []string{"timer", "alarm", "reminder", "list", "note", "volume", "frame"}
		changing := r.Skill == audit.ActionUndo || slices.Contains(families, turn.Family(r.Skill))
		return r.Status == turn.Answered && changing
	}
	var skilled, right, wrong float64
	for line := range strings.Lines(string(transcripts)) {
		file, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		sound, err := audio.ReadWAV(testkit.Data(b, "speech", "commands", file))
		if err != nil {
			b.Fatal(err)
		}
		records, err := c.Voice.Hear(b.Context(), sound, core.HearOptions{DryRun: true})
		if err != nil {
			b.Fatal(err)
		}
		want := c.Conversation.Preview(b.Context(), tiers.Request{Text: text}, time.Time{}).Record()
		got := records[len(records)-1]
		got.Slots.At, want.Slots.At = time.Time{}, time.Time{} // the clock has moved on
		same := got.Skill == want.Skill && got.Status == want.Status && strings.EqualFold(encoded(got), encoded(want))
		others := []string{"timer.cancel", "control.cancel", "clock.time", "clock.date"}
		hasSkill := changes(want) || slices.Contains(others, want.Skill)
		if hasSkill {
			skilled++
		}
		switch {
		case same && hasSkill:
			right++
		case !same && slices.ContainsFunc(records, changes):
			wrong++
			fallthrough
		case hasSkill:
			b.Logf("%s: heard %q, %s: %s", file, got.Heard, got.Skill, got.Reply)
		}
	}
	b.ReportMetric(skilled, "with-a-skill")
	b.ReportMetric(right, "right")
	b.ReportMetric(wrong, "wrong-changes")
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
