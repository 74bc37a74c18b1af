package dictation

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"max/internal/embed"
	"max/internal/testkit"
	"max/voice/audio"
	"max/voice/recognize"
	"max/voice/synth"
)

func TestWriting(t *testing.T) {
	for _, c := range [][2]string{
		{"Um, so we could, uh, meet at noon.", "So we could meet at noon."},
		{"It was fine, um. Er, the the rest can wait.", "It was fine. The rest can wait."},
		{"To err is human, said the ER nurse of the 5 mm cut.", "To err is human, said the ER nurse of the 5 mm cut."},
		{"He had had enough of that that day.", "He had had enough of that that day."},
		{"Hmm.", ""},
		{"Milk, new line, eggs, New Line. Bread.", "Milk\nEggs\nBread."},
		{"Dear Sam new paragraph the van comes at ten, new line, bye.", "Dear Sam,\n\nThe van comes at ten.\nBye."},
		{"New line. iPhone sales rose.", "\niPhone sales rose."},
		{"See a new line in the new paragraph.", "See a new line in the new paragraph."},
		{"Acme's new line of shoes is new. Line up.", "Acme's new line of shoes is new. Line up."},
		{"Is that so question, Mark, I think so, comma. But check full stop.", "Is that so? I think so, but check."},
		{"It came to a full stop.", "It came to a full stop."},
	} {
		if got := write(split(c[0])); got != c[1] {
			t.Errorf("%q is written %q, want %q", c[0], got, c[1])
		}
	}
}

func TestASeamIsPunctuatedAsHeardAcrossIt(t *testing.T) {
	for _, c := range [][4]string{
		{"We drove home.", "Past the lake.", "drove home past the lake.", "We drove home past the lake."},
		{"If it rains.", "We stay in.", "it rains, we stay", "If it rains, we stay in."},
		{"We drove home,", "the lake froze.", "drove home. The lake", "We drove home. The lake froze."},
		{"Did you ask?", "Nobody knows.", "you ask. Nobody knows", "Did you ask? Nobody knows."},
		{"I wrote to.", "Hannah today.", "wrote to Hannah today", "I wrote to Hannah today."},
		{"It is in the.", "Hague.", "nothing alike", "It is in the Hague."},
		{"Well and.", "I left.", "", "Well and I left."},
		{"It works.", "Ship it.", "nothing alike", "It works. Ship it."},
	} {
		if got := write(join(split(c[0]), split(c[1]), split(c[2]))); got != c[3] {
			t.Errorf("got %q, want %q", got, c[3])
		}
	}
}

func TestCuttingLosesNoSpeechAndKeepsPiecesShort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var c cutter
		var kept []float32
		keep := func(p piece) {
			if len(p.samples) > audio.Samples(longestPiece+time.Second) {
				t.Fatalf("a piece has %d samples", len(p.samples))
			}
			kept = append(kept, slices.DeleteFunc(slices.Clone(p.samples), func(s float32) bool { return s == 0 })...)
		}
		spoken := 0
		for i, frames := range rapid.SliceOfN(rapid.IntRange(1, 400), 1, 6).Draw(t, "speech and pauses") {
			for range frames {
				frame, chance := make([]float32, audio.FrameSize), 0.0
				if i%2 == 0 {
					spoken++
					frame[0], chance = float32(spoken)/1e4, 1
				}
				if p, cut := c.take(frame, chance); cut {
					keep(p)
				}
			}
		}
		keep(c.sofar())
		if len(kept) != spoken || !slices.IsSorted(kept) {
			t.Fatalf("kept %d frames of %d", len(kept), spoken)
		}
	})
}

// counter hears each frame of speech as a word, and takes a twentieth of the sound's length to do so.
type counter struct{ failAt float32 }

func (c counter) Transcribe(ctx context.Context, samples []float32) (recognize.Transcript, error) {
	select {
	case <-time.After(audio.Sound{Samples: samples, Rate: audio.Rate}.Duration() / 20):
	case <-ctx.Done():
		return recognize.Transcript{}, ctx.Err()
	}
	var words []string
	for _, sample := range samples {
		if sample != 0 && sample == c.failAt {
			return recognize.Transcript{}, errors.New("the recogniser broke")
		} else if sample != 0 {
			words = append(words, fmt.Sprint(sample))
		}
	}
	return recognize.Transcript{Text: strings.Join(words, " "), Confidence: 1}, nil
}

// room is a desk whose person speaks a word in every eighth frame, while talking is set.
type room struct {
	counter
	mu      sync.Mutex
	hear    func([]float32, float64)
	talking bool
	said    int
	results chan Result
}

func (r *room) Begin(context.Context) (Config, bool) {
	return Config{Recognizer: r.counter, Words: func(string) {}}, true
}

func (r *room) Deliver(_ context.Context, result Result) { r.results <- result }

func (r *room) Divert(hear func([]float32, float64)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.hear = hear
}

func (r *room) talk(length time.Duration) {
	for _, talking := range []bool{true, false} {
		r.mu.Lock()
		r.talking = talking
		r.mu.Unlock()
		if talking {
			time.Sleep(length)
		}
	}
}

func (r *room) frame(n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.hear == nil {
		return
	}
	frame, chance := make([]float32, audio.FrameSize), 0.0
	if r.talking {
		if chance = 1; n%8 == 0 {
			r.said++
			frame[0] = float32(r.said)
		}
	}
	r.hear(frame, chance)
}

func inRoom(t *testing.T, recognizer counter, test func(*testing.T, *Control, *room)) {
	synctest.Test(t, func(t *testing.T) {
		r := &room{counter: recognizer, results: make(chan Result, 10)}
		control := NewControl(r)
		go control.Run(t.Context())
		go func() {
			frames := time.NewTicker(audio.FrameTime)
			for n := 0; ; n++ {
				select {
				case <-frames.C:
					r.frame(n)
				case <-t.Context().Done():
					return
				}
			}
		}()
		test(t, control, r)
	})
}

func (r *room) expectAll(t *testing.T, result Result) {
	t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	words := split(result.Text)
	for i, w := range words {
		if w.text != fmt.Sprint(i+1) {
			t.Fatalf("word %d is %q", i+1, w.text)
		}
	}
	if len(words) != r.said || r.said == 0 || result.Err != nil {
		t.Errorf("got %d words of %d: %v", len(words), r.said, result.Err)
	}
	r.said = 0
}

func TestOnlyTheLastPieceIsLeftAtRelease(t *testing.T) {
	inRoom(t, counter{}, func(t *testing.T, control *Control, r *room) {
		control.Key(true)
		for seconds := range 12 {
			r.talk(time.Duration(1+seconds) * time.Second)
			time.Sleep(600 * time.Millisecond)
		}
		r.talk(3 * time.Second)
		control.Key(false)
		released := time.Now()
		r.expectAll(t, <-r.results)
		if wait := time.Since(released); wait > lastWord+longestPiece/20 { // on the test's own clock
			t.Errorf("the text came %v after the release", wait)
		}
	})
}

func TestATapDictatesUntilTheNextOrUntilItIsForgotten(t *testing.T) {
	inRoom(t, counter{}, func(t *testing.T, control *Control, r *room) {
		tapKey := func() {
			control.Key(true)
			time.Sleep(tap / 2)
			control.Key(false)
		}
		for _, end := range []func(){tapKey, control.Toggle, func() { time.Sleep(forgotten + 2*time.Second) }} {
			tapKey()
			r.talk(2 * time.Second)
			time.Sleep(10 * time.Second)
			r.talk(2 * time.Second)
			if len(r.results) > 0 {
				t.Fatal("a pause ended it")
			}
			end()
			r.expectAll(t, <-r.results)
		}
	})
}

func TestTenMinutesEndItAndTheTextWaitsForTheKey(t *testing.T) {
	inRoom(t, counter{}, func(t *testing.T, control *Control, r *room) {
		control.Key(true)
		r.talk(time.Second)
		time.Sleep(Longest)
		r.talk(5 * time.Second)
		if len(r.results) > 0 {
			t.Fatal("it was delivered while the key was down")
		}
		control.Key(false)
		result := <-r.results
		r.expectAll(t, result)
		if result.Length != Longest {
			t.Errorf("it lasted %v", result.Length)
		}
	})
}

// guesser hears the same word in any sound.
type guesser struct{}

func (guesser) Transcribe(context.Context, []float32) (recognize.Transcript, error) {
	return recognize.Transcript{Text: "guess", Confidence: 1}, nil
}

func TestAPreviewIsShownButNeverWritten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shown := make(chan string, 1)
		s := Start(t.Context(), Config{Recognizer: counter{}, Preview: guesser{}, Words: func(text string) {
			select {
			case shown <- text:
			default:
			}
		}})
		for range draftEvery/audio.FrameTime + 1 {
			s.Hear(append([]float32{0.5}, make([]float32, audio.FrameSize-1)...), 1)
		}
		preview := <-shown
		if text, err := s.Finish(); err != nil || preview != "Guess" || !strings.HasPrefix(text, "0.5") {
			t.Errorf("showed %q, and wrote %q: %v", preview, text, err)
		}
	})
}

func TestAFailedPieceLeavesTheOthers(t *testing.T) {
	inRoom(t, counter{failAt: 1}, func(t *testing.T, control *Control, r *room) {
		control.Toggle()
		r.talk(5 * time.Second)
		time.Sleep(time.Second)
		r.talk(5 * time.Second)
		control.Toggle()
		if result := <-r.results; result.Err == nil || len(split(result.Text)) < 15 {
			t.Errorf("got %+v", result)
		}
	})
}

func vocabulary(t *testing.T) *Vocabulary {
	testkit.Models(t)
	listed := []string{"PyTorch", "Niamh (Neeve)", "Qdrant (Quadrant)", "C++", "日本"}
	names := func() []string { return []string{"Kathryn Rose", "Mark Lindqvist", "Andrew Mandy", "Marina Will"} }
	return NewLexicon(embed.Shared()).Vocabulary(t.Context(), listed, names)
}

func TestOrdinaryWordsAreNeverTakenForNames(t *testing.T) {
	v := vocabulary(t)
	// Even a recogniser that finds every name as likely as what it wrote changes none of these.
	for _, text := range []string{
		"I will mark the rows on Monday.",
		"He sat and drew a rose in the upper quadrant.",
		"Rows of boats fill the marina.",
		"Ask Mary about the pie, torch in hand.",
	} {
		heard := recognize.Transcript{Text: text, Doubt: func(string) float64 { return 0 }}
		if got := write(v.respell(t.Context(), heard)); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
	unsure := recognize.Transcript{Text: "Ask Catherine Lindquist's son about pie torch."}
	if got := write(v.respell(t.Context(), unsure)); got != "Ask Catherine Lindqvist's son about pie torch." {
		t.Errorf("with no doubt to go by, got %q", got)
	}
}

func TestRealSpeechIsWrittenInThePersonsWords(t *testing.T) {
	v := vocabulary(t)
	speaker, err := synth.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer speaker.Close()
	speaker.Steady()
	recognizer, err := recognize.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer recognizer.Close()
	recording, pause := audio.Sound{Rate: audio.Rate}, make([]float32, 2*audio.Rate)
	for _, text := range []string{"We train it with pie torch at night.", "New paragraph.", "Ask Neeve for the keys."} {
		sound, err := speaker.Speak(t.Context(), text, 0.9, nil)
		if err != nil {
			t.Fatal(err)
		}
		recording.Samples = slices.Concat(recording.Samples, sound.At(audio.Rate).Samples, pause)
	}
	text, err := Transcribe(t.Context(), Config{Recognizer: recognizer, Vocabulary: v}, recording)
	// The ordinary words are the recogniser's affair.
	want := regexp.MustCompile(`with PyTorch [\w ]+\.\n\n[A-Z]\w+ Niamh for`)
	if !want.MatchString(text) || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
}
