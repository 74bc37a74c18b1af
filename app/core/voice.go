package core

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/internal/problem"
	"max/tiers"
	"max/tiers/runs"
	"max/tiers/turn"
	"max/voice"
	"max/voice/device"
)

const (
	speechRetry = 2 * time.Second // how often missing speech models are looked for
	// "Ready" waits this long for the local model, so that a first question is not slow,
	// and no longer, so that a large one does not hold up the rest.
	modelGrace = 20 * time.Second
)

// ErrNotListening means that no voice loop is running.
var ErrNotListening = problem.New("not_listening", "MAX is not listening").Advise("start it with `max` or `max listen`")

// Voice is MAX's hearing and speaking.
type Voice struct {
	life         *Lifetime
	log          *audit.Log
	conversation *Conversation
	model        *Model
	runner       *runs.Runner
	health       *Health
	announcer    *announcer // has the loop, once it runs

	speech  *voice.Engines
	state   atomic.Value
	hearing chan struct{} // closed once the microphone's samples reach warm models

	silentTurn atomic.Pointer[context.CancelFunc] // stops the newest turn that was typed with no loop
}

func openVoice(
	life *Lifetime, log *audit.Log, conversation *Conversation,
	model *Model, runner *runs.Runner, health *Health, announcer *announcer,
) *Voice {
	v := &Voice{
		life:         life,
		log:          log,
		conversation: conversation,
		model:        model,
		runner:       runner,
		health:       health,
		announcer:    announcer,
		speech:       &voice.Engines{MakeRoom: model.Pause},
		hearing:      make(chan struct{}),
	}
	v.speech.Style = v.style
	v.speech.Accurate = &voice.Accurate{Choice: func() string { return settings.Recognizer.Get(log) }}
	v.state.Store(voice.Off)
	life.onClose(v.speech.Close)
	return v
}

func (v *Voice) settings() voice.Settings {
	return voice.Settings{
		Name:      settings.WakeName.Get(v.log),
		Mode:      voice.Mode(settings.WakeMode.Get(v.log)),
		FollowUp:  time.Duration(settings.FollowUp.Number(v.log) * float64(time.Second)),
		Patience:  settings.Patience.Number(v.log),
		Volume:    settings.Volume.Number(v.log) / 100,
		Speed:     settings.Speed.Number(v.log),
		Stoppable: v.runner.CountingDown(),
	}
}

// Listen makes MAX resident with its voice, until the core is closed. Missing models and
// devices are declared as faults, and picked up when they appear. Call it once.
func (v *Voice) Listen() {
	sound := device.New()
	loop := voice.NewLoop(v.life.ctx, voice.Config{
		Engines:  v.speech,
		Speaker:  sound,
		Settings: v.settings,
		Answerer: &answerer{conversation: v.conversation, actor: audit.Voice},
		Observer: observer{v, sync.OnceFunc(func() { close(v.hearing) })},
	})
	v.announcer.loop.Store(loop)
	v.life.Go(func(context.Context) { loop.Run(sound.Frames()) })

	opened := make(chan struct{})
	tried := sync.OnceFunc(func() { close(opened) })
	v.life.Go(func(ctx context.Context) {
		defer tried()
		sound.Run(ctx, v.devices, func(status device.Status) {
			v.report(status)
			tried()
		})
	})
	v.life.Go(func(ctx context.Context) { v.loadSpeech(ctx, loop) })
	v.life.Go(v.followVoice)
	<-opened // a timer that is already due must find the speaker open
	v.life.Reside()
}

func (v *Voice) devices() device.Choice {
	return device.Choice{
		Microphone: settings.Microphone.Get(v.log),
		Speaker:    settings.Speaker.Get(v.log),
		Muted:      v.Muted(),
	}
}

func (v *Voice) report(status device.Status) {
	wasHearing := v.health.fault(PartMicrophone) == nil && v.State() != string(voice.Off)
	if status.Microphone != nil && wasHearing {
		v.Speak("I've lost the microphone.")
	}
	v.health.set(PartMicrophone, status.Microphone)
	v.health.set(PartSpeaker, status.Speaker)
}

func (v *Voice) loadSpeech(ctx context.Context, loop *voice.Loop) {
	for hears := false; ; {
		err := v.speech.Warm(ctx)
		if !hears { // even with no voice, MAX can listen
			deaf := loop.Hear()
			hears, err = deaf == nil, cmp.Or(err, deaf)
		}
		if ctx.Err() == nil {
			v.health.set(PartSpeech, err)
		}
		if err == nil || !sleep(ctx, speechRetry) {
			return
		}
	}
}

// Ready returns once MAX hears and the local model is loaded or known to be missing.
func (v *Voice) Ready(ctx context.Context) error {
	select {
	case <-v.hearing:
	case <-ctx.Done():
	}
	select {
	case <-v.model.tried:
	case <-time.After(modelGrace):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// Ask runs a typed turn whose reply is also spoken, if MAX is listening.
func (v *Voice) Ask(request tiers.Request) turn.Record {
	loop := v.announcer.loop.Load()
	if loop == nil {
		ctx, cancel := context.WithCancel(v.life.ctx)
		defer cancel()
		v.silentTurn.Store(&cancel)
		return v.conversation.Ask(ctx, request)
	}
	records := make(chan turn.Record, 1)
	loop.Type(request.Text, &answerer{
		conversation: v.conversation,
		actor:        request.Actor,
		call:         request.Call,
		delivered:    func(r turn.Record) { records <- r },
	})
	select {
	case record := <-records:
		return record
	default:
		return turn.NewRecord(request.Text, turn.Failed) // MAX is quitting
	}
}

// Speak says text aloud when nobody else is speaking, if MAX is listening.
func (v *Voice) Speak(text string) { v.announcer.speak(voice.Announcement{Text: text}) }

// Announce also shows the text, in the window and as a notification.
func (v *Voice) Announce(title, text string) { v.announcer.say(title, text) }

// Hold presses or releases push to talk.
func (v *Voice) Hold(down bool) error {
	loop := v.announcer.loop.Load()
	if loop == nil {
		return ErrNotListening
	}
	loop.Hold(down)
	return nil
}

// deaf says why nothing that is said now would be heard, or is nil.
func (v *Voice) deaf() error {
	switch {
	case v.announcer.loop.Load() == nil:
		return ErrNotListening
	case v.Muted():
		return problem.New("muted", "the microphone is muted").Advise("run `max config set voice.mute off`")
	case v.State() == string(voice.Off):
		return cmp.Or[error](v.health.fault(PartMicrophone), v.health.fault(PartSpeech),
			problem.New("not_listening", "MAX does not hear yet"))
	}
	return nil
}

// Hush stops MAX speaking and generating.
func (v *Voice) Hush() {
	if loop := v.announcer.loop.Load(); loop != nil {
		loop.Hush()
	}
	if cancel := v.silentTurn.Load(); cancel != nil {
		(*cancel)()
	}
}

// Muted reports whether the microphone is closed, which is the setting voice.mute.
func (v *Voice) Muted() bool { return settings.Mute.On(v.log) }

// State is the Text of the newest EventState.
func (v *Voice) State() string {
	state, _ := v.state.Load().(voice.State)
	return string(state)
}

func (v *Voice) check(ctx context.Context) []Check {
	devices, listing := device.List()
	connected := func(part string, wanted func(device.Info) bool, otherwise string) Check {
		var names []string
		for _, d := range devices {
			if wanted(d) {
				names = append(names, d.Name)
			}
		}
		err := cmp.Or(listing, v.health.fault(part))
		if err == nil && len(names) == 0 {
			err = errors.New("no " + part + " is connected; plug one in. " + otherwise)
		}
		return optional(part, strings.Join(names, "; "), err)
	}
	return []Check{
		required("speaking and hearing", "the models run", v.speech.Warm(ctx)),
		v.checkAccurate(ctx),
		connected(PartMicrophone, func(d device.Info) bool { return d.Microphone }, "Typing still works"),
		connected(PartSpeaker, func(d device.Info) bool { return d.Speaker }, "Replies are still shown"),
	}
}

// observer turns what the live voice reports into events.
type observer struct {
	voice *Voice
	hears func()
}

func (o observer) State(state voice.State) {
	if state == voice.Asleep || state == voice.Listening {
		o.hears()
	}
	o.voice.state.Store(state)
	o.publish(Event{Kind: EventState, Text: string(state)})
}

func (o observer) publish(e Event)     { o.voice.conversation.events.Publish(e) }
func (o observer) Level(level float64) { o.publish(Event{Kind: EventLevel, Level: level}) }
func (o observer) Words(text string)   { o.publish(Event{Kind: EventWords, Text: text}) }
func (o observer) Fault(err error)     { slog.Error("the voice failed", "error", err) }
func (o observer) Busy() func()        { return o.voice.conversation.foreground.Enter() }
