package core_test

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/dsp/fourier"

	"max/internal/testkit"
	"max/voice/audio"
)

func readClip(b *testing.B, path string) []float32 {
	sound, err := audio.ReadWAV(path)
	if err != nil {
		b.Fatal(err)
	}
	return sound.At(audio.Rate).Samples
}

func readClips(b *testing.B, set string) (clips [][]float32) {
	paths, _ := filepath.Glob(filepath.Join(testkit.Data(b, "speech", set), "*.wav"))
	for _, path := range paths {
		clips = append(clips, readClip(b, path))
	}
	return clips
}

// activeLevel is the loudness of a sound while it lasts: over its frames within 20 dB of the loudest.
func activeLevel(samples []float32) float64 {
	var levels []float64
	for frame := range slices.Chunk(samples, audio.FrameSize) {
		levels = append(levels, audio.Loudness(frame))
	}
	var power, frames float64
	floor := slices.Max(levels) / 10
	for _, level := range levels {
		if level >= floor {
			power, frames = power+level*level, frames+1
		}
	}
	return math.Sqrt(power / frames)
}

// mixed puts speech into a stretch of background, which starts before it and ends after it.
func mixed(random *rand.Rand, speech, background []float32, decibels float64) []float32 {
	const before, after = 500 * time.Millisecond, 700 * time.Millisecond
	gain := float32(activeLevel(speech) / activeLevel(background) / math.Pow(10, decibels/20))
	out, from := make([]float32, audio.Samples(before+after)+len(speech)), random.IntN(len(background))
	copy(out[audio.Samples(before):], speech)
	for i := range out {
		out[i] += gain * background[(from+i)%len(background)]
	}
	return out
}

// reverberant is sound in a room whose echoes, as strong together as the direct sound, fall by 60 dB in decay.
func reverberant(random *rand.Rand, samples []float32, decay time.Duration) []float32 {
	const firstEcho = audio.Rate / 200
	length, size := audio.Samples(decay), 1
	for size < len(samples)+length {
		size *= 2
	}
	response, dry := make([]float64, size), make([]float64, size)
	var power float64
	for i := firstEcho; i < length; i++ {
		response[i] = random.NormFloat64() * math.Pow(1000, -float64(i)/float64(length))
		power += response[i] * response[i]
	}
	response[0] = math.Sqrt(power)
	for i, sample := range samples {
		dry[i] = float64(sample)
	}
	fft := fourier.NewFFT(size)
	spectrum := fft.Coefficients(nil, dry)
	for i, gain := range fft.Coefficients(nil, response) {
		spectrum[i] *= gain
	}
	wet := make([]float32, len(samples)+length)
	for i, sample := range fft.Sequence(nil, spectrum)[:len(wet)] {
		wet[i] = float32(sample / float64(size) / math.Sqrt(2*power))
	}
	return wet
}

// room adds its kind of trouble to speech, so many decibels below it.
type room struct {
	name string
	add  func(random *rand.Rand, speech []float32, decibels float64) []float32
}

func rooms(b *testing.B) []room {
	noises, readers := readClips(b, "noise"), readClips(b, "read")
	pick := func(random *rand.Rand, clips [][]float32) []float32 { return clips[random.IntN(len(clips))] }
	const livingRoom = 400 * time.Millisecond
	return []room{
		{"noise", func(random *rand.Rand, speech []float32, decibels float64) []float32 {
			return mixed(random, speech, pick(random, noises), decibels)
		}},
		{"talk", func(random *rand.Rand, speech []float32, decibels float64) []float32 {
			return mixed(random, speech, reverberant(random, pick(random, readers), livingRoom), decibels)
		}},
		{"echoes", func(random *rand.Rand, speech []float32, decibels float64) []float32 {
			return mixed(random, reverberant(random, speech, livingRoom), pick(random, noises), decibels)
		}},
	}
}
