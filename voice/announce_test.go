package voice

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"max/voice/audio"
	"max/voice/recognize"
)

// fakeEngine takes a second to say any clause, cannot say "unspeakable", and always hears "yes please".
type fakeEngine struct{}

func (fakeEngine) Close() {}

func (fakeEngine) Speak(_ context.Context, clause string, _ float64, _ func(audio.Sound)) (audio.Sound, error) {
	if strings.Contains(clause, "unspeakable") {
		return audio.Sound{}, errors.New("cannot say it")
	}
	return audio.Sound{Samples: make([]float32, audio.Rate), Rate: audio.Rate}, nil
}

func (fakeEngine) Transcribe(context.Context, []float32) (recognize.Transcript, error) {
	return recognize.Transcript{Text: "Yes please.", Confidence: 1}, nil
}

// timedSpeaker takes as long as the sound lasts. If broken, it plays nothing.
type timedSpeaker struct{ broken bool }

func (timedSpeaker) Pause(bool) {}
func (timedSpeaker) Wake()      {}

func (s timedSpeaker) Play(ctx context.Context, sound audio.Sound) <-chan bool {
	done := make(chan bool, 1)
	go func() {
		select {
		case <-time.After(sound.Duration()):
			done <- !s.broken
		case <-ctx.Done():
			done <- false
		}
	}()
	return done
}

type ignoreFaults struct{ *script }

func (ignoreFaults) Fault(error) {}

// runLoop runs a loop on fake engines until the test ends.
func runLoop(t *testing.T, s *script, speaker Speaker) *Loop {
	config := s.config()
	config.Speaker = speaker
	config.Observer = ignoreFaults{s}
	config.Engines = &Engines{
		OpenRecognizer:  func() (Recognizer, error) { return fakeEngine{}, nil },
		OpenSynthesizer: func() (Synthesizer, error) { return fakeEngine{}, nil },
	}
	l := NewLoop(t.Context(), config)
	go l.Run(nil)
	return l
}

func TestAHeldAnnouncementIsPassedAndSaidOnceReleased(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &script{t: t, mode: ByName, reply: "Noon."}
		l := runLoop(t, s, timedSpeaker{})
		heard := func(name string) func() {
			return func() { s.note(func() { s.requests = append(s.requests, name) }) }
		}
		expect := func(want ...string) {
			t.Helper()
			time.Sleep(time.Minute)
			s.note(func() {
				if !slices.Equal(s.requests, want) {
					t.Errorf("got %q, want %q", s.requests, want)
				}
			})
		}
		var released atomic.Bool
		l.Announce(Announcement{Text: "May I?", Held: func() bool { return !released.Load() }, Heard: heard("held")})
		l.Announce(Announcement{Text: "Nobody waits for this."})
		l.Announce(Announcement{Text: "Time is up.", Heard: heard("other")})
		expect("other")

		l.Type("typed", s)
		l.Hush()
		expect("other", "typed")

		released.Store(true)
		expect("other", "typed", "held")
	})
}

func TestAnAnnouncementIsHeardOnlyIfPlayedToItsEnd(t *testing.T) {
	for name, c := range map[string]struct {
		text    string
		speaker Speaker
		hush    bool
		want    int32
	}{
		"played":            {text: "The run is over. May I go on?", speaker: timedSpeaker{}, want: 1},
		"hushed":            {text: "May I go on?", speaker: timedSpeaker{}, hush: true},
		"no speaker":        {text: "May I go on?"},
		"a broken speaker":  {text: "May I go on?", speaker: timedSpeaker{broken: true}},
		"a clause not made": {text: "The run is over. This is unspeakable.", speaker: timedSpeaker{}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				l := runLoop(t, &script{t: t, mode: ByName}, c.speaker)
				var calls atomic.Int32
				l.Announce(Announcement{Text: c.text, Heard: func() { calls.Add(1) }})
				time.Sleep(500 * ms)
				if c.hush {
					l.Hush()
				}
				time.Sleep(time.Minute)
				if calls.Load() != c.want {
					t.Errorf("Heard was called %d times, want %d", calls.Load(), c.want)
				}
			})
		})
	}
}

// notifyingAnswerer reports each call of Prepare.
type notifyingAnswerer struct {
	*script
	prepared func()
}

func (a notifyingAnswerer) Prepare(ctx context.Context, text string, doubt func(string) float64) Draft {
	a.prepared()
	return a.script.Prepare(ctx, text, doubt)
}

func TestAReplyIsNotDraftedUntilHeardHasReturned(t *testing.T) {
	s := &script{t: t, mode: ByName}
	l := runLoop(t, s, timedSpeaker{})
	if err := l.Engines.LoadHearing(); err != nil {
		t.Fatal(err)
	}
	var heard atomic.Bool
	heardFirst := make(chan bool, 1)
	reply := func() {
		l.Answerer = notifyingAnswerer{s, func() { heardFirst <- heard.Load() }}
		l.ear.take(make([]float32, audio.FrameSize), 1)
		l.begin()
		l.ear.pause()
		l.consider()
	}
	l.Announce(Announcement{Text: "May I?", Heard: func() {
		l.post(reply)
		time.Sleep(200 * ms)
		heard.Store(true)
	}})
	if !<-heardFirst {
		t.Error("the reply was drafted while Heard ran")
	}
}
