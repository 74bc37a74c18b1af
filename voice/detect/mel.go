package detect

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/dsp/fourier"

	"max/voice/audio"
)

// The shape of Whisper's features, which smart-turn takes.
const (
	melBands  = 80
	melFrames = 800
	melHop    = 160
	melWindow = 400
)

var melFilters = sync.OnceValue(func() []audio.MelFilter { return audio.MelFilters(melBands, melWindow) })

// logMel is the band-major spectrogram of the last eight seconds, padded with silence in front.
func logMel(samples []float32) []float32 {
	wave, silent := standardize(samples)
	fft, window := fourier.NewFFT(melWindow), make([]float64, melWindow)
	for i := range window {
		window[i] = 0.5 - 0.5*math.Cos(2*math.Pi*float64(i)/melWindow)
	}
	features := make([]float32, melBands*melFrames)
	chunk, spectrum := make([]float64, melWindow), make([]complex128, melWindow/2+1)
	for frame := range melFrames {
		start := frame*melHop - melWindow/2
		if frame > 0 && start+melWindow <= silent { // all padding, like the frame before
			for b := range melBands {
				features[b*melFrames+frame] = features[b*melFrames]
			}
			continue
		}
		for i := range chunk {
			at := max(start+i, -start-i) // mirrored at both ends
			chunk[i] = wave[min(at, 2*(len(wave)-1)-at)] * window[i]
		}
		fft.Coefficients(spectrum, chunk)
		for b, filter := range melFilters() {
			features[b*melFrames+frame] = float32(math.Log10(max(filter.Energy(spectrum), 1e-10)))
		}
	}
	floor := slices.Max(features) - 8
	for i, value := range features {
		features[i] = (max(value, floor) + 4) / 4
	}
	return features
}

// standardize gives eight seconds with zero mean and unit variance, and the length of the padding.
func standardize(samples []float32) (wave []float64, padding int) {
	wave = make([]float64, melFrames*melHop)
	samples = samples[max(0, len(samples)-len(wave)):]
	padding = len(wave) - len(samples)
	var sum, squares float64
	for i, sample := range samples {
		wave[padding+i] = float64(sample)
		sum += float64(sample)
		squares += float64(sample * sample)
	}
	mean := sum / float64(len(wave))
	deviation := math.Sqrt(max(0, squares/float64(len(wave))-mean*mean) + 1e-7)
	for i := range wave {
		wave[i] = (wave[i] - mean) / deviation
	}
	return wave, padding
}
