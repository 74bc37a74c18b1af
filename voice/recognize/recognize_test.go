package recognize

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/voice/audio"
)

func TestTidy(t *testing.T) {
	for text, want := range map[string]string{
		"Next. Next.":                                   "Next.",
		"What is on to-day or To-morrow":                "What is on today or Tomorrow",
		"I said, go to the door, go to the door, go to": "I said, go to the door",
		"The code is five five":                         "The code is five five",
		"It was very, very good.":                       "It was very, very good.",
		"Call two two, two two":                         "Call two two, two two",
	} {
		if got := tidy(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestEncodedTextDecodesToItself(t *testing.T) {
	testkit.Models(t, modelfiles.Recognizer)
	words, err := loadVocabulary(modelfiles.Recognizer.Path("tokenizer.json"))
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.StringMatching(`[A-Za-z0-9é',.?]{1,12}`)).Draw(t, "words"), " ")
		if got := words.decode(words.encode(text)); got != text {
			t.Fatalf("got %q", got)
		}
	})
}

func TestDoubtGrowsWithTheDifference(t *testing.T) {
	sound, err := audio.ReadWAV(testkit.Data(t, "speech", "commands", "rhasspy_turn_on_the_lamp.wav"))
	if err != nil {
		t.Fatal(err)
	}
	heard, err := open(t).Transcribe(t.Context(), sound.Samples)
	if err != nil {
		t.Fatal(err)
	}
	same := heard.Doubt(strings.ToLower(heard.Text))
	near := heard.Doubt("turn on the land")
	far := heard.Doubt("what is the date")
	if same > 0.01 || near <= same || far < near+3 {
		t.Errorf("%q: doubts %.1f, %.1f, %.1f", heard.Text, same, near, far)
	}
}

func TestWordsHeardWhileTheyAreSpokenComeOutTheSame(t *testing.T) {
	r, samples := open(t), timerRequest(t)
	whole, err := r.Transcribe(t.Context(), samples)
	for tenths := 5; tenths < 10 && err == nil; tenths += 2 {
		if _, err = r.Transcribe(t.Context(), samples[:len(samples)*tenths/10]); err != nil {
			break
		}
		if len(r.last.Load().tokensFor(samples)) == 0 {
			t.Errorf("%d tenths of the sound gave no head start", tenths)
		}
		var again Transcript
		if again, err = r.Transcribe(t.Context(), samples); !strings.EqualFold(again.Text, whole.Text) {
			t.Errorf("after %d tenths: %q, want %q", tenths, again.Text, whole.Text)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAWrongGuessAtTheWordsChangesNothing(t *testing.T) {
	r, samples := open(t), timerRequest(t)
	want, _ := r.Transcribe(t.Context(), samples)
	right := r.last.Load().tokens
	for i := range right {
		guess := slices.Clone(right)
		guess[i] = r.words.ids["!"]
		r.last.Store(&attempt{opening: opening(samples), tokens: guess})
		got, err := r.Transcribe(t.Context(), samples)
		if err != nil || !strings.EqualFold(got.Text, want.Text) || math.Abs(got.Confidence-want.Confidence) > 0.05 {
			t.Errorf("with token %d wrong: %+v, want %+v, %v", i, got, want, err)
		}
	}
}

func timerRequest(t *testing.T) []float32 {
	t.Helper()
	sound, err := audio.ReadWAV(testkit.Data(t, "speech", "named", "name_03.wav"))
	if err != nil {
		t.Fatal(err)
	}
	return sound.At(audio.Rate).Samples
}

func open(t *testing.T) *Recognizer {
	t.Helper()
	testkit.Models(t, modelfiles.Recognizer)
	r, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}
