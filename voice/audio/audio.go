// Package audio holds mono sound, converts its rate, and reads and writes it as WAV.
package audio

import (
	"math"
	"time"
)

// MAX hears at Rate, in frames of FrameSize samples.
const (
	Rate      = 16000
	FrameSize = 512
	FrameTime = FrameSize * time.Second / Rate
)

// Sound is mono samples from -1 to 1.
type Sound struct {
	Samples []float32
	Rate    int
}

// Frame is what the microphone heard, beside what was sent to the speaker in the same span.
type Frame struct{ Heard, Played []float32 }

// Duration is how long the sound lasts.
func (s Sound) Duration() time.Duration {
	return time.Duration(len(s.Samples)) * time.Second / time.Duration(s.Rate)
}

// Samples is how many samples at Rate last d.
func Samples(d time.Duration) int { return int(d * Rate / time.Second) }

// Loudness is the root mean square of samples.
func Loudness(samples []float32) float64 {
	var sum float32
	for _, sample := range samples {
		sum += sample * sample
	}
	return math.Sqrt(float64(sum) / float64(max(len(samples), 1)))
}
