package core

import (
	"context"
	"errors"
	"sync"

	"max/audit"
	"max/tiers/skill"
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
func (c *Core) Hear(ctx context.Context, recording audio.Sound, options HearOptions) ([]skill.Record, error) {
	var records []skill.Record
	watcher := &replayObserver{core: c}
	err := voice.Replay(ctx, voice.Config{Engines: &c.speech, Observer: watcher,
		Answerer: &answerer{core: c, actor: audit.Voice, dryRun: options.DryRun,
			delivered: func(r skill.Record) { records = append(records, r) },
			retracted: func() { records = records[:len(records)-1] }},
		Settings: func() voice.Settings {
			settings := c.voiceSettings()
			if settings.Mode = voice.OpenMicrophone; options.NeedName {
				settings.Mode = voice.ByName
			}
			return settings
		}}, recording)
	// "Yes?" is no turn when the request follows it.
	for i := len(records) - 2; i >= 0; i-- {
		if records[i].Heard == "" {
			records = append(records[:i], records[i+1:]...)
		}
	}
	if err = errors.Join(err, watcher.fault); err == nil && len(records) == 0 {
		records = append(records, skill.NewRecord("", skill.Ignored))
	}
	return records, err
}

// Say makes the sound of a text.
func (c *Core) Say(ctx context.Context, text string) (audio.Sound, error) {
	return c.speech.Say(ctx, text, c.voiceSettings().Speed)
}

// replayObserver keeps a recording's state and level out of the window, and keeps its first fault.
type replayObserver struct {
	core  *Core
	once  sync.Once
	fault error
}

func (*replayObserver) State(voice.State) {}
func (*replayObserver) Level(float64)     {}
func (*replayObserver) Words(string)      {}
func (o *replayObserver) Fault(err error) { o.once.Do(func() { o.fault = err }) }
func (o *replayObserver) Busy() func()    { return o.core.Foreground.Enter() }
