// Package synth speaks text with a Piper voice.
package synth

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"max/internal/modelfiles"
	"max/internal/onnx"
	"max/internal/problem"
	"max/voice/audio"
)

const (
	// A clause of three seconds takes 260 kB.
	cachedClauses = 64
	// Working memory is given back after this long without a new clause.
	restAfter = 20 * time.Second
	// In frames: over a quarter of a second, which rides out a busy processor.
	shortestOpening = 26
	audible         = 0.005
)

// Voice is safe for concurrent use.
type Voice struct {
	// MakeRoom, if set, is called before each clause that is not cached, and done after it.
	MakeRoom func() (done func())

	network  network
	config   config
	turn     chan struct{} // held while the network runs
	openings *lru.Cache[clause, opening]
	sounds   *lru.Cache[clause, audio.Sound]
	pace     float64 // the seconds that the vocoder last took for a second of sound
	idle     *time.Timer
	espeak   *espeak // for the next clause, or nil
}

type clause struct {
	text  string
	speed float64
}

type config struct {
	Audio struct {
		SampleRate int `json:"sample_rate"`
	}
	Espeak    struct{ Voice string }
	Inference struct {
		NoiseScale  float32 `json:"noise_scale"`
		LengthScale float32 `json:"length_scale"`
		NoiseW      float32 `json:"noise_w"`
	}
	IDs map[string][]int64 `json:"phoneme_id_map"`
}

// Open loads the default voice.
func Open() (*Voice, error) { return open(modelfiles.Voices[0]) }

func open(files modelfiles.PiperVoice) (*Voice, error) {
	path := files.Network()
	v := &Voice{turn: make(chan struct{}, 1)}
	data, err := os.ReadFile(path + ".json")
	if err == nil {
		err = json.Unmarshal(data, &v.config)
	}
	if err != nil {
		return nil, problem.New(modelfiles.CodeMissing, "cannot load the voice: %w", err).
			With("model", files.Name).
			Advise("run `max setup`")
	}
	v.openings, _ = lru.New[clause, opening](2) // it fails only for a size below one
	v.sounds, _ = lru.New[clause, audio.Sound](cachedClauses)
	if v.network, err = openNetwork(path); err != nil {
		return nil, err
	}
	v.idle = time.AfterFunc(restAfter, v.rest)
	return v, nil
}

// Close frees the model.
func (v *Voice) Close() {
	v.idle.Stop()
	v.turn <- struct{}{}
	v.espeak.discard()
	v.network.close()
}

// rest gives back the working memory, which the runtime does only at the end of a run.
func (v *Voice) rest() {
	select {
	case v.turn <- struct{}{}:
		_, _ = v.network.plan(context.Background(), v.config.IDs["_"], v.scales(1), true) // at worst the memory is kept
		<-v.turn
	default:
	}
}

func (v *Voice) scales(speed float64) []float32 {
	inference := v.config.Inference
	return []float32{inference.NoiseScale, inference.LengthScale / float32(speed), inference.NoiseW}
}

// Speak makes the sound of one speakable clause. It starts without silence, and ends with the
// pause that its punctuation calls for. early, if set, may be given the opening while the rest is
// being made, and then only the rest is returned. The samples are shared and must not be changed.
func (v *Voice) Speak(ctx context.Context, text string, speed float64, early func(audio.Sound)) (audio.Sound, error) {
	key := clause{text, speed}
	if sound, ok := v.sounds.Get(key); ok {
		return sound, nil
	}
	if v.MakeRoom != nil {
		defer v.MakeRoom()()
	}
	o, err := once(ctx, v.turn, v.openings, key, func() (opening, error) { return v.begin(ctx, key) })
	if err != nil {
		return audio.Sound{}, err
	}
	given := 0
	if early != nil && len(o.samples) > 0 {
		given = len(o.samples)
		early(audio.Sound{Samples: o.samples, Rate: v.config.Audio.SampleRate})
	}
	sound, err := once(ctx, v.turn, v.sounds, key, func() (audio.Sound, error) { return v.finish(ctx, key, o) })
	sound.Samples = sound.Samples[min(given, len(sound.Samples)):]
	return sound, err
}

// once makes what the cache lacks. Callers take turns, so a second one for the same clause finds it made.
func once[T any](
	ctx context.Context, turn chan struct{}, cache *lru.Cache[clause, T], key clause, create func() (T, error),
) (made T, err error) {
	if made, ok := cache.Get(key); ok {
		return made, nil
	}
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return made, ctx.Err()
	}
	if made, ok := cache.Get(key); ok {
		return made, nil
	}
	if made, err = create(); err == nil {
		cache.Add(key, made)
	}
	return made, err
}

// opening is a clause that is planned, with the sound of its first frames.
type opening struct {
	plan    onnx.Tensor
	frames  int
	samples []float32
}

func (v *Voice) begin(ctx context.Context, c clause) (o opening, err error) {
	ids, err := v.phonemeIDs(ctx, c.text)
	if err != nil {
		return o, err
	}
	v.idle.Reset(restAfter)
	if o.plan, err = v.network.plan(ctx, ids, v.scales(c.speed), false); err != nil {
		return o, err
	}
	o.frames = v.openingFrames(framesOf(o.plan))
	samples, err := v.network.sound(ctx, o.plan, 0, o.frames)
	o.samples = v.trimStart(samples)
	return o, err
}

// openingFrames last twice as long as the rest should take to make. There are none if that would save nothing.
func (v *Voice) openingFrames(frames int) int {
	first := max(shortestOpening, int(float64(frames)*2*v.pace/(1+2*v.pace)))
	if first+2*reach > frames {
		return 0
	}
	return first
}

func (v *Voice) finish(ctx context.Context, c clause, o opening) (audio.Sound, error) {
	rate, start := v.config.Audio.SampleRate, time.Now()
	rest, err := v.network.sound(ctx, o.plan, o.frames, framesOf(o.plan))
	if err != nil {
		return audio.Sound{}, err
	}
	v.pace = time.Since(start).Seconds() * float64(rate) / float64(len(rest))
	v.startEspeak()
	if o.frames == 0 {
		rest = v.trimStart(rest)
	}
	pause := make([]float32, int(pauseAfter(c.text).Seconds()/c.speed*float64(rate)))
	return audio.Sound{Samples: slices.Concat(o.samples, v.trimEnd(rest), pause), Rate: rate}, nil
}

func pauseAfter(text string) time.Duration {
	switch text[max(0, len(text)-1):] {
	case ".", "?", "!":
		return 220 * time.Millisecond
	case ",", ";", ":":
		return 110 * time.Millisecond
	}
	return 0
}

// trimStart cuts the silence before the speech, keeping a little for a soft consonant to start.
func (v *Voice) trimStart(samples []float32) []float32 {
	start, window := 0, v.config.Audio.SampleRate/200
	for start+window < len(samples) && audio.Loudness(samples[start:start+window]) < audible {
		start += window
	}
	return samples[max(0, start-2*window):]
}

// trimEnd cuts the silence after it, keeping a little for one to fade.
func (v *Voice) trimEnd(samples []float32) []float32 {
	end, window := len(samples), v.config.Audio.SampleRate/200
	for end > window && audio.Loudness(samples[end-window:end]) < audible {
		end -= window
	}
	return samples[:min(len(samples), end+4*window)]
}

// Steady turns off the voice's natural variation, for the plainest speech. Call it before Speak.
func (v *Voice) Steady() { v.config.Inference.NoiseScale, v.config.Inference.NoiseW = 0, 0 }
