package voice

import (
	"slices"
	"testing"

	"max/voice/audio"
)

func TestLoudSyllablesThatTheDetectorMissesAreKept(t *testing.T) {
	const room, voice = 0.01, 0.1
	var e ear
	pauses := 0
	for _, stretch := range []struct {
		frames   int
		loudness float32
		chance   float64
	}{{30, room, 0}, {14, voice, 0}, {10, voice, 0.9}, {8, voice, 0}, {4, room, 0}} {
		for range stretch.frames {
			if e.take(slices.Repeat([]float32{stretch.loudness}, audio.FrameSize), stretch.chance) == paused {
				pauses++
			}
		}
	}
	kept := slices.DeleteFunc(e.paused.samples, func(sample float32) bool { return sample != voice })
	if pauses != 1 || len(kept) != 32*audio.FrameSize {
		t.Errorf("%d pauses, and %d frames of the voice", pauses, len(kept)/audio.FrameSize)
	}
}
