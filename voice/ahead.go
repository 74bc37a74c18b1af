package voice

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"max/voice/audio"
	"max/voice/wake"
)

const (
	partialEvery = 800 * time.Millisecond
	// Each feed is a request to the model, so it waits for more than one new word.
	wordsWorthFeeding = 2
)

// ahead uses the time in which a person is still speaking: it wakes the speaker, makes the sound
// of the commonest replies, shows the words so far and feeds them to the model. No turn depends on it.
type ahead struct {
	stop     context.CancelFunc // nil between stretches of speech
	partials chan *turn         // the speech so far, to be recognised
	due      time.Duration      // of the utterance
}

// lookAhead follows the ear after each frame.
func (l *Loop) lookAhead(c change) {
	a := &l.ahead
	switch {
	case l.Speaker == nil:
	case c == began || c == resumed:
		l.Speaker.Wake()
		a.halt()
		ctx, stop := context.WithCancel(l.ctx)
		*a = ahead{stop: stop, partials: make(chan *turn), due: l.ear.length + partialEvery}
		if l.over == nil {
			partials, awake := a.partials, l.situation.awake
			l.running.Go(func() { l.workAhead(ctx, awake, partials) })
		}
	case a.stop != nil && l.ear.length >= a.due && l.ear.silence == 0:
		a.due = l.ear.length + partialEvery
		sound := &piece{samples: slices.Concat(l.ear.samples, make([]float32, audio.Samples(leadOut)))}
		select {
		case a.partials <- &turn{loop: l, pieces: append(slices.Clone(l.ear.settled), sound)}:
		default: // still at the last one
		}
	}
}

func (a *ahead) halt() {
	if a.stop != nil {
		a.stop()
		a.stop = nil
	}
}

func (l *Loop) workAhead(ctx context.Context, awake bool, partials <-chan *turn) {
	busy := sync.OnceFunc(func() { context.AfterFunc(ctx, l.Observer.Busy()) })
	if awake {
		busy()
	}
	voice := &mouth{ctx: ctx, engines: l.Engines, speaker: l.Speaker, settings: l.Settings}
	for _, reply := range l.Answerer.LikelyReplies(ctx) {
		voice.presynthesize(slices.Values([]string{reply}))
	}
	for fed := 0; ; {
		var t *turn
		select {
		case t = <-partials:
		case <-ctx.Done():
			return
		}
		t.ctx = ctx
		heard, err := t.recognize()
		if err != nil || t.hallucinated(heard) {
			continue
		}
		request, named := wake.Find(heard.Text, l.Settings().Name, nil)
		if !named && !awake {
			return
		}
		busy()
		words := strings.Fields(request)
		words = words[:max(0, len(words)-1)] // the last may be cut
		settled := strings.Join(words, " ")
		l.post(func() {
			if ctx.Err() == nil {
				l.called = named
				l.Observer.Words(settled)
			}
		})
		if len(words) >= fed+wordsWorthFeeding {
			fed = len(words)
			l.Answerer.Prefetch(ctx, settled)
		}
	}
}
