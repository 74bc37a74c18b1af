package device

import (
	"math"
	"slices"
	"testing"

	"max/voice/audio"
)

func TestACutInsideASoundIsNotHeard(t *testing.T) {
	const rate = 22050
	tone := make([]float32, rate/10)
	for i := range tone {
		tone[i] = float32(math.Sin(float64(i) / 9))
	}
	played := func(parts ...[]float32) []float32 {
		var p playback
		p.attach(48000)
		for _, part := range parts {
			p.Play(t.Context(), audio.Sound{Samples: part, Rate: rate})
		}
		out := make([]float32, 4000)
		p.render(out)
		return out
	}
	whole := played(tone)
	if audio.Loudness(whole) < 0.5 || !slices.Equal(played(tone[:777], tone[777:]), whole) {
		t.Error("the parts sound different from the whole")
	}
}
