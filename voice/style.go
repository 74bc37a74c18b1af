package voice

import (
	"context"

	"max/voice/audio"
	"max/voice/speakable"
	"max/voice/synth"
)

// Style is how MAX speaks. It is read afresh for each clause.
type Style struct {
	// Voice is the id of one of modelfiles.Voices. Empty is the default.
	Voice string
	// SoundOf, if set, gives how the person wants a word said, or nothing.
	SoundOf func(word string) string
}

// styled is Piper in a style. Clauses are cached as respelled, so a lesson counts at once.
type styled struct {
	*synth.Piper
	style func() Style
}

func (s styled) Speak(ctx context.Context, clause string, speed float64, early func(audio.Sound)) (audio.Sound, error) {
	var style Style
	if s.style != nil {
		style = s.style()
	}
	if style.SoundOf != nil {
		clause = speakable.Respell(clause, style.SoundOf)
	}
	return s.Piper.Speak(ctx, style.Voice, clause, speed, early)
}

// LoadVoice loads the voice of the present style, so that the next reply does not wait for it.
func (e *Engines) LoadVoice(ctx context.Context) error {
	_, err := e.Say(ctx, calledReply, 1)
	return err
}

// Audition says text in a style that is only being tried, in place of any reply in progress.
// It returns once that is played or cut short.
func (l *Loop) Audition(text string, style Style) error {
	synthesizer, err := l.Engines.loadSynthesizer()
	if err != nil {
		return err
	}
	if piper, ok := synthesizer.(styled); ok {
		synthesizer = styled{piper.Piper, func() Style { return style }}
	}
	t := l.newTurn()
	t.verdict = &verdict{}
	t.announcement = Announcement{Text: text}
	t.mouth.engines = &Engines{synthesizer: synthesizer}
	l.post(func() {
		if l.reply != nil {
			l.reply.cancel()
		}
		l.queue = append([]*turn{t}, l.queue...)
		l.start(t, t.announce)
	})
	select {
	case <-t.done:
	case <-l.ctx.Done():
	}
	return nil
}
