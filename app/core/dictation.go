package core

import (
	"context"
	"errors"
	"time"

	"max/audit/settings"
	"max/internal/embed"
	"max/internal/modelfiles"
	"max/internal/phrase"
	"max/internal/problem"
	"max/providers/clipboard"
	typing "max/tiers/skills/dictation"
	"max/voice"
	"max/voice/audio"
	"max/voice/dictation"
)

// Dictation joins the microphone to the program that has the focus.
type Dictation struct {
	*typing.Typist
	voice   *Voice
	overlay *Overlay
	lexicon *dictation.Lexicon
	control *dictation.Control
}

func openDictation(v *Voice, typist *typing.Typist, overlay *Overlay) *Dictation {
	d := &Dictation{Typist: typist, voice: v, overlay: overlay, lexicon: dictation.NewLexicon(embed.Shared())}
	d.control = dictation.NewControl(&dictationDesk{Dictation: d})
	v.life.whileResident(d.control.Run)
	return d
}

// Toggle starts a dictation, or ends the one that is on.
func (d *Dictation) Toggle() error {
	if d.voice.State() != string(voice.Dictating) {
		if err := d.voice.deaf(); err != nil {
			return err
		}
	}
	d.control.Toggle()
	return nil
}

// Transcribe writes a recording as it would be dictated. Nothing is pasted, kept or logged.
func (d *Dictation) Transcribe(ctx context.Context, recording audio.Sound) (string, error) {
	config, err := d.config(ctx)
	if err != nil {
		return "", err
	}
	return dictation.Transcribe(ctx, config, recording)
}

func (d *Dictation) config(ctx context.Context) (dictation.Config, error) {
	recognizer, err := d.voice.speech.Recognizer()
	listed := settings.Terms(settings.Vocabulary.Get(d.voice.log))
	vocabulary := d.lexicon.Vocabulary(ctx, listed, func() []string { return d.Names(ctx) })
	config := dictation.Config{Recognizer: recognizer, Vocabulary: vocabulary}
	if accurate := d.voice.speech.Accurate; accurate.Role() != voice.Unused && modelfiles.Accurate.Check() == nil {
		config.Recognizer, config.Preview = accurate, recognizer
		d.voice.life.Go(func(ctx context.Context) { _ = accurate.Load(ctx) }) // during the first words
	}
	return config, err
}

// dictationDesk implements dictation.Desk.
type dictationDesk struct {
	*Dictation
	idle func() // the control's goroutine's own
}

func (d *dictationDesk) Begin(ctx context.Context) (config dictation.Config, ready bool) {
	err := d.voice.deaf()
	if err == nil {
		config, err = d.config(ctx)
	}
	if err != nil {
		d.overlay.warn("Cannot dictate", sentence(err))
		return config, false
	}
	d.overlay.open(dictating)
	config.Words = d.overlay.dictated
	return config, true
}

func (d *dictationDesk) Divert(hear func(frame []float32, chance float64)) {
	if hear != nil {
		d.idle = d.voice.conversation.foreground.Enter()
	}
	d.voice.announcer.loop.Load().Divert(hear)
	if hear == nil {
		d.overlay.retitle(dictating, dictationEnded)
		time.AfterFunc(time.Second, d.idle) // the last words still need the processor
	}
}

func (d *dictationDesk) Deliver(ctx context.Context, result dictation.Result) {
	if ctx.Err() != nil {
		return
	}
	d.overlay.close(dictationEnded)
	var err error
	if result.Text != "" {
		err = d.Type(ctx, result.Text, result.Length)
	}
	switch {
	case errors.Is(err, clipboard.ErrOnlyCopied):
		d.report("Ready to paste", "Your dictation is on the clipboard. Paste it yourself.")
	case err != nil:
		d.report("Not pasted", sentence(err)+` Ask me to "copy my last dictation".`)
	case result.Err != nil:
		d.report("Some words are missing", sentence(result.Err))
	case result.Length >= dictation.Longest:
		d.report("Dictation ended", "One dictation lasts ten minutes at most.")
	case result.Text == "":
		d.overlay.warn("Nothing dictated", "I heard no words.")
	}
}

// report is silent, since the person is at work in another program.
func (d *dictationDesk) report(title, text string) {
	d.overlay.warn(title, text)
	d.voice.conversation.events.Publish(Event{Kind: EventNotice, Title: title, Text: text})
}

// sentence words an error for the screen, without advice that names a command.
func sentence(err error) string { return phrase.Capital(problem.Of(err).Message) + "." }
