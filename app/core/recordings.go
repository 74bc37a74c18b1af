package core

import (
	"context"
	"errors"
	"sync"

	"max/audit"
	"max/tiers/turn"
	"max/voice"
	"max/voice/audio"
)

// HearOptions say how a recording is treated.
type HearOptions struct {
	DryRun   bool // report each route, change nothing
	NeedName bool // as in wake mode "name"; otherwise all speech is for MAX
}

// Hear takes a recording through the same detection, recognition and turn as the microphone's
// sound. A recording with no turn in it gives one ignored record, without its words.
func (v *Voice) Hear(ctx context.Context, recording audio.Sound, options HearOptions) ([]turn.Record, error) {
	var records []turn.Record
	watcher := &replayObserver{foreground: v.conversation.foreground}
	err := voice.Replay(ctx, voice.Config{
		Engines:  v.speech,
		Observer: watcher,
		Answerer: &answerer{
			conversation: v.conversation,
			actor:        audit.Voice,
			dryRun:       options.DryRun,
			delivered:    func(r turn.Record) { records = append(records, r) },
			retracted:    func() { records = records[:len(records)-1] },
		},
		Settings: func() voice.Settings {
			settings := v.settings()
			settings.Mode = voice.OpenMicrophone
			if options.NeedName {
				settings.Mode = voice.ByName
			}
			return settings
		},
	}, recording)
	// "Yes?" is no turn when the request follows it.
	for i := len(records) - 2; i >= 0; i-- {
		if records[i].Heard == "" {
			records = append(records[:i], records[i+1:]...)
		}
	}
	err = errors.Join(err, watcher.fault)
	if err == nil && len(records) == 0 {
		records = append(records, turn.NewRecord("", turn.Ignored))
	}
	return records, err
}

// Say makes the sound of a text.
func (v *Voice) Say(ctx context.Context, text string) (audio.Sound, error) {
	return v.speech.Say(ctx, text, v.settings().Speed)
}

// replayObserver keeps a recording's state and level out of the window, and keeps its first fault.
type replayObserver struct {
	foreground *Foreground
	once       sync.Once
	fault      error
}

func (*replayObserver) State(voice.State) {}
func (*replayObserver) Level(float64)     {}
func (*replayObserver) Words(string)      {}
func (o *replayObserver) Fault(err error) { o.once.Do(func() { o.fault = err }) }
func (o *replayObserver) Busy() func()    { return o.foreground.Enter() }
