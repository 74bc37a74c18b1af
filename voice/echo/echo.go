// Package echo takes MAX's own voice out of what the microphone hears.
//
// A search by correlation finds the echo's delay, an adaptive filter subtracts the echo, and a
// model of what the filter leaves decides whether anybody else is speaking. Until an echo has
// been found, sound passes untouched. No stage delays it.
package echo

import (
	"math"
	"slices"

	"max/voice/audio"
)

const (
	frame = audio.FrameSize
	// The longest delay from speaker to microphone, in samples: 560 ms.
	longestDelay = 8960
	// How long an echo may go on after its delay, in samples: 800 ms.
	ringing = 12800
	// The played sound is silence below this loudness.
	audible = 1e-4
)

// Counts of frames.
const (
	// After this much playback, any echo has arrived.
	evidence = longestDelay/frame + 2
	// Until then, a new sound is withheld this long, for the search to tell whose it is.
	withheld = 2
	// Sound passes for up to this long after a person was last heard.
	hangover = 10
	// A filter that has been wrong this long starts again, or is dropped if there is no echo.
	misfitsToRestart, misfitsToDrop = 3, 12
)

const (
	// The surprise at which a frame holds a person, and that earns each further frame of hangover.
	personAbove, surprisePerFrame = 18, 15
	// What the filter leaves, as a share of the energy heard: below the first (-18 dB) it is only
	// the filter's own error, and above the second the filter is adding an echo that is not there.
	deepest, worse = 0.015, 1.4
)

// Canceller follows one microphone and one speaker. It is not safe for concurrent use.
type Canceller struct {
	heard, played, left history // left is heard, less the filter's estimate of the echo
	search              *search
	noise               *noise
	filter              *filter // nil while no echo is known, and so is residue
	residue             *residue

	silence   int // samples since anything was played
	playedFor int // frames, in all
	sounding  int // frames for which the microphone has been above its noise
	candidate match
	misfits   float64 // frames that the filter got wrong, less a quarter of each good one since
	open      int     // frames for which sound still passes
}

// New returns a canceller that knows of no echo.
func New() *Canceller {
	return &Canceller{
		heard:   make(history, searchSpan),
		left:    make(history, searchSpan),
		played:  make(history, longestDelay+taps+4*frame),
		search:  newSearch(),
		noise:   newNoise(),
		silence: longestDelay + ringing,
	}
}

// Clean takes every frame of audio.FrameSize samples in order, beside what was handed to the
// speaker in the same span; nil is silence. It returns heard itself when there is no echo to
// remove, and otherwise a new frame, which is silent while only echo is heard.
func (c *Canceller) Clean(heard, played []float32) []float32 {
	if len(heard) != frame {
		return heard
	}
	c.heard.push(heard)
	c.played.push(played)
	c.silence = min(c.silence+frame, longestDelay+ringing)
	if audio.Loudness(played) > audible {
		c.silence = 0
	}
	if c.filter != nil && c.silence < int(c.filter.delay)+ringing {
		return c.cancel(heard)
	}
	c.left.push(heard)
	c.sounding++
	if !c.noise.follow(c.heard.last(frame)) {
		c.sounding = 0
	}
	if c.filter == nil && c.silence < longestDelay && c.mayBeEcho() {
		return make([]float32, frame)
	}
	return heard
}

// mayBeEcho looks for an echo while none is known, and starts the filter once two frames agree on it.
func (c *Canceller) mayBeEcho() bool {
	c.playedFor++
	justBegun := c.playedFor < evidence
	previous := c.candidate
	c.candidate = match{}
	if c.sounding == 0 || (c.sounding > 8 && c.sounding%4 != 0 && !previous.likely()) {
		return false
	}
	c.candidate = c.search.find(c.heard, c.played, nil)
	if c.candidate.sure() && previous.likely() && math.Abs(c.candidate.delay-previous.delay) < 2 {
		c.start(c.candidate.delay)
		return true
	}
	return c.candidate.sure() || (justBegun && c.sounding <= withheld)
}

func (c *Canceller) start(delay float64) {
	level := energy(c.heard) / (energy(c.played.before(int(delay)).last(searchSpan)) + tiny)
	c.filter, c.residue = newFilter(c.played, delay, level), newResidue(level)
	c.misfits, c.open, c.candidate = 0, 0, match{}
}

// cancel cleans a frame in which a known echo may be sounding.
func (c *Canceller) cancel(heard []float32) []float32 {
	left := make([]float32, frame)
	estimate := c.filter.subtract(left, c.heard.last(frame), c.played)
	c.left.push(left)
	surprise := c.residue.measure(c.left, estimate, c.noise)
	c.noise.follow(c.left.last(frame))
	c.open = max(0, c.open-1)
	leftOver, whole := energy(c.left.last(frame)), energy(c.heard.last(frame))
	switch {
	case surprise < personAbove || leftOver < deepest*whole:
		c.misfits = max(0, c.misfits-0.25)
	case leftOver > worse*whole || c.echoLeft():
		if !c.refit() {
			return heard
		}
		return make([]float32, frame)
	default:
		c.open = min(hangover, c.open+2+int(surprise/surprisePerFrame))
	}
	c.residue.learn(c.open > 0)
	if c.open == 0 {
		return make([]float32, frame)
	}
	return c.residue.suppress(c.left)
}

// echoLeft reports whether what the filter left is still like what was played.
func (c *Canceller) echoLeft() bool {
	if c.silence >= longestDelay {
		return false
	}
	m := c.search.find(c.left, c.played, nil)
	return m.sure() || (m.likely() && c.misfits > 0)
}

// refit answers a change in the echo's delay, level or path, and reports whether there still is one.
func (c *Canceller) refit() bool {
	c.open = 0
	m := c.search.find(c.heard, c.played, c.filter.response())
	if m.likely() && c.filter.move(m.delay, c.heard.last(frame), c.left.last(frame), c.played) {
		c.misfits = 0
		clear(c.left)
		return true
	}
	c.misfits++
	m = c.search.find(c.heard, c.played, nil)
	if m.sure() && c.misfits >= misfitsToRestart {
		c.start(m.delay)
	} else if c.misfits >= misfitsToDrop {
		c.filter, c.residue = nil, nil
	}
	return m.likely()
}

// history is the newest samples of a stream, oldest first.
type history []float64

// push adds one frame, made up with silence. Samples that are not numbers count as silence too,
// since one would spoil everything learnt.
func (h history) push(samples []float32) {
	newest := h[copy(h, h[frame:]):]
	clear(newest)
	for i, sample := range samples[:min(len(samples), frame)] {
		if math.Abs(float64(sample)) < 16 {
			newest[i] = float64(sample)
		}
	}
}

func (h history) last(n int) history   { return h[len(h)-n:] }
func (h history) before(n int) history { return slices.Clip(h[:len(h)-n]) }
