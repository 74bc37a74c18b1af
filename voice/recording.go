package voice

import (
	"context"

	"max/voice/audio"
	"max/voice/speakable"
)

// Replay takes a recording through a loop of its own, as fast as the models allow. Its clock
// stands still while they work, so the result does not depend on the machine.
func Replay(ctx context.Context, config Config, recording audio.Sound) error {
	loopCtx, stop := context.WithCancel(ctx)
	l := NewLoop(loopCtx, config)
	defer l.close()
	defer stop()
	if err := l.Hear(); err != nil {
		return err
	}
	working := func() bool {
		return l.detector == nil || l.reply != nil || (l.pending != nil && l.pending.verdict == nil)
	}
	settle := func() {
		for l.advance(); working(); l.advance() {
			select {
			case f := <-l.posted:
				f()
			case <-ctx.Done():
				return
			}
		}
	}
	settle()
	rest := recording.At(audio.Rate).Samples
	for ctx.Err() == nil && (len(rest) > 0 || l.ear.active()) {
		frame := make([]float32, audio.FrameSize)
		rest = rest[copy(frame, rest):]
		l.hear(audio.Frame{Heard: frame})
		settle()
	}
	return ctx.Err()
}

// Say makes the sound of a whole text, as it would be spoken.
func (e *Engines) Say(ctx context.Context, text string, speed float64) (sound audio.Sound, err error) {
	synthesizer, err := e.loadSynthesizer()
	if err != nil {
		return sound, err
	}
	var splitter speakable.Splitter
	sound.Rate = audio.Rate // of a text with nothing to say
	for _, clause := range append(splitter.Write(text), splitter.Flush()...) {
		part, err := synthesizer.Speak(ctx, clause.Spoken, speed, nil)
		if err != nil {
			return sound, err
		}
		sound = audio.Sound{Samples: append(sound.Samples, part.Samples...), Rate: part.Rate}
	}
	return sound, nil
}
