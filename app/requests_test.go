package app_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/retrieval"
	"max/retrieval/retrievaltest"
	"max/tiers/turn"
	"max/voice/audio"
)

func namedRequests(b *testing.B) requests { return recordedRequests(b, "named") }

func openQuestions(b *testing.B) requests {
	files := withName(b, clips(b, "questions"))
	right := slices.Repeat([]string{`^(lookup\.)?answer: `}, len(files)) // the dictionary knows some
	return requests{name: "questions", clips: files, right: right}
}

// recordedRequests expects of each clip of a set what its transcript gets when typed.
func recordedRequests(b *testing.B, set string) requests {
	row, said, p := requests{name: set, clips: clips(b, set)}, transcripts(b, set), newProgram(b)
	for _, file := range row.clips {
		var typed turn.Record
		if len(row.right) > 0 { // the first only warms up
			typed = p.ask(said[filepath.Base(file)])
		}
		right := "^" + typed.Skill + ": "
		if typed.Slots.Seconds > 0 {
			right += typed.Reply
		}
		row.right = append(row.right, right)
	}
	return row
}

const houseNotes = `House notes

The boiler was last serviced in October by Northside Heating.

The recycling is collected on Wednesday mornings.

The water meter is under the front steps.
`

// memoryRequests asks about facts and about one real file among 100,000 generated passages.
func memoryRequests(b *testing.B) requests {
	p := newProgram(b)
	log, err := audit.Open(p.home)
	if err != nil {
		b.Fatal(err)
	}
	library := retrieval.Open(log, retrieval.Config{Embedder: retrievaltest.Embedder{}})
	notes := filepath.Join(b.TempDir(), "house.txt")
	prose := retrievaltest.Files(b, 100_000, retrievaltest.Prose(1))
	if err := errors.Join(library.Read(b.Context(), audit.CommandLine, []string{prose}, nil),
		library.Close(), log.Close(), os.WriteFile(notes, []byte(houseNotes), 0o600)); err != nil {
		b.Fatal(err)
	}
	p.run("read", notes)
	for _, fact := range []string{
		"my favorite color is green", "the spare key is in the kitchen drawer", "my dentist is Dr. Patel",
		"my passport expires in June",
	} {
		p.ask("remember that " + fact)
	}
	row := requests{name: "memory", home: p.home}
	for _, pair := range [][2]string{{"What is my favorite color?", "green"}, {"Where is the spare key?", "drawer"},
		{"When was the boiler last serviced?", "October"}, {"Who is my dentist?", "Patel"},
		{"When is the recycling collected?", "Wednesday"},
		{"When does my passport expire?", "June"}, {"Where is the water meter?", "steps"}} {
		row.clips, row.right = append(row.clips, spoken(b, pair[0])), append(row.right, `^memory\..*`+pair[1])
	}
	row.clips = withName(b, row.clips)
	return row
}

// edited returns changed copies of clips.
func edited(b *testing.B, files []string, edit func(samples []float32) []float32) (copies []string) {
	for _, file := range files {
		sound, err := audio.ReadWAV(file)
		copied := filepath.Join(b.TempDir(), filepath.Base(file))
		if err == nil {
			err = audio.WriteWAV(copied, audio.Sound{Samples: edit(sound.At(audio.Rate).Samples), Rate: audio.Rate})
		}
		if err != nil {
			b.Fatal(err)
		}
		copies = append(copies, copied)
	}
	return copies
}

// speechIn is the stretch of samples that is within 26 dB of their loudest frame.
func speechIn(samples []float32) (from, to int) {
	var levels []float64
	for frame := range slices.Chunk(samples, audio.FrameSize) {
		levels = append(levels, audio.Loudness(frame))
	}
	loud := func(level float64) bool { return level > slices.Max(levels)/20 }
	from = slices.IndexFunc(levels, loud)
	slices.Reverse(levels)
	return from * audio.FrameSize, min(len(samples), (len(levels)-slices.IndexFunc(levels, loud))*audio.FrameSize)
}

// withName puts the name in front of each clip.
func withName(b *testing.B, files []string) []string {
	name, err := audio.ReadWAV(spoken(b, "Hey Max,"))
	if err != nil {
		b.Fatal(err)
	}
	return edited(b, files, func(samples []float32) []float32 {
		from, _ := speechIn(samples)
		return slices.Concat(name.At(audio.Rate).Samples, samples[max(0, from-3*audio.FrameSize):])
	})
}

// withPauses is skill requests with half a second of silence at the quietest point of their middle half.
func withPauses(b *testing.B) []string {
	said := transcripts(b, "named")
	files := slices.DeleteFunc(clips(b, "named"), func(file string) bool {
		return strings.Contains(said[filepath.Base(file)], "why")
	})
	files = append(files, clips(b, "direct")...) // last, since their short timer would ring
	return edited(b, files, func(samples []float32) []float32 {
		from, to := speechIn(samples)
		cut, quietest := 0, 2.0
		for at := from + (to-from)/4; at < to-(to-from)/4; at += audio.FrameSize / 4 {
			if level := audio.Loudness(samples[at : at+audio.FrameSize]); level < quietest {
				cut, quietest = at+audio.FrameSize/2, level
			}
		}
		return slices.Concat(samples[:cut], make([]float32, audio.Samples(500*time.Millisecond)), samples[cut:])
	})
}
