package audio

import "math"

// MelFilter is a triangular filter over the bins of a spectrum, from first on.
type MelFilter struct {
	first   int
	weights []float64
}

// MelFilters are for the spectrum of size samples at Rate. They are spaced on Slaney's scale,
// linear up to 1 kHz (15 mel) and logarithmic above, and each has unit area.
func MelFilters(bands, size int) []MelFilter {
	step := math.Log(6.4) / 27
	top := 15 + math.Log(Rate/2/1000)/step
	edge := func(i int) float64 {
		mel := top * float64(i) / float64(bands+1)
		if mel < 15 {
			return mel * 200 / 3
		}
		return 1000 * math.Exp((mel-15)*step)
	}
	binWidth := Rate / float64(size)
	filters := make([]MelFilter, bands)
	for i := range filters {
		low, peak, high := edge(i), edge(i+1), edge(i+2)
		filters[i].first = int(low/binWidth) + 1
		for hertz := float64(filters[i].first) * binWidth; hertz < high; hertz += binWidth {
			height := min((hertz-low)/(peak-low), (high-hertz)/(high-peak))
			filters[i].weights = append(filters[i].weights, height*2/(high-low))
		}
	}
	return filters
}

// Energy is how much of a spectrum's power passes the filter.
func (f MelFilter) Energy(spectrum []complex128) (energy float64) {
	for i, weight := range f.weights {
		bin := spectrum[f.first+i]
		energy += weight * (real(bin)*real(bin) + imag(bin)*imag(bin))
	}
	return energy
}
