package core

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/tiers/skill"
	"max/voice"
	"max/voice/device"
)

const (
	speechRetry = 2 * time.Second // how often missing speech models are looked for
	// "Ready" waits this long for the local model, so that a first question is not slow,
	// and no longer, so that a large one does not hold up the rest.
	modelGrace = 20 * time.Second
)

type voiceParts struct {
	speech     voice.Engines
	loop       atomic.Pointer[voice.Loop]
	voiceState atomic.Value
	hearing    chan struct{} // closed once the microphone's samples reach warm models
}

func (c *Core) openVoice() error {
	c.voiceState.Store(voice.Off)
	c.hearing = make(chan struct{})
	c.speech.MakeRoom = c.Local.Pause
	c.onClose(c.speech.Close)
	return nil
}

func (c *Core) voiceSettings() voice.Settings {
	return voice.Settings{
		Name:     settings.WakeName.Get(c.Log),
		Mode:     voice.Mode(settings.WakeMode.Get(c.Log)),
		FollowUp: time.Duration(settings.FollowUp.Number(c.Log) * float64(time.Second)),
		Patience: settings.Patience.Number(c.Log),
		Volume:   settings.Volume.Number(c.Log) / 100,
		Speed:    settings.Speed.Number(c.Log),

		Stoppable: c.Runs.CountingDown(),
	}
}

// Listen makes MAX resident with its voice, until the core is closed. Missing models and
// devices are declared as faults, and picked up when they appear. Call it once.
func (c *Core) Listen() {
	sound, hears := device.New(), sync.OnceFunc(func() { close(c.hearing) })
	loop := voice.NewLoop(c.ctx, voice.Config{Engines: &c.speech, Speaker: sound, Settings: c.voiceSettings,
		Answerer: &answerer{core: c, actor: audit.Voice}, Observer: observer{c, hears}})
	c.loop.Store(loop)
	c.Go(func(context.Context) { loop.Run(sound.Frames()) })

	opened := make(chan struct{})
	tried := sync.OnceFunc(func() { close(opened) })
	c.Go(func(ctx context.Context) {
		defer tried()
		sound.Run(ctx, func() device.Choice {
			return device.Choice{Microphone: settings.Microphone.Get(c.Log), Speaker: settings.Speaker.Get(c.Log), Muted: c.Muted()}
		}, func(status device.Status) {
			if status.Microphone != nil && c.fault(PartMicrophone) == nil && c.VoiceState() != string(voice.Off) {
				loop.Announce(voice.Announcement{Text: "I've lost the microphone."})
			}
			c.setFault(PartMicrophone, status.Microphone)
			c.setFault(PartSpeaker, status.Speaker)
			tried()
		})
	})
	c.Go(func(ctx context.Context) { c.loadSpeech(ctx, loop) })
	<-opened // a timer that is already due must find the speaker open
	c.Reside()
}

func (c *Core) loadSpeech(ctx context.Context, loop *voice.Loop) {
	for hears := false; ; {
		err := c.speech.Warm(ctx)
		if !hears { // even with no voice, MAX can listen
			deaf := loop.Hear()
			hears, err = deaf == nil, cmp.Or(err, deaf)
		}
		if ctx.Err() == nil {
			c.setFault(PartSpeech, err)
		}
		if err == nil || !sleep(ctx, speechRetry) {
			return
		}
	}
}

// Ready returns once MAX hears and the local model is loaded or known to be missing.
func (c *Core) Ready(ctx context.Context) error {
	select {
	case <-c.hearing:
	case <-ctx.Done():
	}
	select {
	case <-c.modelTried:
	case <-time.After(modelGrace):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// AskAloud runs a typed turn whose reply is also spoken, if MAX is listening.
func (c *Core) AskAloud(actor, text string) skill.Record {
	loop := c.loop.Load()
	if loop == nil {
		return c.Ask(c.ctx, actor, text, nil)
	}
	records := make(chan skill.Record, 1)
	loop.Type(text, &answerer{core: c, actor: actor, delivered: func(r skill.Record) { records <- r }})
	select {
	case record := <-records:
		return record
	default:
		return skill.NewRecord(text, skill.Failed) // MAX is quitting
	}
}

// ErrNotListening means that no voice loop is running.
var ErrNotListening = errors.New("MAX is not listening; start it with `max` or `max listen`")

// Hold presses or releases push to talk.
func (c *Core) Hold(down bool) error {
	loop := c.loop.Load()
	if loop == nil {
		return ErrNotListening
	}
	loop.Hold(down)
	return nil
}

// Hush stops MAX speaking and generating.
func (c *Core) Hush() {
	if loop := c.loop.Load(); loop != nil {
		loop.Hush()
	}
}

// Muted reports whether the microphone is closed, which is the setting voice.mute.
func (c *Core) Muted() bool { return settings.Mute.On(c.Log) }

// VoiceState is the Text of the newest EventState.
func (c *Core) VoiceState() string {
	state, _ := c.voiceState.Load().(voice.State)
	return string(state)
}

// Devices lists the microphones and speakers.
func (c *Core) Devices() ([]device.Info, error) { return device.List() }

// observer turns what the live voice reports into events.
type observer struct {
	core  *Core
	hears func()
}

func (o observer) State(state voice.State) {
	if state == voice.Asleep || state == voice.Listening {
		o.hears()
	}
	o.core.voiceState.Store(state)
	o.core.Events.Publish(Event{Kind: EventState, Text: string(state)})
}

func (o observer) Level(level float64) { o.core.Events.Publish(Event{Kind: EventLevel, Level: level}) }
func (o observer) Words(text string)   { o.core.Events.Publish(Event{Kind: EventWords, Text: text}) }
func (o observer) Fault(err error)     { slog.Error("the voice failed", "error", err) }
func (o observer) Busy() func()        { return o.core.Foreground.Enter() }
