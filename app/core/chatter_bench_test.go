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
	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/tiers/turn"
	"max/voice/audio"
	"max/voice/synth"
)

var chatterLength = flag.Duration("chatter", time.Hour, "how much speech the FalseWakes benchmark hears")

// speakers says a text in any of the voices, which it downloads.
func speakers(b *testing.B) func(voice modelfiles.PiperVoice, text string, speed float64) []float32 {
	var piper synth.Piper
	b.Cleanup(piper.Close)
	return func(voice modelfiles.PiperVoice, text string, speed float64) []float32 {
		testkit.Models(b, voice.Set)
		sound, err := piper.Speak(b.Context(), voice.ID(), text, speed, nil)
		if err != nil {
			b.Fatal(err)
		}
		return sound.At(audio.Rate).Samples
	}
}

// chatter is speech that is not for MAX: people reading, and synthetic voices that ask others for
// things or say words like the name.
func chatter(b *testing.B) [][]float32 {
	const askings = 90
	nearName, err := os.ReadFile("testdata/not-for-max.txt")
	if err != nil {
		b.Fatal(err)
	}
	requests, err := os.ReadFile(testkit.Data(b, "commands", "slurp.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	texts, rows := slices.Collect(strings.Lines(string(nearName))), slices.Collect(strings.Lines(string(requests)))
	for i := range askings {
		texts = append(texts, strings.Split(rows[i*len(rows)/askings], "\t")[1]+".")
	}
	clips, say := slices.Concat(readClips(b, "read"), readClips(b, "pauses"), readClips(b, "commands")), speakers(b)
	voices := slices.DeleteFunc(slices.Clone(modelfiles.Voices), func(v modelfiles.PiperVoice) bool { return v.Slow })
	for v, voice := range voices {
		for i := v; i < len(texts); i += len(voices) {
			clips = append(clips, say(voice, strings.TrimSpace(texts[i]), 1))
		}
	}
	return clips
}

// BenchmarkFalseWakes hears chatter, again and again in other rooms, and counts what MAX takes as meant for it.
func BenchmarkFalseWakes(b *testing.B) {
	l, clips, rooms, random := newListener(b), chatter(b), rooms(b), rand.New(rand.NewPCG(*roomSeed, 0))
	random.Shuffle(len(clips), func(i, j int) { clips[i], clips[j] = clips[j], clips[i] })
	var heard, distinct time.Duration
	var wakes, changes float64
	for i := 0; heard < *chatterLength; i++ {
		clip, room := clips[i%len(clips)], rooms[random.IntN(len(rooms))]
		sound := audio.Sound{Samples: room.add(random, clip, 10+20*random.Float64()), Rate: audio.Rate}
		length := audio.Sound{Samples: clip, Rate: audio.Rate}.Duration()
		if heard += length; i < len(clips) {
			distinct += length
		}
		records, err := l.Voice.Hear(b.Context(), sound, core.HearOptions{DryRun: true, NeedName: true})
		if err != nil {
			b.Fatal(err)
		}
		if records[0].Status != turn.Ignored {
			wakes++
			b.Logf("%q, %s: %s", records[0].Heard, records[0].Skill, records[0].Reply)
		}
		if slices.ContainsFunc(records, l.changes) {
			changes++
		}
	}
	b.ReportMetric(heard.Minutes(), "minutes")
	b.ReportMetric(distinct.Minutes(), "distinct-minutes")
	b.ReportMetric(wakes, "false-wakes")
	b.ReportMetric(changes, "changes")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkLoneNo says "no" and "yes" in each voice, at three speeds.
func BenchmarkLoneNo(b *testing.B) {
	l, say, edge := newListener(b), speakers(b), make([]float32, audio.Rate/2)
	right := map[string]float64{}
	for _, voice := range modelfiles.Voices {
		for _, word := range []string{"no", "yes"} {
			for _, speed := range []float64{0.8, 1, 1.2} {
				sound := audio.Sound{Samples: slices.Concat(edge, say(voice, word+".", speed), edge), Rate: audio.Rate}
				records, err := l.Voice.Hear(b.Context(), sound, core.HearOptions{DryRun: true})
				if err != nil {
					b.Fatal(err)
				}
				if strings.EqualFold(strings.Trim(records[0].Heard, ".!?,"), word) {
					right[word]++
				} else {
					b.Logf("%s's %q was heard as %q", voice.Speaker, word, records[0].Heard)
				}
			}
		}
	}
	for word, count := range right {
		b.ReportMetric(count, fmt.Sprintf("%s-of-%d", word, 3*len(modelfiles.Voices)))
	}
	b.ReportMetric(0, "ns/op")
}
