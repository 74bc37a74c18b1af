package core_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"max/app/core"
	"max/audit"
	"max/internal/testkit"
	"max/tiers"
	"max/tiers/actions"
	"max/tiers/turn"
	"max/voice/audio"
)

var roomSeed = flag.Uint64("room-seed", 1, "draws the backgrounds of the Rooms benchmark")

// command is a recorded request, with what its typed transcript does.
type command struct {
	file    string
	samples []float32
	named   bool // it is heard in wake mode "name"
	want    turn.Record
	skilled bool // MAX can do it with no connection and no language model
}

// listener hears commands with one timer running and one paused. It changes nothing.
type listener struct{ *core.Core }

func newListener(b *testing.B) listener {
	c := openForSkills(b)
	for _, text := range []string{
		"set a timer for an hour", "pause it", "set a timer for two hours", "put tea on my shopping list",
	} {
		c.Conversation.Ask(b.Context(), typed(text))
	}
	roles := []string{"unused", "a second opinion", "preferred", "first"}
	b.Logf("the accurate recogniser is %s", roles[c.Voice.AccurateRole()])
	return listener{c}
}

func (l listener) commands(b *testing.B, set string) (all []command) {
	transcripts, err := os.ReadFile(testkit.Data(b, "speech", set, "transcripts.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	for line := range strings.Lines(string(transcripts)) {
		file, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		c := command{file: file, samples: readClip(b, testkit.Data(b, "speech", set, file))}
		text, c.named = strings.CutPrefix(text, "Max, ")
		c.want = l.Conversation.Preview(b.Context(), tiers.Request{Text: text}, time.Time{}).Record()
		others := []string{"timer.cancel", "timer.status", "control.cancel", "clock.time", "clock.date"}
		unconnected := slices.Contains([]string{"home", "media"}, turn.Family(c.want.Skill))
		c.skilled = l.changes(c.want) && !unconnected || slices.Contains(others, c.want.Skill)
		all = append(all, c)
	}
	return all
}

func (l listener) changes(r turn.Record) bool {
	action := l.Actions.Get(r.Skill)
	return r.Status == turn.Answered && (r.Skill == audit.ActionUndo || action != nil && action.Risk != actions.Read)
}

// outcome is what came of a command. It is right if a turn has the skill and slots of its transcript
// and no other turn changes anything, which would be a wrong change.
type outcome struct {
	right, wrongChange, missedName, checked bool
	story                                   string
}

func (l listener) hear(b *testing.B, c command, samples []float32) (o outcome) {
	sound := audio.Sound{Samples: samples, Rate: audio.Rate}
	records, err := l.Voice.Hear(b.Context(), sound, core.HearOptions{DryRun: true, NeedName: c.named})
	if err != nil {
		b.Fatal(err)
	}
	for _, got := range records {
		got.Slots.At = c.want.Slots.At // the clock has moved on
		same := got.Skill == c.want.Skill && strings.EqualFold(encoded(got), encoded(c.want))
		_, checked := got.MS["second_opinion"]
		o.right = o.right || same && got.Status == c.want.Status
		o.wrongChange = o.wrongChange || !same && l.changes(got)
		o.checked = o.checked || checked
		o.story += fmt.Sprintf(" %q, %s: %s", got.Heard, got.Skill, got.Reply)
	}
	o.right = o.right && !o.wrongChange
	o.missedName = c.named && records[0].Status == turn.Ignored
	return o
}

// tally counts outcomes. Only the commands that should work count as right or wrong.
type tally struct{ expected, right, wrongChanges, missedNames, checked float64 }

func (t *tally) add(b *testing.B, label string, o outcome, expected bool) {
	count := func(sum *float64, holds bool) {
		if holds {
			*sum++
		}
	}
	count(&t.expected, expected)
	count(&t.right, expected && o.right)
	count(&t.wrongChanges, o.wrongChange)
	count(&t.missedNames, o.missedName)
	count(&t.checked, o.checked)
	if o.wrongChange || expected && !o.right {
		b.Logf("%s:%s", label, o.story)
	}
}

func (t *tally) report(b *testing.B) {
	b.ReportMetric(t.expected, "expected")
	b.ReportMetric(t.right, "right")
	b.ReportMetric(t.wrongChanges, "wrong-changes")
	b.ReportMetric(t.missedNames, "missed-names")
	b.ReportMetric(t.checked, "second-opinions")
	b.ReportMetric(0, "ns/op")
}

func BenchmarkSpokenCommands(b *testing.B) {
	l := newListener(b)
	var t tally
	for _, c := range l.commands(b, "commands") {
		t.add(b, c.file, l.hear(b, c, c.samples), c.skilled)
	}
	t.report(b)
}

// BenchmarkRooms hears every command in each room. Those that work in quiet are expected to work there.
func BenchmarkRooms(b *testing.B) {
	l := newListener(b)
	commands, works := slices.Concat(l.commands(b, "commands"), l.commands(b, "named")), map[string]bool{}
	for _, c := range commands {
		works[c.file] = c.skilled && l.hear(b, c, c.samples).right
	}
	for _, decibels := range []float64{20, 10, 5} {
		for i, room := range rooms(b) {
			b.Run(fmt.Sprintf("%vdB/%s", decibels, room.name), func(b *testing.B) {
				random := rand.New(rand.NewPCG(*roomSeed, uint64(i)))
				var t tally
				for _, c := range commands {
					t.add(b, c.file, l.hear(b, c, room.add(random, c.samples, decibels)), works[c.file])
				}
				t.report(b)
			})
		}
	}
}
