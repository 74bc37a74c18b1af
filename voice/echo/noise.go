package echo

import "math"

const (
	// The floor is the least power in the last one to two spans of this many frames.
	noiseSpan = 48
	// The power in a bin of white noise at -74 dB. Fainter sound does not wake the speech detector.
	faintest = 1e-5
)

// noise is the room's steady sound.
type noise struct {
	*transform
	floor, smooth, least, earlier powers
	frames                        int
}

func newNoise() *noise { return &noise{transform: newTransform()} }

// follow takes the next frame, and reports whether it stands out from the noise.
func (n *noise) follow(samples []float64) bool {
	const bias = 2.2 // of the mean over the least
	now, excess := n.powers(samples), 0.0
	for k := 1; k < block; k++ {
		excess += math.Log(max(1, now[k]/(4*n.floor[k]+tiny)))
		n.smooth[k] += ((now[k-1]+now[k]+now[k+1])/3 - n.smooth[k]) / float64(min(n.frames+1, 4))
		if n.frames%noiseSpan == 0 {
			n.earlier[k], n.least[k] = n.least[k], math.Inf(1)
		}
		n.least[k] = min(n.least[k], n.smooth[k])
		if n.frames < noiseSpan {
			n.earlier[k] = n.least[k]
		}
		n.floor[k] = max(faintest, bias*min(n.least[k], n.earlier[k]))
	}
	n.frames++
	return excess > 7 // nats over all bins
}
