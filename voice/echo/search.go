package echo

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"
)

const (
	searchSpan = 3 * frame // of the heard sound
	searchSize = 12288     // holds longestDelay and searchSpan, and transforms quickly
)

// match is the delay, in samples, at which one sound is most like another.
type match struct {
	delay    float64
	strength float64 // in standard deviations of the correlation around it; unrelated sounds reach about 4
}

func (m match) likely() bool { return m.strength > 5 }
func (m match) sure() bool   { return m.strength > 6.5 }

// search correlates by phase alone (GCC-PHAT), so that level, colour and pitch do not count.
// One search costs about a millisecond.
type search struct {
	fft          *fourier.FFT
	samples      []float64
	cross, other []complex128
}

func newSearch() *search {
	return &search{
		fft:     fourier.NewFFT(searchSize),
		samples: make([]float64, searchSize),
		cross:   make([]complex128, searchSize/2+1),
		other:   make([]complex128, searchSize/2+1),
	}
}

// find looks for played in heard, after passing it through a room's response if one is given.
func (s *search) find(heard, played history, response []float64) match {
	s.transform(s.cross, heard)
	s.transform(s.other, played.last(longestDelay+searchSpan))
	for k, z := range s.other {
		s.cross[k] *= cmplx.Conj(z)
	}
	if response != nil {
		clear(s.samples[copy(s.samples, response):])
		for k, z := range s.fft.Coefficients(s.other, s.samples) {
			s.cross[k] *= cmplx.Conj(z)
		}
	}
	for k, z := range s.cross {
		// Speech and small speakers both fade towards the top of the range.
		s.cross[k] = scale(z, (1-float64(k)/float64(len(s.cross)))/(math.Sqrt(power(z))+tiny))
	}
	correlation := s.fft.Sequence(s.samples, s.cross)
	at := func(lag int) float64 { return correlation[(lag+searchSize)%searchSize] }
	best := 0
	for lag := -lead; lag < longestDelay-lead; lag++ {
		if math.Abs(at(lag)) > math.Abs(at(best)) {
			best = lag
		}
	}
	const around = 256
	spread := tiny
	for i := 8; i < 8+around; i++ {
		spread += (at(best-i)*at(best-i) + at(best+i)*at(best+i)) / (2 * around)
	}
	m := match{float64(best), math.Abs(at(best)) / math.Sqrt(spread)}
	if curve := 2*at(best) - at(best-1) - at(best+1); curve != 0 {
		m.delay += max(-0.5, min(0.5, (at(best+1)-at(best-1))/(2*curve)))
	}
	return m
}

// transform fades both ends, whose edges would otherwise match each other.
func (s *search) transform(into []complex128, samples []float64) {
	const fade = 64
	clear(s.samples)
	placed := s.samples[searchSize-len(samples):]
	copy(placed, samples)
	for i := range fade {
		gain := window[i*block/fade] * window[i*block/fade]
		placed[i] *= gain
		placed[len(placed)-1-i] *= gain
	}
	s.fft.Coefficients(into, s.samples)
}
