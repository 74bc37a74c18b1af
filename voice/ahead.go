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
	// Into an utterance, by when the name has been said.
	firstPartial = 800 * time.Millisecond
	// The words that a partial has found cost the next recognition almost nothing.
	partialEvery = 400 * time.Millisecond
	// Each feed is a request to the model, so it waits for more than one new word.
	wordsWorthFeeding = 2
)

// ahead uses the time in which a person is still speaking: it wakes the speaker, makes the sound
// of the likeliest replies, shows the words so far and feeds them to the model. No turn depends on it.
type ahead struct {
	ctx      context.Context // of the utterance; nil if there is none to work on
	stop     context.CancelFunc
	partials chan *turn    // the speech so far, to be recognised
	partial  *turn         // the last one sent
	due      time.Duration // of the utterance
}

// lookAhead follows the ear after each frame.
func (l *Loop) lookAhead(c change) {
	if l.Speaker == nil {
		return
	}
	if c == began || c == resumed {
		l.Speaker.Wake()
	}
	switch a := &l.ahead; {
	case c == began && l.over == nil:
		a.halt()
		ctx, stop := context.WithCancel(l.ctx)
		partials, awake := make(chan *turn), l.situation.awake
		*a = ahead{ctx: ctx, stop: stop, partials: partials, due: firstPartial}
		l.running.Go(func() {
			defer stop() // it returns early if the words are not for MAX
			l.workAhead(ctx, awake, partials)
		})
	case a.ctx != nil && a.ctx.Err() == nil && l.ear.length >= a.due && l.ear.silence == 0:
		sound := &piece{samples: slices.Concat(l.ear.samples, make([]float32, audio.Samples(leadOut)))}
		t := &turn{loop: l, pieces: append(slices.Clone(l.ear.settled), sound)}
		t.ctx, t.cancel = context.WithCancel(a.ctx)
		select {
		case a.partials <- t:
			a.partial, a.due = t, l.ear.length+partialEvery
		default: // still at the last one
			t.cancel()
			a.due += partialEvery / 4
		}
	}
}

// yield leaves the processor to the turn that a pause begins.
func (a *ahead) yield() {
	if a.partial != nil {
		a.partial.cancel()
	}
}

func (a *ahead) halt() {
	if a.ctx != nil {
		a.stop()
		*a = ahead{}
	}
}

func (l *Loop) workAhead(ctx context.Context, awake bool, partials <-chan *turn) {
	busy := sync.OnceFunc(func() { context.AfterFunc(ctx, l.Observer.Busy()) })
	if awake {
		busy()
	}
	presynthesize := func(ctx context.Context, reply string) {
		voice := &mouth{ctx: ctx, engines: l.Engines, speaker: l.Speaker, settings: l.Settings}
		voice.presynthesize(slices.Values([]string{reply}))
	}
	for _, reply := range l.Answerer.LikelyReplies(ctx) {
		presynthesize(ctx, reply)
	}
	for fed := 0; ; {
		var t *turn
		select {
		case t = <-partials:
		case <-ctx.Done():
			return
		}
		heard, err := t.recognize()
		if err != nil || t.hallucinated(heard) {
			continue
		}
		request, named := wake.Find(heard.Text, l.Settings().Name, nil)
		if !named && !awake {
			return
		}
		awake = true
		busy()
		words := strings.Fields(request)
		words = words[:max(0, len(words)-1)] // the last may be cut
		settled := strings.Join(words, " ")
		l.post(func() {
			if t.ctx.Err() == nil {
				l.Observer.Words(settled)
			}
		})
		if len(words) >= fed+wordsWorthFeeding {
			fed = len(words)
			presynthesize(t.ctx, l.Answerer.Prefetch(t.ctx, settled))
		}
	}
}
