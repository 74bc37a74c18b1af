package echo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"

	"max/voice/audio"
)

const (
	second = audio.Rate
	// The loudness of a person at the microphone (-26 dB). Levels are in decibels above it.
	personLoudness = 0.05
)

var headphones = math.Inf(-1)

// room is the way from MAX's speaker to its microphone.
type room struct {
	seed         uint64
	delay        float64 // ms
	level, noise float64
	decay        float64 // seconds to fall by 60 dB
	direct       float64 // dB of the direct sound over the reverberation
	drift        float64 // parts per million
	drive        float64 // into the speaker's soft clipping
	jump         float64 // ms added to the delay before the second reply
}

func (r room) String() string {
	return fmt.Sprintf("room %d: %.0f ms%+.0f, %.0f dB, noise %.0f dB, "+
		"decay %.2f s, direct %.0f dB, %.0f ppm, drive %.1f",
		r.seed, r.delay, r.jump, r.level, r.noise, r.decay, r.direct, r.drift, r.drive)
}

func newRoom(seed uint64, delay, level float64) room {
	random := rand.New(rand.NewPCG(seed, 1))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	return room{
		seed:   seed,
		delay:  delay,
		level:  level,
		noise:  between(-45, -22),
		decay:  between(0.15, 0.6),
		direct: between(-3, 12),
		drift:  between(-150, 150),
		drive:  between(0.3, 1.5),
		jump:   between(max(-50, 12-delay), 50),
	}
}

func decibels(level float64) float64 { return math.Pow(10, level/20) }

// response is a direct path, early reflections and a diffuse tail, from a speaker with no bass and one resonance.
func (r room) response() []float64 {
	random := rand.New(rand.NewPCG(r.seed, 2))
	h := make([]float64, int(r.decay*second))
	for i := 40; i < len(h); i++ {
		h[i] = random.NormFloat64() * decibels(-60*float64(i)/float64(len(h)))
	}
	diffuse := math.Sqrt(energy(h))
	for range 6 {
		h[10+random.IntN(300)] += 0.3 * diffuse * random.NormFloat64()
	}
	gain := decibels(-r.direct) / math.Sqrt(energy(h))
	h[0] = 1 / gain
	var low, ring1, ring2 float64
	pitch := 2 * math.Pi * (800 + 2500*random.Float64()) / second
	for i := range h {
		low += 0.1 * (h[i] - low)
		ring1, ring2 = h[i]-low+1.8*math.Cos(pitch)*ring1-0.81*ring2, ring1
		h[i] += 0.2*ring1 - low
	}
	return h
}

func convolve(a, b []float64) []float64 {
	size := 1
	for size < len(a)+len(b) {
		size *= 2
	}
	fft := fourier.NewFFT(size)
	pad := func(s []float64) []float64 { return slices.Concat(s, make([]float64, size-len(s))) }
	product := fft.Coefficients(nil, pad(a))
	for k, z := range fft.Coefficients(nil, pad(b)) {
		product[k] *= scale(z, 1/float64(size))
	}
	return fft.Sequence(nil, product)[:len(a)+len(b)]
}

// air carries sound through a room, a frame at a time.
type air struct {
	room
	random   *rand.Rand
	response []float64
	arriving []float64 // by the speaker's clock, before the delay
	now      int
	rumble   float64
}

// newAir sets the volume so that typical reaches the microphone at the room's level.
func newAir(r room, typical []float32) *air {
	a := &air{room: r, random: rand.New(rand.NewPCG(r.seed, 3)), response: r.response()}
	typical = typical[:3*second]
	echo := convolve(a.distort(typical), a.response)
	gain := personLoudness * decibels(r.level) / math.Sqrt(energy(echo)/float64(len(typical)))
	a.turn(gain)
	return a
}

func (a *air) turn(gain float64) {
	for i := range a.response {
		a.response[i] *= gain
	}
}

func (a *air) distort(samples []float32) []float64 {
	out := make([]float64, len(samples))
	for i, sample := range samples {
		x := math.Tanh(a.drive * float64(sample))
		out[i] = x + 0.05*x*x
	}
	return out
}

// play replaces what the speaker plays from now on. before is all it has played until now.
func (a *air) play(before, after []float32) {
	recent := max(0, len(before)-len(a.response))
	sound := convolve(a.distort(slices.Concat(before[recent:], after)), a.response)
	a.arriving = append(a.arriving, make([]float64, len(before))...)
	a.arriving = append(a.arriving[:len(before)], sound[len(before)-recent:]...)
}

// hear is the next frame at the microphone.
func (a *air) hear() []float32 {
	const reach = 12
	heard := make([]float32, frame)
	var kernel [2 * reach]float64
	for start := 0; start < frame; start += 32 {
		at := float64(a.now+start)*(1+a.drift/1e6) - a.delay*second/1000
		whole := math.Floor(at)
		for j := range kernel {
			x := math.Pi*(float64(j-reach+1)-(at-whole)) + 1e-9
			kernel[j] = math.Sin(x) / x * (1 + math.Cos(x/reach)) / 2
		}
		for i := range 32 {
			hiss := a.random.NormFloat64()
			a.rumble = 0.95*a.rumble + 0.3*hiss
			sum := personLoudness * decibels(a.noise) * (0.85*a.rumble + 0.3*hiss)
			for j, weight := range kernel {
				if from := int(whole) + i + j - reach + 1; from >= 0 && from < len(a.arriving) {
					sum += weight * a.arriving[from]
				}
			}
			heard[start+i] = float32(sum)
		}
	}
	a.now += frame
	return heard
}
