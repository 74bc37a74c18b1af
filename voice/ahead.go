package voice

import (
	"context"
	"slices"
	"strings"
	"time"

	"max/voice/audio"
	"max/voice/wake"
)

const (
	glimpseEvery = 800 * time.Millisecond
	// Each feed is a request to the model, so it waits for more than one new word.
	wordsWorthFeeding = 2
)

// ahead uses the time in which a person is still speaking: it wakes the speaker, makes the sound
// of the commonest replies, shows the words so far and feeds them to the model. No turn depends on it.
type ahead struct {
	stop     context.CancelFunc // nil between stretches of speech
	glimpses chan *turn
	due      time.Duration // of the utterance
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
		*a = ahead{stop: stop, glimpses: make(chan *turn), due: l.ear.length + glimpseEvery}
		if glimpses, awake := a.glimpses, l.situation.awake; l.over == nil {
			l.running.Go(func() { l.workAhead(ctx, awake, glimpses) })
		}
	case a.stop != nil && l.ear.length >= a.due && l.ear.silence == 0:
		a.due = l.ear.length + glimpseEvery
		sound := &piece{samples: slices.Concat(l.ear.samples, make([]float32, audio.Samples(leadOut)))}
		select {
		case a.glimpses <- &turn{loop: l, pieces: append(slices.Clone(l.ear.settled), sound)}:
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

func (l *Loop) workAhead(ctx context.Context, awake bool, glimpses <-chan *turn) {
	if awake {
		defer l.Observer.Busy()()
	}
	voice := &mouth{ctx: ctx, engines: l.Engines, speaker: l.Speaker, settings: l.Settings}
	for _, reply := range l.Answerer.Foresee(ctx) {
		voice.rehearse(slices.Values([]string{reply}))
	}
	for fed := 0; ; {
		var t *turn
		select {
		case t = <-glimpses:
		case <-ctx.Done():
			return
		}
		t.ctx = ctx
		heard, err := t.recognize()
		if err != nil || t.invented(heard) {
			continue
		}
		request, named := wake.Find(heard.Text, l.Settings().Name, nil)
		if !named && !awake {
			return
		}
		words := strings.Fields(request)
		words = words[:max(0, len(words)-1)] // the last may be cut
		settled := strings.Join(words, " ")
		l.post(func() {
			if ctx.Err() == nil {
				l.Observer.Words(settled)
			}
		})
		if len(words) >= fed+wordsWorthFeeding {
			fed = len(words)
			l.Answerer.Anticipate(ctx, settled)
		}
	}
}
