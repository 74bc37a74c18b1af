package synth

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/voice/audio"
)

// pitch is the median of the loud stretches' fundamental frequencies, in hertz.
func pitch(sound audio.Sound) int {
	const window, lowest, highest = 640, 70, 350
	samples := sound.At(audio.Rate).Samples
	var found []int
	for ; len(samples) > 2*window; samples = samples[window:] {
		if audio.Loudness(samples[:window]) < audio.Loudness(sound.Samples) {
			continue
		}
		period, best := 1, float32(0)
		for lag := audio.Rate / highest; lag <= audio.Rate/lowest; lag++ {
			var likeness float32
			for i := range window {
				likeness += samples[i] * samples[i+lag]
			}
			if likeness > best {
				period, best = lag, likeness
			}
		}
		found = append(found, audio.Rate/period)
	}
	slices.Sort(found)
	return found[len(found)/2]
}

const deepVoice = 160 // hertz

func TestTheVoiceChangesFromOneClauseToTheNext(t *testing.T) {
	testkit.Models(t, modelfiles.Voice, modelfiles.VoiceOf("john").Set)
	var piper Piper
	defer piper.Close()
	speak := func(id string) audio.Sound {
		sound, err := piper.Speak(t.Context(), id, "Good morning, all.", 1, nil)
		if err != nil {
			t.Error(err)
		} else if hertz := pitch(sound); (hertz < deepVoice) != (id == "john") {
			t.Errorf("%s speaks at %d Hz", id, hertz)
		}
		return sound
	}
	if first, again := speak("linda"), speak("linda"); &first.Samples[0] != &again.Samples[0] {
		t.Error("a clause was made twice")
	}
	var both sync.WaitGroup
	both.Go(func() { speak("john") })
	both.Go(func() { speak("linda") })
	both.Wait()
}

func TestTheDefaultStandsInForAVoiceThatIsMissing(t *testing.T) {
	testkit.Models(t, modelfiles.Voice)
	usual := modelfiles.Voice.Path("")
	t.Setenv("MAX_MODELS", t.TempDir())
	if err := os.Symlink(usual, filepath.Clean(modelfiles.Voice.Path(""))); err != nil {
		t.Skip(err)
	}
	var piper Piper
	defer piper.Close()
	sound, err := piper.Speak(t.Context(), "john", "Good morning, all.", 1, nil)
	if err != nil || pitch(sound) < deepVoice {
		t.Error("the default did not speak:", err)
	}
}
