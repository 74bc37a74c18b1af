package voice

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"max/internal/testkit"
	"max/voice/audio"
	"max/voice/recognize"
	"max/voice/synth"
)

var engines Engines

// script answers every request with one reply, and keeps those that it was made to deliver.
type script struct {
	t          *testing.T
	mode       Mode
	reply      string
	unprompted bool // every request is taken for a statement

	busy             atomic.Int32
	mu               sync.Mutex
	requests, words  []string
	prompts          []string
	continuations    []string // each whole request that Continues was asked about
	prefetched       []string
	retracted, stops int
}

type scriptDraft struct {
	*script
	text string
}

func (s *script) Prepare(_ context.Context, text string, _ func(string) float64) Draft {
	return scriptDraft{s, plain(text)}
}

func (s *script) note(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *script) Unanswered(reply string) { s.note(func() { s.prompts = append(s.prompts, reply) }) }
func (s *script) State(State)             {}
func (s *script) Level(float64)           {}
func (s *script) Words(text string)       { s.note(func() { s.words = append(s.words, text) }) }
func (s *script) Fault(err error)         { s.t.Error(err) }

func (s *script) LikelyReplies(context.Context) []string { return nil }

func (s *script) Prefetch(_ context.Context, start string) string {
	s.note(func() { s.prefetched = append(s.prefetched, plain(start)) })
	return ""
}

func (s *script) Busy() func() {
	s.busy.Add(1)
	return func() { s.busy.Add(-1) }
}

func (d scriptDraft) Ending() Ending {
	switch {
	case strings.HasPrefix(d.text, "remind me") && len(strings.Fields(d.text)) <= 3:
		return Unfinished
	case d.Direct():
		return Closed
	}
	return Open
}

func (d scriptDraft) Direct() bool {
	direct := []string{"what time is it", "stop", "no", "what", "what time", "cancel", "cancel all"}
	return slices.Contains(direct, d.text) || d.Changes()
}

func (d scriptDraft) Risk() float64 {
	switch {
	case strings.HasPrefix(d.text, "where is"):
		return 2
	case d.text == "cancel all":
		return 20
	}
	return math.Inf(1)
}

func (d scriptDraft) Unprompted() bool       { return d.unprompted }
func (d scriptDraft) Unclear() bool          { return strings.Contains(d.text, "tigers") }
func (d scriptDraft) Changes() bool          { return strings.HasPrefix(d.text, "set ") }
func (d scriptDraft) Guessed() bool          { return false }
func (d scriptDraft) Peek() iter.Seq[string] { return slices.Values([]string{d.reply}) }
func (d scriptDraft) Interrupted(int)        { d.note(func() { d.stops++ }) }

func (d scriptDraft) Continues(_ context.Context, rest, whole string) bool {
	d.note(func() { d.continuations = append(d.continuations, plain(whole)) })
	return strings.HasPrefix(plain(rest), "in ")
}

func (d scriptDraft) Retract() {
	d.note(func() { d.requests, d.retracted = d.requests[:len(d.requests)-1], d.retracted+1 })
}

func (d scriptDraft) Deliver(say func(string), end func() map[string]int) {
	d.note(func() { d.requests = append(d.requests, d.text) })
	if d.text != "stop" {
		say(d.reply)
	}
	end()
}

func (s *script) config() Config {
	return Config{Engines: &engines, Answerer: s, Observer: s, Settings: func() Settings {
		return Settings{Name: "Max", Mode: s.mode, FollowUp: 5 * time.Second, Patience: 1, Volume: 1, Speed: 1}
	}}
}

// steady says the same samples on every run.
var steady = sync.OnceValues(func() (*synth.Voice, error) {
	voice, err := synth.Open()
	if err == nil {
		voice.Steady()
	}
	return voice, err
})

// scene joins texts, spoken without their closing silence, with durations of silence and raw samples.
func scene(t *testing.T, parts ...any) (samples []float32) {
	t.Helper()
	testkit.Models(t)
	voice, err := steady()
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			sound, err := voice.Speak(t.Context(), part, 0.9, nil)
			if err != nil {
				t.Fatal(err)
			}
			for sound.Samples[len(sound.Samples)-1] == 0 {
				sound.Samples = sound.Samples[:len(sound.Samples)-1]
			}
			samples = append(samples, sound.At(audio.Rate).Samples...)
		case time.Duration:
			samples = append(samples, make([]float32, audio.Samples(part))...)
		case []float32:
			samples = append(samples, part...)
		}
	}
	return samples
}

func replay(t *testing.T, mode Mode, parts ...any) *script {
	t.Helper()
	s := &script{t: t, mode: mode}
	recording := audio.Sound{Samples: scene(t, parts...), Rate: audio.Rate}
	if err := Replay(t.Context(), s.config(), recording); err != nil {
		t.Fatal(err)
	}
	return s
}

const ms = time.Millisecond

func TestTheAnsweredDraftDecidesWhetherMoreWordsContinueIt(t *testing.T) {
	const request = "what time is it"
	for _, c := range []struct {
		rest      string
		asked     bool
		retracted int
		want      []string
	}{
		{rest: "in South America?", asked: true, retracted: 1, want: []string{request + " in south america"}},
		{rest: "The dog is in the garden.", asked: true, want: []string{request, "the dog is in the garden"}},
		{rest: "And the dog is outside.", asked: true, want: []string{request, "and the dog is outside"}},
		{rest: "Stop!", want: []string{request, "stop"}},
	} {
		t.Run(c.rest, func(t *testing.T) {
			s := replay(t, OpenMicrophone, "What time is it", 500*ms, c.rest)
			if s.retracted != c.retracted || !slices.Equal(s.requests, c.want) {
				t.Errorf("%d retracted, requests %q; want %d, %q", s.retracted, s.requests, c.retracted, c.want)
			}
			if asked := slices.Contains(s.continuations, request+" "+plain(c.rest)); asked != c.asked {
				t.Errorf("the draft was asked about %q", s.continuations)
			}
		})
	}
}

func TestWhatBecomesARequest(t *testing.T) {
	hiss, random := make([]float32, 3*audio.Rate), rand.New(rand.NewPCG(1, 2))
	for i := range hiss {
		hiss[i] = float32(random.NormFloat64() * 0.05)
	}
	quietNo := scaled(audio.Sound{Samples: scene(t, "No.")}, 0.1).Samples
	for name, c := range map[string]struct {
		mode  Mode
		parts []any
		want  []string
	}{
		"a pause in an unfinished request": {
			mode:  OpenMicrophone,
			parts: []any{"Remind me to", 900 * ms, "water the garden."},
			want:  []string{"remind me to water the garden"},
		},
		"half a second inside an open one": {
			mode:  OpenMicrophone,
			parts: []any{"Add bread and butter", 500 * ms, "to the shopping list."},
			want:  []string{"add bread and butter to the shopping list"},
		},
		"more words after a closed one": {
			mode:  OpenMicrophone,
			parts: []any{"What time is it", 500 * ms, "in South America?"},
			want:  []string{"what time is it in south america"},
		},
		"stop at the very start": {
			mode:  OpenMicrophone,
			parts: []any{"Stop!"},
			want:  []string{"stop"},
		},
		"a quiet no": {
			mode:  OpenMicrophone,
			parts: []any{500 * ms, quietNo},
			want:  []string{"no"},
		},
		"silence and hiss": {
			mode:  OpenMicrophone,
			parts: []any{time.Second, hiss},
		},
		"name and request in one breath": {
			mode:  ByName,
			parts: []any{"Max, what time is it?"},
			want:  []string{"what time is it"},
		},
		"name, pause, request": {
			mode:  ByName,
			parts: []any{"Hey Max,", 700 * ms, "what time is it?"},
			want:  []string{"what time is it"},
		},
		"name, long pause, request": {
			mode:  ByName,
			parts: []any{"Hey Max.", 3 * time.Second, "What time is it?"},
			want:  []string{"what time is it"},
		},
		"the name in other speech": {
			mode:  ByName,
			parts: []any{"The max speed is ninety.", time.Second, "What time is it?"},
		},
		"the name after other speech": {
			mode:  ByName,
			parts: []any{"The film was very long.", 600 * ms, "Max, what time is it?"},
			want:  []string{"what time is it"},
		},
		"a follow-up, then asleep again": {
			mode: ByName,
			parts: []any{
				"Max, what time is it?", 2 * time.Second,
				"Tell me about the moon.", 8 * time.Second,
				"Tell me about the sun.",
			},
			want: []string{"what time is it", "tell me about the moon"},
		},
		"push to talk, never pushed": {
			mode:  PushToTalk,
			parts: []any{"Max, what time is it?"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := replay(t, c.mode, c.parts...)
			if !slices.Equal(s.requests, c.want) {
				t.Errorf("requests %q, want %q", s.requests, c.want)
			}
			if c.want == nil && (strings.Join(s.words, "") != "" || len(s.prompts) > 0) {
				t.Errorf("it showed %q and said %q", s.words, s.prompts)
			}
		})
	}
}

func TestTheWaitFollowsTheWordsAndTheRisk(t *testing.T) {
	for request, want := range map[string]time.Duration{
		"What time is it?": waitClosed,
		"Stop.":            waitClosed,
		"No.":              waitClosed,
		"Cancel.":          waitOpen,
		"Cancel all":       waitFor(20),
		"What?":            waitHesitant,
		"What time":        waitHesitant,
		"Where is my key?": waitClosed,
		"Note the number.": waitOpen,
	} {
		turn := turn{request: request, draft: scriptDraft{text: plain(request)}, ms: map[string]int{}}
		if got, _ := turn.patience(func() (float64, error) { return 1, nil }); got != want {
			t.Errorf("%q waits %v, want %v", request, got, want)
		}
	}
}

func TestAFaintLastWordDoesNotVoidARequest(t *testing.T) {
	heard := recognize.Transcript{Text: "Set a timer for ten", Confidence: 0.7, Reluctant: true}
	if !new(turn).hallucinated(heard) || (&turn{situation: situation{begun: true}}).hallucinated(heard) {
		t.Error("doubtful words count only after a pause at which they were a request")
	}
}

func TestAnUncertainStatementIsAskedForOnceBeforeItIsKept(t *testing.T) {
	for _, c := range []struct {
		confidence                         float64
		unprompted, askedToRepeat, garbled bool
	}{{0.5, true, false, true}, {0.9, true, false, false}, {0.5, true, true, false}, {0.5, false, false, false}} {
		turn := turn{
			situation: situation{askedToRepeat: c.askedToRepeat},
			draft:     scriptDraft{script: &script{unprompted: c.unprompted}},
		}
		if turn.garbled(&utterance{Transcript: recognize.Transcript{Confidence: c.confidence}}) != c.garbled {
			t.Errorf("%+v", c)
		}
	}
}

func TestATelevisionCannotKeepMAXAwake(t *testing.T) {
	const line = "And now the weather for the rest of the week."
	s := replay(t, ByName, line, time.Second, "Max, what time is it?", 2*time.Second,
		line, 3*time.Second, line, 3*time.Second, line)
	if len(s.requests) > 2 {
		t.Errorf("requests %q", s.requests)
	}
}

func TestAMinuteOfSpeechIsOneRequestWithNothingRepeated(t *testing.T) {
	var parts []any
	animals := strings.Fields(`elephant rabbit tiger monkey dolphin chicken spider
		turtle penguin camel squirrel donkey lion whale`)
	for _, animal := range animals {
		parts = append(parts, "and on the following morning we walked a very long way to see the "+animal, 30*ms)
	}
	s := replay(t, OpenMicrophone, parts...)
	if len(s.requests) != 1 {
		t.Fatalf("requests %q", s.requests)
	}
	if n := strings.Count(s.requests[0], "morning"); n < len(animals)-1 || n > len(animals) {
		t.Errorf("%d of %d phrases in %q", n, len(animals), s.requests[0])
	}
}

// steppedSpeaker plays one frame whenever the test steps it.
type steppedSpeaker struct {
	mu     sync.Mutex
	paused bool
	queue  []*queuedSound
}

type queuedSound struct {
	ctx  context.Context
	left time.Duration
	done chan bool
}

func (s *steppedSpeaker) Play(ctx context.Context, sound audio.Sound) <-chan bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := &queuedSound{ctx, sound.Duration(), make(chan bool, 1)}
	s.queue = append(s.queue, r)
	return r.done
}

func (s *steppedSpeaker) Wake() {}

func (s *steppedSpeaker) Pause(paused bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.paused = paused
}

// step reports whether a frame was played.
func (s *steppedSpeaker) step() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.queue) > 0 && (s.queue[0].ctx.Err() != nil || s.queue[0].left <= 0) {
		s.queue[0].done <- s.queue[0].left <= 0
		s.queue = s.queue[1:]
	}
	if s.paused || len(s.queue) == 0 {
		return false
	}
	s.queue[0].left -= audio.FrameTime
	return true
}

// converse plays a scene to a loop that speaks, on the loop's own clock, and returns when it was sounding.
func converse(t *testing.T, s *script, parts ...any) (sounding []time.Duration) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	speaker, config := &steppedSpeaker{}, s.config()
	config.Speaker = speaker
	l := NewLoop(ctx, config)
	defer func() {
		stop()
		speaker.step()
		l.close()
	}()
	samples := scene(t, parts...)
	if err := l.Hear(); err != nil {
		t.Fatal(err)
	}
	for chunk := range slices.Chunk(samples[:len(samples)/audio.FrameSize*audio.FrameSize], audio.FrameSize) {
		for l.detector == nil || len(l.posted) > 0 || (l.pending != nil && l.pending.verdict == nil) ||
			(l.reply != nil && (!l.speaking || l.reply.ctx.Err() != nil || (l.pending == nil && s.busy.Load() > 0))) {
			select {
			case f := <-l.posted:
				f()
			case <-time.After(ms):
				if l.reply != nil && l.reply.ctx.Err() != nil {
					speaker.step()
				}
			}
			l.advance()
		}
		l.hear(audio.Frame{Heard: chunk})
		if l.advance(); speaker.step() {
			sounding = append(sounding, l.now)
		}
	}
	return sounding
}

func TestSpeechOverAReply(t *testing.T) {
	const reply = "I'm Max, and I can go on talking about the time of day for quite a while longer."
	lead := []any{"Max, what time is it?", 1200 * ms}
	onset := time.Duration(len(scene(t, lead...))) * time.Second / audio.Rate
	for _, c := range []struct {
		said  string
		halts bool
	}{{"Stop!", true}, {"Hmm.", false}, {"Okay.", false}, {"talking about the time", false}} {
		t.Run(c.said, func(t *testing.T) {
			s := &script{t: t, mode: ByName, reply: reply}
			sounding := converse(t, s, append(slices.Clone(lead), c.said, 3*time.Second)...)
			last := sounding[len(sounding)-1]
			if c.halts && (last > onset+300*ms || s.stops != 1 || len(s.requests) != 2) {
				t.Errorf("it sounded until %v after the onset; %d stops, requests %q", last-onset, s.stops, s.requests)
			}
			if !c.halts && (last < onset+700*ms || s.stops != 0 || len(s.requests) != 1) {
				t.Errorf("it sounded until %v after the onset; %d stops, requests %q", last-onset, s.stops, s.requests)
			}
		})
	}
}
