package echo

import (
	"math"
	"math/cmplx"
)

const (
	parts = 20 // of one block each: 320 ms of the room's response
	taps  = parts * block
	// The filter begins this many samples before the echo's strongest path.
	lead = 64
)

const (
	// The share of the response's power that is expected to change in a block.
	restless = 0.002
	// How much of a block's evidence counts. Blocks of speech are alike, so the textbook half is overconfident.
	novelty = 0.35
	// The shares of a timing error that go to the delay and to the drift.
	delayGain, driftGain = 0.3, 0.02
)

// filter is a partitioned frequency-domain Kalman filter. Its steps shrink by themselves while a
// person speaks. It reads the played sound at a fractional delay that follows the clocks' drift,
// so the response it learns stands still.
type filter struct {
	*transform
	delay, drift float64 // in samples, and samples a block
	weights      [parts]spectrum
	doubt        [parts]powers   // the variance of each weight
	input        [parts]spectrum // newest first
	unexplained  powers
	blocks       int
}

// estimate is what the filter knew of one block.
type estimate struct {
	echo, played [block]float64
	doubt        powers // the power of the error that it expected
}

// newFilter expects an echo at that delay, with level times the power of what was played.
func newFilter(played history, delay, level float64) *filter {
	f := &filter{transform: newTransform()}
	// Generous, as level was taken before the room had filled, and fading as in a lively room.
	doubt := 4 * level
	for p := range f.doubt {
		for k := range bins {
			f.doubt[p][k] = doubt
		}
		if doubt *= 0.7; p == 0 {
			doubt *= 0.3
		}
	}
	f.seek(delay-lead, played)
	return f
}

// seek sets the delay, and reads the input again.
func (f *filter) seek(delay float64, played history) {
	f.delay = delay
	for p := range f.input {
		samples := f.delayed(played.before(p * block))
		f.input[p] = f.plain(samples[:])
	}
}

// delayed is the last frame of played as of f.delay ago, by windowed-sinc interpolation.
func (f *filter) delayed(played history) (samples [frame]float64) {
	const reach = 8
	f.delay = max(0, min(longestDelay, f.delay))
	whole := int(f.delay)
	for j := -reach; j < reach; j++ {
		x, weight := math.Pi*(float64(j)+f.delay-float64(whole)), 1.0
		if x != 0 {
			weight = math.Sin(x) / x * (1 + math.Cos(x/reach)) / 2
		}
		from := played[len(played)-frame-whole+j:]
		for i, sample := range from[:min(frame, len(from))] {
			samples[i] += weight * sample
		}
	}
	return samples
}

// subtract writes a heard frame less its echo to left, and learns from it.
func (f *filter) subtract(left []float32, heard, played history) (estimates [2]estimate) {
	for half := range estimates {
		e := &estimates[half]
		samples := f.delayed(played.before((1 - half) * block))
		copy(f.input[1:], f.input[:])
		f.input[0], e.played = f.plain(samples[:]), [block]float64(samples[block:])
		e.echo = f.predict(0)
		var miss, echo [frame]float64
		for i, sample := range heard[half*block:][:block] {
			miss[block+i], echo[block+i] = sample-e.echo[i], e.echo[i]
			left[half*block+i] = float32(miss[block+i])
		}
		if energy(samples[:]) > frame*audible*audible {
			f.blocks++
		}
		missed, echoed := f.plain(miss[:]), f.plain(echo[:])
		e.doubt = f.adapt(&missed)
		f.follow(&missed, &echoed)
	}
	return estimates
}

// predict is the echo in the newest block, or in one that many before it.
func (f *filter) predict(back int) [block]float64 {
	var sum spectrum
	for p := range parts - back {
		weights, input := &f.weights[p], &f.input[p+back]
		for k := range sum {
			sum[k] += weights[k] * input[k]
		}
	}
	return [block]float64(f.inverse(&sum)[block:])
}

func (f *filter) adapt(miss *spectrum) (expected powers) {
	for p := range parts {
		for k := range bins {
			expected[k] += f.doubt[p][k] * power(f.input[p][k])
		}
	}
	var inverse powers
	for k := range bins {
		f.unexplained[k] += (power(miss[k]) - f.unexplained[k]) / 2
		inverse[k] = 1 / (expected[k] + 2*f.unexplained[k] + faintest)
	}
	for p := range parts {
		weights, doubt, input := &f.weights[p], &f.doubt[p], &f.input[p]
		if *input == (spectrum{}) {
			continue
		}
		for k := range bins {
			step := doubt[k] * inverse[k]
			weights[k] += scale(cmplx.Conj(input[k])*miss[k], step)
			doubt[k] += restless*power(weights[k]) - doubt[k]*(novelty*step*power(input[k])+restless/2)
		}
		// A part must stay one block long. That takes two transforms, so the later parts take turns.
		if p < 2 || (p+f.blocks)%4 == 0 {
			response := f.inverse(weights)
			clear(response[block:])
			*weights = f.plain(response)
		}
	}
	return expected
}

// follow is a phase-locked loop: an echo that comes late leaves an error like its own slope.
func (f *filter) follow(miss, echo *spectrum) {
	late, weight := 0.0, 50.0 // the weight starts above zero, so that a faint echo moves little
	for k := 1; k < block; k++ {
		pitch, trust := math.Pi*float64(k)/block, 1/(f.unexplained[k]+0.01*power(echo[k])+faintest)
		late -= trust * pitch * imag(miss[k]*cmplx.Conj(echo[k]))
		weight += trust * pitch * pitch * power(echo[k])
	}
	const fastest = 1e-3 * block // 1,000 parts per million
	f.drift = max(-fastest, min(fastest, f.drift+driftGain*late/weight))
	f.delay += f.drift + delayGain*late/weight
}

// response is the start of what the filter has learnt.
func (f *filter) response() (samples []float64) {
	for p := range 6 {
		samples = append(samples, f.inverse(&f.weights[p])[:block]...)
	}
	return samples
}

// move takes another delay, and the level that suits it, if they explain the heard frame
// clearly better than the present ones, whose remainder is left.
func (f *filter) move(delay float64, heard, left, played history) bool {
	old := f.delay
	f.seek(delay, played)
	first, second := f.predict(1), f.predict(0)
	echo, shared := append(first[:], second[:]...), 0.0
	for i, sample := range echo {
		shared += sample * heard[i]
	}
	gain := shared / (energy(echo) + tiny)
	if gain < 0.1 || gain > 10 || energy(heard)-gain*shared > min(0.7*energy(heard), 0.5*energy(left)) {
		f.seek(old, played)
		return false
	}
	if gain < 0.7 || gain > 1.4 {
		for p := range parts {
			for k := range bins {
				f.weights[p][k] = scale(f.weights[p][k], gain)
				f.doubt[p][k] *= gain * gain
			}
		}
	}
	return true
}
