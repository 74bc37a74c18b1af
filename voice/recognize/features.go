package recognize

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/stat"

	"max/internal/onnx"
	"max/voice/audio"
)

// The shape of Parakeet's features.
const (
	melBands                   = 128
	melHop, melWindow, fftSize = 160, 400, 512
	preemphasis                = 0.97
)

var melFilters = sync.OnceValue(func() []audio.MelFilter { return audio.MelFilters(melBands, fftSize) })

// unpadded drops digital silence from both ends. No microphone gives it, and it would skew the
// mean and deviation by which the features are scaled.
func unpadded(samples []float32) []float32 {
	for len(samples) > 0 && samples[0] == 0 {
		samples = samples[1:]
	}
	for len(samples) > 0 && samples[len(samples)-1] == 0 {
		samples = samples[:len(samples)-1]
	}
	return samples
}

// logMel is the spectrogram, frame by frame. Each band has zero mean and unit variance.
func logMel(samples []float32) []float32 {
	frames := len(samples) / melHop
	fft, window := fourier.NewFFT(fftSize), make([]float64, melWindow)
	for i := range window {
		window[i] = 0.5 - 0.5*math.Cos(2*math.Pi*float64(i)/(melWindow-1))
	}
	sample := func(at int) float64 {
		if at < 0 || at >= len(samples) {
			return 0
		}
		return float64(samples[at])
	}
	bands := make([]float64, melBands*frames)
	chunk, spectrum := make([]float64, fftSize), make([]complex128, fftSize/2+1)
	for frame := range frames {
		for i, weight := range window {
			at := frame*melHop - melWindow/2 + i
			chunk[i] = weight * (sample(at) - preemphasis*sample(at-1))
		}
		fft.Coefficients(spectrum, chunk)
		for b, filter := range melFilters() {
			bands[b*frames+frame] = math.Log(filter.Energy(spectrum) + 0x1p-24)
		}
	}
	features := make([]float32, len(bands))
	for b := range melBands {
		band := bands[b*frames : (b+1)*frames]
		mean, deviation := stat.MeanStdDev(band, nil)
		for frame, value := range band {
			features[frame*melBands+b] = float32((value - mean) / (deviation + 1e-5))
		}
	}
	return features
}

// inputs are the encoder's: the features, a code for each distance that two of its frames can
// have, and for each head and pair of frames the index of their distance.
func (s shape) inputs(samples []float32) []onnx.Tensor {
	features := logMel(samples)
	steps := len(features) / melBands
	frames := (steps + 1<<halvings - 1) >> halvings
	distances := make([]float32, (2*frames-1)*s.width)
	for i := 0; i < s.width; i += 2 {
		frequency := math.Pow(10000, -float64(i)/float64(s.width))
		for row := range 2*frames - 1 {
			sin, cos := math.Sincos(float64(frames-1-row) * frequency)
			distances[row*s.width+i], distances[row*s.width+i+1] = float32(sin), float32(cos)
		}
	}
	pairs := make([]int64, s.heads*frames*frames)
	for i := range pairs {
		query, key := i/frames%frames, i%frames
		pairs[i] = int64(frames - 1 - query + key)
	}
	return []onnx.Tensor{
		onnx.Floats(features, 1, 1, int64(steps), melBands),
		onnx.Floats(distances, 1, int64(2*frames-1), int64(s.width)),
		onnx.Of(pairs, 1, int64(s.heads), int64(frames), int64(frames)),
	}
}
