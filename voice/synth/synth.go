// Package synth speaks text with a Piper voice.
package synth

import (
	"context"
	"encoding/json"
	"os"
	"runtime"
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
	// More phoneme ids than this, about three seconds, need working memory that is not worth keeping.
	longClause = 120
	// The rest of it is given back after this long without a new clause.
	restAfter = 20 * time.Second
)

// Voice is safe for concurrent use.
type Voice struct {
	// MakeRoom, if set, is called before each clause that is not cached, and done after it.
	MakeRoom func() (done func())

	model  *onnx.Model
	config config
	turn   chan struct{} // one clause at a time, so that a second request for it finds the cache
	cache  *lru.Cache[clause, audio.Sound]
	idle   *time.Timer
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
	if v.cache, err = lru.New[clause, audio.Sound](cachedClauses); err != nil {
		return nil, err
	}
	if v.model, err = onnx.OpenPrepared(onnx.Spec{Path: path, Threads: min(runtime.NumCPU(), 4),
		Inputs: []string{"input", "input_lengths", "scales"}, Outputs: []string{"output"}}); err != nil {
		return nil, err
	}
	v.idle = time.AfterFunc(restAfter, v.rest)
	return v, nil
}

// Close frees the model.
func (v *Voice) Close() {
	v.idle.Stop()
	v.turn <- struct{}{}
	v.model.Close()
}

// rest gives back the working memory, which the runtime does only at the end of a run.
func (v *Voice) rest() {
	select {
	case v.turn <- struct{}{}:
		_, _ = v.run(context.Background(), v.config.IDs["_"], 1, true) // at worst the memory is kept
		<-v.turn
	default:
	}
}

func (v *Voice) run(ctx context.Context, ids []int64, speed float64, release bool) ([]onnx.Tensor, error) {
	inference := v.config.Inference
	scales := []float32{inference.NoiseScale, inference.LengthScale / float32(speed), inference.NoiseW}
	return v.model.RunContext(ctx, release,
		onnx.Of(ids, 1, int64(len(ids))), onnx.Of([]int64{int64(len(ids))}, 1), onnx.Floats(scales, 3))
}

// Speak makes the sound of one speakable clause. It starts without silence, and ends with the
// pause that its punctuation calls for. The samples are shared and must not be changed.
func (v *Voice) Speak(ctx context.Context, text string, speed float64) (audio.Sound, error) {
	key := clause{text, speed}
	if sound, ok := v.cache.Get(key); ok {
		return sound, nil
	}
	select {
	case v.turn <- struct{}{}:
		defer func() { <-v.turn }()
	case <-ctx.Done():
		return audio.Sound{}, ctx.Err()
	}
	if sound, ok := v.cache.Get(key); ok {
		return sound, nil
	}
	if v.MakeRoom != nil {
		defer v.MakeRoom()()
	}
	ids, err := v.phonemeIDs(ctx, text)
	if err != nil {
		return audio.Sound{}, err
	}
	v.idle.Reset(restAfter)
	out, err := v.run(ctx, ids, speed, len(ids) > longClause)
	if err != nil {
		return audio.Sound{}, err
	}
	rate := v.config.Audio.SampleRate
	pause := make([]float32, int(pauseAfter(text).Seconds()/speed*float64(rate)))
	sound := audio.Sound{Samples: slices.Concat(trim(out[0].Data, rate/200), pause), Rate: rate}
	v.cache.Add(key, sound)
	return sound, nil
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

// trim cuts the silence at both ends, keeping a little for a soft consonant to start and fade.
func trim(samples []float32, window int) []float32 {
	const audible = 0.005
	start, end := 0, len(samples)
	for start+window < end && audio.Loudness(samples[start:start+window]) < audible {
		start += window
	}
	for end-window > start && audio.Loudness(samples[end-window:end]) < audible {
		end -= window
	}
	return samples[max(0, start-2*window):min(len(samples), end+4*window)]
}

// Steady turns off the voice's natural variation, so that a text always gives the same samples.
// Call it before Speak.
func (v *Voice) Steady() { v.config.Inference.NoiseScale, v.config.Inference.NoiseW = 0, 0 }
