package echo

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
)

const (
	// Spectra span two blocks, and follow each other by one.
	block = frame / 2
	bins  = block + 1
	tiny  = 1e-12 // keeps divisors above zero
)

type (
	spectrum [bins]complex128
	powers   [bins]float64
)

// window's square adds up to one when overlapped by half.
var window = func() (w [frame]float64) {
	for i := range w {
		w[i] = math.Sin(math.Pi * (float64(i) + 0.5) / frame)
	}
	return w
}()

// transform converts between a frame and its spectrum.
type transform struct {
	fft     *fourier.FFT
	samples [frame]float64
}

func newTransform() *transform { return &transform{fft: fourier.NewFFT(frame)} }

func (t *transform) plain(samples []float64) (s spectrum) {
	t.fft.Coefficients(s[:], samples)
	return s
}

// windowed makes up a short frame with silence.
func (t *transform) windowed(samples []float64) spectrum {
	clear(t.samples[:])
	for i, sample := range samples {
		t.samples[i] = sample * window[i]
	}
	return t.plain(t.samples[:])
}

// inverse returns samples that last until the next call on t.
func (t *transform) inverse(s *spectrum) []float64 {
	t.fft.Sequence(t.samples[:], s[:])
	for i := range t.samples {
		t.samples[i] /= frame
	}
	return t.samples[:]
}

func (t *transform) powers(samples []float64) (p powers) {
	for k, z := range t.windowed(samples) {
		p[k] = power(z)
	}
	return p
}

func power(z complex128) float64 { return real(z)*real(z) + imag(z)*imag(z) }

func scale(z complex128, by float64) complex128 { return complex(real(z)*by, imag(z)*by) }

func energy(samples []float64) (sum float64) {
	for _, sample := range samples {
		sum += sample * sample
	}
	return sum
}
