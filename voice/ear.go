package voice

import (
	"slices"
	"sync/atomic"
	"time"

	"max/voice/audio"
	"max/voice/recognize"
)

const (
	// Speech starts above one chance and lasts until it falls below a lower one.
	startsAbove, endsBelow, sureAbove = 0.5, 0.35, 0.97
	// In noise the detector wavers in the middle of words, so a voice that stays loud needs less.
	loudEndsBelow = 0.1
	// The detector goes on for up to this long after the voice has died away, to below this share of its level.
	detectorLag, diedAway = 5 * audio.FrameTime, 0.1
	// The silence after which the words so far are worked on. Each pause costs a pass over all
	// of them, and a long request is never answered at once, so it waits for a clearer pause.
	firstPause, laterPause = 2 * audio.FrameTime, 6 * audio.FrameTime
	longRequest            = 5 * time.Second
	// The recogniser loses the first word with less sound before it, and hears nothing with more.
	leadIn, leadOut = 400 * time.Millisecond, 400 * time.Millisecond
	// Long speech is recognised in pieces, cut at a pause if there is one.
	longPiece, longestPiece = 8 * time.Second, 20 * time.Second
	longestUtterance        = 2 * time.Minute
)

// piece is a stretch of speech that is recognised in one go, once.
type piece struct {
	samples []float32
	heard   transcriptCache
	second  transcriptCache // the accurate recogniser's
}

type transcriptCache = atomic.Pointer[recognize.Transcript]

// ear collects an utterance: speech, and the pauses inside it.
type ear struct {
	samples []float32 // of the current piece, or the lead-in while nobody speaks
	settled []*piece
	paused  *piece // the current piece, as it was at the pause now going on

	length, speech, silence time.Duration // length is 0 while nobody speaks
	ended                   bool          // by the button or by its length: what follows is not part of it
	sure                    time.Duration // of the speech, what the detector had no doubt of
	detected                bool          // the detector took the last frame for speech
	level                   float64       // the mean loudness of the speech
	room                    float64       // the loudness a moment before it
}

type change int

const (
	unchanged change = iota
	began
	paused
	resumed
)

func (e *ear) active() bool { return e.length > 0 }

// distinct reports sound that is plainly speech. In a noisy room the detector is seldom sure,
// but a sneeze or a bar of music does not hold it for a second.
func (e *ear) distinct() bool {
	return e.sure > 200*time.Millisecond && (2*e.sure > e.speech || e.speech > time.Second)
}

// noisy reports speech of some length over other sound, most of which the detector was not sure of.
func (e *ear) noisy() bool { return e.speech > time.Second && 2*e.sure <= e.speech && e.loudRoom() }

func (e *ear) loudRoom() bool {
	const quietRoom = 0.03 // 30 dB under the speech
	return e.room > quietRoom*e.level
}

// take adds a frame with its chance of being speech.
func (e *ear) take(frame []float32, chance float64) (c change) {
	e.ended = e.ended || e.length > longestUtterance
	loudness := audio.Loudness(frame)
	goesOn := chance >= endsBelow || chance >= loudEndsBelow && loudness >= e.level/2
	e.detected = !e.ended && (chance >= startsAbove || goesOn && e.detected)
	speaking := e.detected && (loudness >= diedAway*e.level || e.silence >= detectorLag)
	switch {
	case !e.active() && !speaking:
		e.samples = append(e.leadIn(), frame...)
		return unchanged
	case !e.active():
		e.samples, c = e.leadIn(), began
		e.room = audio.Loudness(e.samples[:len(e.samples)/2])
	case speaking && e.paused != nil:
		if len(e.samples) > audio.Samples(longPiece) {
			e.settled = append(e.settled, e.paused)
			e.samples = e.samples[len(e.samples)-audio.Samples(min(e.silence, leadIn)):]
		}
		e.paused, c = nil, resumed
	case speaking && len(e.samples) > audio.Samples(longestPiece):
		e.cutAtQuietest()
	}
	e.samples = append(e.samples, frame...)
	e.length += audio.FrameTime
	if chance >= sureAbove {
		e.sure += audio.FrameTime
	}
	if speaking {
		e.speech += audio.FrameTime
		e.level += (loudness - e.level) / float64(e.speech/audio.FrameTime)
		e.silence = 0
		return c
	}
	e.silence += audio.FrameTime
	longEnough := e.silence >= laterPause || (e.silence >= firstPause && e.length < longRequest)
	if e.paused == nil && longEnough {
		e.pause()
		c = paused
	}
	return c
}

func (e *ear) pause() {
	e.paused = &piece{samples: slices.Concat(e.samples, make([]float32, audio.Samples(max(0, leadOut-e.silence))))}
}

// cutAtQuietest ends the piece where a word is least likely to be split.
func (e *ear) cutAtQuietest() {
	const window = 3 * audio.FrameSize
	cut, quietest := 0, 2.0
	for at := len(e.samples) / 2; at+window <= len(e.samples); at += audio.FrameSize {
		if loudness := audio.Loudness(e.samples[at : at+window]); loudness < quietest {
			cut, quietest = at+window/2, loudness
		}
	}
	e.settled = append(e.settled, &piece{samples: e.samples[:cut:cut]})
	e.samples = e.samples[cut:]
}

func (e *ear) leadIn() []float32 {
	missing := audio.Samples(leadIn) - len(e.samples)
	if missing > 0 {
		return append(make([]float32, missing), e.samples...)
	}
	return e.samples[-missing:]
}

// pieces is the whole utterance, during a pause.
func (e *ear) pieces() []*piece { return append(slices.Clone(e.settled), e.paused) }

// reset forgets the utterance, and keeps its closing silence as the next one's lead-in.
func (e *ear) reset() {
	*e = ear{samples: slices.Clone(e.samples[max(0, len(e.samples)-audio.Samples(min(e.silence, leadIn))):])}
}
