package echo

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"max/internal/testkit"
	"max/voice/audio"
)

// recorded is the people in a set of the public data whose clips last under five seconds.
func recorded(t testing.TB, set string) (people []person) {
	dir := testkit.Data(t, "speech", set)
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(dir, "transcripts.tsv"))))) {
		name, words, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if p := newPerson(must(audio.ReadWAV(filepath.Join(dir, name))).Samples, words); len(p.samples) < 5*second {
			people = append(people, p)
		}
	}
	return people
}

// spoken is words in one of espeak-ng's voices.
func spoken(t testing.TB, voice, words string) person {
	path := filepath.Join(t.TempDir(), "person.wav")
	command := exec.CommandContext(t.Context(), "espeak-ng", "-v", voice, "-s", "150", "-w", path, words)
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("espeak-ng: %v: %s", err, out)
	}
	return newPerson(must(audio.ReadWAV(path)).Samples, words)
}

// grid is a room for each delay at each level.
func grid(levels ...float64) (rooms []room) {
	for _, level := range levels {
		for _, delay := range []float64{20, 60, 120, 250, 400} {
			rooms = append(rooms, newRoom(uint64(1000+len(rooms)), delay, level))
		}
	}
	return rooms
}

var levels = []float64{-30, -18, -6, 0, 6}

// BenchmarkEchoAlone counts what MAX takes for speech while only its own voice is in the room.
func BenchmarkEchoAlone(b *testing.B) {
	s := newStage(b)
	for _, c := range []struct {
		name string
		scene
		levels []float64
	}{
		{"steady", scene{replies: 2}, levels},
		{"very-loud", scene{replies: 2}, []float64{12, 20}},
		{"underrun", scene{replies: 1, midway: func(a *air) { a.delay += a.jump }}, levels},
		{"volume-doubled", scene{replies: 1, midway: func(a *air) { a.turn(2) }}, levels},
		{"moved", scene{replies: 1, midway: func(a *air) {
			a.seed += 500
			a.response = newAir(a.room, s.replies[0]).response
		}}, levels},
	} {
		b.Run(c.name, func(b *testing.B) {
			var replies, pauses, worded float64
			for _, c.room = range grid(c.levels...) {
				o := s.run(c.scene)
				replies += float64(c.replies)
				pauses += float64(len(o.falsePauses))
				worded += float64(min(1, len(o.falseWords)))
			}
			b.ReportMetric(replies, "replies")
			b.ReportMetric(pauses, "false-pauses")
			b.ReportMetric(worded, "rooms-with-false-words")
		})
	}
}

// BenchmarkInterruption times a person's onset to the pause, and scores their words.
// "no-canceller" is the same people with no echo and no canceller: the best that can be had.
func BenchmarkInterruption(b *testing.B) {
	s := newStage(b)
	var requests, stops []person
	for i, p := range slices.Concat(recorded(b, "commands"), recorded(b, "read")) {
		if i%2 == 1 { // the constants were tuned on the other half
			requests = append(requests, p)
		}
	}
	for _, voice := range []string{"en-us", "en-us+f3", "en-gb+m3", "en-us+f2"} {
		stops = append(stops, spoken(b, voice, "stop"))
	}
	none := slices.Repeat([]float64{headphones}, len(levels))
	for _, c := range []struct {
		name string
		scene
		levels []float64
		people []person
	}{
		{"no-canceller", scene{replies: 1, onset: 1, raw: true}, none, requests},
		{"headphones-at-once", scene{replies: 1}, none, requests},
		{"first-reply-at-once", scene{replies: 1}, levels, requests},
		{"first-reply", scene{replies: 1, onset: 1}, levels, requests},
		{"second-reply", scene{replies: 2, onset: 1}, levels, requests},
		{"very-loud", scene{replies: 2, onset: 1}, []float64{12, 20}, requests},
		{"stop-no-canceller", scene{replies: 1, onset: 1, raw: true}, none, stops},
		{"stop", scene{replies: 1, onset: 1}, levels, stops},
	} {
		b.Run(c.name, func(b *testing.B) {
			var waits []time.Duration
			var missed, late, wrong, words float64
			for i, r := range grid(c.levels...) {
				sc := c.scene
				sc.room = r
				sc.person = c.people[i%len(c.people)]
				sc.onset = c.onset*(1+0.3*float64(i%7)) + 0.1*float64(i%6)
				o := s.run(sc)
				wrong += float64(wordErrors(sc.person.words, o.words))
				words += float64(len(wordsOf(sc.person.words)))
				if o.noticed == 0 {
					missed++
					continue
				}
				if waits = append(waits, o.noticed); o.noticed > 300*time.Millisecond {
					late++
				}
			}
			slices.Sort(waits)
			b.ReportMetric(float64(waits[len(waits)/2].Milliseconds()), "median-ms")
			b.ReportMetric(float64(waits[len(waits)*9/10].Milliseconds()), "p90-ms")
			b.ReportMetric(late, "over-300ms")
			b.ReportMetric(missed, "missed")
			b.ReportMetric(100*wrong/words, "word-error-%")
		})
	}
}

// BenchmarkClean reports the share of one core.
func BenchmarkClean(b *testing.B) {
	reply := slices.Concat(newStage(b).replies...)
	reply = reply[:len(reply)/frame*frame]
	for _, c := range []struct {
		name   string
		played []float32
		level  float64
	}{{"idle", make([]float32, len(reply)), 0}, {"headphones", reply, headphones}, {"loudspeaker", reply, 0}} {
		b.Run(c.name, func(b *testing.B) {
			a, canceller := newAir(newRoom(1, 120, c.level), reply), New()
			a.play(nil, c.played)
			var spent time.Duration
			for played := range slices.Chunk(c.played, frame) {
				heard, start := a.hear(), time.Now()
				canceller.Clean(heard, played)
				spent += time.Since(start)
			}
			b.ReportMetric(100*spent.Seconds()*second/float64(len(reply)), "core-%")
		})
	}
}
