package recognize

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gonum.org/v1/gonum/stat"

	"max/internal/modelfiles"
	"max/internal/onnx"
	"max/voice/audio"
)

const (
	durations      = 5  // a step lasts from 0 to 4 frames
	tokensPerFrame = 10 // beyond it the model is stuck
	shortestSound  = audio.Rate / 10
)

// Accurate is Parakeet TDT, which makes half the errors of Recognizer in several times the time.
// It is safe for concurrent use.
type Accurate struct {
	shape
	encoder, predictor, joint *onnx.Model
	words                     *vocabulary
	blank                     int64   // the token for "nothing new", which follows the words
	unwanted                  []int64 // marks, and pieces of the model's other languages
}

// OpenAccurate loads the model. Most of its weights are read as they are first used.
func OpenAccurate() (*Accurate, error) { return parakeet.open(modelfiles.Accurate.Path("")) }

func (s shape) open(dir string) (*Accurate, error) {
	words, err := loadVocabulary(filepath.Join(dir, wordsFile))
	if err != nil {
		return nil, err
	}
	a := &Accurate{shape: s, words: words, blank: int64(len(words.pieces))}
	foreign := func(r rune) bool { return r == '<' || unicode.IsLetter(r) && r > unicode.MaxASCII }
	for id, piece := range words.pieces {
		if piece == "" || strings.ContainsFunc(piece, foreign) {
			a.unwanted = append(a.unwanted, int64(id))
		}
	}
	threads := min(runtime.NumCPU(), 8)
	var faults [3]error
	a.encoder, faults[0] = onnx.OpenMapped(filepath.Join(dir, encoderFile), threads, encoderInputs, []string{"frames"})
	a.predictor, faults[1] = onnx.Open(filepath.Join(dir, predictorFile), 1, predictorInputs, predictorOutput)
	a.joint, faults[2] = onnx.Open(filepath.Join(dir, jointFile), 1, jointInputs, []string{"logits"})
	if err := errors.Join(faults[:]...); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// Close frees the model. No transcript's Doubt may be called after it.
func (a *Accurate) Close() {
	a.encoder.Close()
	a.predictor.Close()
	a.joint.Close()
}

// Transcribe takes 30 s at most. It gives no words for sound that has none.
func (a *Accurate) Transcribe(ctx context.Context, samples []float32) (Transcript, error) {
	if samples = unpadded(samples); len(samples) < shortestSound {
		return Transcript{}, nil
	}
	out, err := a.encoder.RunContext(ctx, true, a.inputs(levelled(samples))...)
	if err != nil {
		return Transcript{}, err
	}
	frames := out[0].Data
	t, err := a.decode(ctx, frames)
	text := t.Text
	own := sync.OnceValue(func() float64 { return a.likelihood(frames, text) })
	t.Doubt = func(wording string) float64 {
		if own() == impossible {
			return math.Inf(1)
		}
		// The model passes over speech too readily, so each letter that is left out costs a nat more.
		dropped := max(0, letters(text)-letters(wording))
		return own() - a.likelihood(frames, casedLike(text, wording)) + float64(dropped)
	}
	return t, err
}

func letters(text string) (count int) {
	for _, r := range text {
		if sounded(r) {
			count++
		}
	}
	return count
}

// prediction is the predictor's output after some tokens, followed by its state.
type prediction []onnx.Tensor

// predict takes one more token. A nil prediction is the start.
func (a *Accurate) predict(p prediction, token int64) (prediction, error) {
	if p == nil {
		zeros := onnx.Floats(make([]float32, a.predictorWidth), 1, int64(a.predictorWidth))
		p = slices.Repeat(prediction{zeros}, len(predictorOutput))
	}
	return a.predictor.Run(append([]onnx.Tensor{onnx.Of([]int64{token}, 1)}, p[1:]...)...)
}

// logits gives a row for each of count frames, or as many as there are, from a frame on.
func (a *Accurate) logits(frames []float32, from, count int, p prediction) ([][]float32, error) {
	some := frames[from*a.predictorWidth : min(len(frames), (from+count)*a.predictorWidth)]
	out, err := a.joint.Run(onnx.Floats(some, int64(len(some)/a.predictorWidth), int64(a.predictorWidth)), p[0])
	if err != nil {
		return nil, err
	}
	return slices.Collect(slices.Chunk(out[0].Data, int(a.blank)+1+durations)), nil
}

// decode takes the likeliest token at each step, and moves on by its likeliest duration.
func (a *Accurate) decode(ctx context.Context, frames []float32) (Transcript, error) {
	var tokens, spoken []int64 // the spoken ones are no punctuation
	var chances []float64      // of those
	p, err := a.predict(nil, a.blank)
	for at, stuck := 0, 0; at < len(frames)/a.predictorWidth; {
		var rows [][]float32
		if err == nil {
			rows, err = a.logits(frames, at, 1, p)
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return Transcript{}, err
		}
		logits, lengths := rows[0][:a.blank+1], rows[0][a.blank+1:]
		for _, token := range a.unwanted {
			logits[token] = float32(math.Inf(-1))
		}
		token, length := int64(likeliest(logits)), likeliest(lengths)
		if token != a.blank {
			tokens = append(tokens, token)
			if a.words.spoken(token) {
				spoken, chances = append(spoken, token), append(chances, math.Exp(logChance(logits, token)))
			}
			p, err = a.predict(p, token)
		}
		if stuck++; length > 0 || token == a.blank || stuck == tokensPerFrame {
			at, stuck = at+max(length, 1), 0
		}
	}
	if len(chances) == 0 {
		return Transcript{}, err
	}
	return Transcript{
		Text:       unquoted.Replace(a.words.decode(tokens)),
		Confidence: stat.GeometricMean(chances, nil),
		Weakest:    slices.Min(chances[a.words.hesitation(spoken):]),
	}, err
}

func likeliest(logits []float32) (best int) {
	top := logits[0]
	for i, logit := range logits {
		if logit > top {
			best, top = i, logit
		}
	}
	return best
}
