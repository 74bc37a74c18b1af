// Package dictation turns long speech into written text. It recognises while the person speaks,
// so that little is left to do when they stop.
//
// control.go follows the key, cutter.go cuts the sound into pieces, dictation.go has each
// recognised, vocabulary.go spells the person's names, seam.go joins the pieces, and text.go
// drops fillers and makes line breaks.
package dictation

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"max/voice/audio"
	"max/voice/detect"
	"max/voice/recognize"
)

const (
	// A second thread makes one recognition only a tenth faster, so two run side by side.
	sideBySide = 2
	// The piece in hand is recognised at each pause, since the person may have finished,
	// and after this much more speech, to be shown.
	draftEvery = 1200 * time.Millisecond
	draftPause = 3 * audio.FrameTime
	// A slow recogniser waits for a pause that is more than the gap between two words.
	previewPause = 5 * audio.FrameTime
)

// Recognizer turns up to 30 seconds of speech into words. It must be safe for concurrent use.
// If it leaves Doubt nil, the vocabulary changes only words that are no ordinary ones.
type Recognizer interface {
	Transcribe(ctx context.Context, samples []float32) (recognize.Transcript, error)
}

// Config is what a Session works with.
type Config struct {
	Recognizer Recognizer
	// Preview, if set, is a quicker recogniser for the words that are shown while the person speaks.
	Preview    Recognizer
	Vocabulary *Vocabulary // may be nil
	// Words, if set, is given the last words so far, from any goroutine. It must not block.
	Words func(text string)
}

// Session is one dictation. It is safe for concurrent use.
type Session struct {
	Config
	ctx     context.Context
	cancel  context.CancelFunc
	slots   chan struct{}
	running sync.WaitGroup

	mu       sync.Mutex
	cutter   cutter
	parts    []part
	draft    *clip     // of the piece in hand
	before   []float32 // the end of the last piece, until its seam is under way
	seam     *clip     // between the last piece and the one in hand
	finished bool
}

// part is a piece that has been cut. Its seam, which is nil for the first, is where it begins.
type part struct{ heard, seam *clip }

// clip is a recognition that is under way or done. Its results are guarded by the session's mu.
type clip struct {
	speech  time.Duration // how much it covers
	cancel  context.CancelFunc
	preview bool // only fit to be shown
	done    bool
	words   []word
	err     error
}

// Start begins a dictation, which Finish must end.
func Start(ctx context.Context, config Config) *Session {
	s := &Session{Config: config, slots: make(chan struct{}, sideBySide)}
	s.ctx, s.cancel = context.WithCancel(ctx)
	if s.Vocabulary != nil { // it gets ready during the first words
		s.running.Go(func() { s.Vocabulary.terms() })
	}
	return s
}

// Hear takes the next frame with its chance of being speech. It never waits for recognition.
func (s *Session) Hear(frame []float32, chance float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.finished {
		return
	}
	if p, cut := s.cutter.take(frame, chance); cut {
		s.settle(p)
	}
	if s.before != nil && len(s.cutter.samples) >= audio.Samples(seamAfter) {
		s.startSeam(s.cutter.samples)
	}
	if s.Words != nil && s.needsDraft() {
		if s.draft != nil {
			s.draft.cancel()
		}
		if s.Preview != nil && s.cutter.silence < previewPause {
			s.draft = s.startWords(s.Preview, s.cutter.sofar())
			s.draft.preview = true
		} else {
			s.draft = s.startWords(s.Recognizer, s.cutter.sofar())
		}
	}
}

// Silence is how long nobody has spoken.
func (s *Session) Silence() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.cutter.silence
}

func (s *Session) needsDraft() bool {
	last := cmp.Or(s.draft, &clip{done: true})
	unheard := s.cutter.speech - last.speech
	if s.cutter.silence >= draftPause {
		return unheard > 0 || last.preview && s.cutter.silence >= previewPause
	}
	return unheard >= draftEvery && last.done && len(s.slots) == 0
}

// settle takes a finished piece. Its draft serves, if that has all its speech.
func (s *Session) settle(p piece) {
	if s.before != nil {
		s.startSeam(p.samples)
	}
	heard := s.draft
	if heard != nil && (heard.speech != p.speech || p.midWord || heard.preview) {
		heard.cancel()
		heard = nil
	}
	if heard == nil {
		heard = s.startWords(s.Recognizer, p)
	}
	s.parts = append(s.parts, part{heard, s.seam})
	s.draft, s.seam = nil, nil
	s.before = p.ending(seamBefore)
}

func (s *Session) startWords(recognizer Recognizer, p piece) *clip {
	return s.start(p.speech, func(ctx context.Context) ([]word, error) {
		heard, err := recognizer.Transcribe(ctx, p.padded())
		if err != nil || madeUp(heard, p.distinct) {
			return nil, err
		}
		return s.Vocabulary.respell(ctx, heard), nil
	})
}

// madeUp reports words that the recogniser found in a cough or a clatter.
func madeUp(heard recognize.Transcript, distinct bool) bool {
	if distinct {
		return heard.Confidence < 0.2
	}
	return heard.Reluctant || heard.Confidence < 0.6
}

func (s *Session) startSeam(next []float32) {
	around := piece{samples: slices.Concat(s.before, next[:min(len(next), audio.Samples(seamAfter))])}
	s.before = nil
	s.seam = s.start(0, func(ctx context.Context) ([]word, error) {
		heard, err := s.Recognizer.Transcribe(ctx, around.padded())
		return split(heard.Text), err
	})
}

func (s *Session) start(speech time.Duration, recognize func(context.Context) ([]word, error)) *clip {
	ctx, cancel := context.WithCancel(s.ctx)
	c := &clip{speech: speech, cancel: cancel}
	s.running.Go(func() {
		defer cancel()
		s.slots <- struct{}{}
		var words []word
		err := ctx.Err()
		if err == nil {
			words, err = recognize(ctx)
		}
		<-s.slots
		s.mu.Lock()
		defer s.mu.Unlock()
		c.done, c.words, c.err = true, words, err
		if err == nil && speech > 0 && s.Words != nil {
			s.show(c)
		}
	})
	return c
}

// show reports the last words, now that a clip has ended.
func (s *Session) show(c *clip) {
	const enough = 3 // pieces
	recent := s.parts[max(0, len(s.parts)-enough):]
	if c == s.draft {
		recent = append(slices.Clone(recent), part{c, s.seam})
	}
	s.Words(compose(recent))
}

// Finish waits for the last words, and returns the whole text. After an error, that is all the
// text that was recognised.
func (s *Session) Finish() (_ string, err error) {
	defer s.cancel()
	s.mu.Lock()
	s.finished = true
	if s.cutter.speech > 0 {
		s.settle(s.cutter.sofar())
	}
	s.mu.Unlock()
	s.running.Wait()
	for _, p := range s.parts {
		err = cmp.Or(err, p.heard.err)
	}
	return closeSentence(compose(s.parts)), err
}

func compose(parts []part) string {
	var words []word
	for _, p := range parts {
		var across []word
		if p.seam != nil {
			across = p.seam.words
		}
		words = join(words, slices.Clone(p.heard.words), across)
	}
	return write(words)
}

// Transcribe takes a recording through a session, as fast as the recogniser allows.
func Transcribe(ctx context.Context, config Config, recording audio.Sound) (string, error) {
	detector, err := detect.OpenSpeech()
	if err != nil {
		return "", err
	}
	defer detector.Close()
	s := Start(ctx, config)
	for rest := recording.At(audio.Rate).Samples; len(rest) > 0 && err == nil; {
		frame := make([]float32, audio.FrameSize)
		rest = rest[copy(frame, rest):]
		chance, failure := detector.Chance(frame)
		s.Hear(frame, chance)
		err = cmp.Or(failure, ctx.Err())
	}
	text, failure := s.Finish()
	return text, cmp.Or(err, failure)
}
