package echo

import "math"

// What the echo that the filter leaves is in proportion to.
const (
	fromDoubt      = iota // weights not yet learnt
	fromEcho              // drift, and small changes in the room
	fromPlayed            // paths that the filter has missed
	fromTail              // reverberation past the filter's end
	fromDistortion        // the speaker's, which spreads over all frequencies
	causes
)

const (
	bandWidth = 8 // bins
	lowest    = 3 // the bins below, under 90 Hz, hold hum and no words
)

const (
	// A bin is a surprise at this many times its expected power.
	margin = 6
	// How fast the shares move in a frame, and what is left of that while a person may be speaking.
	learnRate, personRate = 0.15, 0.1
	// The expected echo is taken from a bin this many times over, down to a gain of leastGain.
	over, leastGain = 5, 0.01
)

// residue predicts the power of the echo that the filter leaves, as a sum of causes whose shares
// it learns by band. Power that it cannot explain is a person.
type residue struct {
	*transform
	shares       [block / bandWidth][causes]float64
	echo, played [frame]float64
	tail         powers
	spread       float64
	halves       [2]observation
}

// observation is one spectrum of what the filter left.
type observation struct {
	causes            [bins][causes]float64
	left, echo, noise powers
}

// newResidue starts by expecting much, so that the first reply errs towards silence.
func newResidue(level float64) *residue {
	r := &residue{transform: newTransform()}
	for band := range r.shares {
		r.shares[band] = [causes]float64{0.5, 0.05, 0.05 * level, 0.05 * level, 0.003 * level}
	}
	return r
}

// measure takes the next frame, and returns its surprise: how far it exceeds the echo and noise
// that were expected, in nats summed over the bins.
func (r *residue) measure(left history, estimates [2]estimate, n *noise) (surprise float64) {
	for half := range estimates {
		e, o := &estimates[half], &r.halves[half]
		copy(r.echo[copy(r.echo[:], r.echo[block:]):], e.echo[:])
		copy(r.played[copy(r.played[:], r.played[block:]):], e.played[:])
		echo, played := r.powers(r.echo[:]), r.powers(r.played[:])
		o.left, o.noise = r.powers(left.before((1-half)*block).last(frame)), n.floor
		r.spread = 0.7*r.spread + 0.3*energy(r.played[:])/2
		for k := lowest; k < block; k++ {
			r.tail[k] += 0.12 * (played[k] - r.tail[k])
			o.causes[k] = [causes]float64{
				fromDoubt:      e.doubt[k],
				fromEcho:       echo[k],
				fromPlayed:     played[k],
				fromTail:       r.tail[k],
				fromDistortion: r.spread,
			}
			o.echo[k] = 0
			for cause, share := range r.shares[k/bandWidth] {
				o.echo[k] += share * o.causes[k][cause]
			}
			if ratio := o.left[k] / (margin * (o.echo[k] + o.noise[k])); ratio > 1 {
				surprise += math.Log(ratio)
			}
		}
	}
	return surprise
}

// learn moves each share by its part in the last frame's error, and slowly while a person may be speaking.
func (r *residue) learn(person bool) {
	rate := learnRate / bandWidth
	if person {
		rate *= personRate
	}
	for band := range r.shares {
		var pull [causes]float64
		for half := range r.halves {
			o := &r.halves[half]
			for k := max(lowest, band*bandWidth); k < (band+1)*bandWidth; k++ {
				expected := o.echo[k] + o.noise[k]
				for cause, size := range o.causes[k] {
					pull[cause] += size / expected * (min(o.left[k]/expected, margin) - 1)
				}
			}
		}
		for cause, share := range r.shares[band] {
			r.shares[band][cause] = max(1e-8, share*math.Exp(rate*share*pull[cause]))
		}
	}
}

// suppress returns the last frame with the bins that are mostly echo turned down. The third
// window reaches into the future, which it takes as silence in order to add no delay.
func (r *residue) suppress(left history) []float32 {
	samples := left.last(frame + block)
	var sum [2 * frame]float64
	for w := range 3 {
		o := &r.halves[min(w, 1)]
		s := r.windowed(samples[w*block : min(len(samples), w*block+frame)])
		for k := range s {
			near := max(lowest, min(k, block-1))
			s[k] = scale(s[k], max(leastGain, 1-over*o.echo[near]/(o.left[near]+over*o.noise[near])))
		}
		for i, sample := range r.inverse(&s) {
			sum[w*block+i] += sample * window[i]
		}
	}
	clean := make([]float32, frame)
	for i := range clean {
		clean[i] = float32(sum[block+i])
	}
	return clean
}
