// Package recognize turns speech into words, and scores other wordings of the same sound.
// Recognizer is the fast model, Moonshine, and Accurate is Parakeet.
package recognize

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"max/internal/modelfiles"
	"max/internal/onnx"
	"max/voice/audio"
)

const (
	startToken, endToken = 1, 2
	layers               = 8
	tokensPerSecond      = 6.5 // more than anyone says: beyond it the model is repeating itself
)

// Recognizer is safe for concurrent use.
type Recognizer struct {
	encoder, decoder *onnx.Model
	projector        *onnx.Model // gives the keys and values by which the decoder attends to the encoder's output
	words            *vocabulary
	last             atomic.Pointer[attempt]
}

// Transcript is the likeliest wording of a stretch of sound.
type Transcript struct {
	Text string
	// Confidence is the geometric mean of its tokens' probabilities.
	Confidence float64
	// Weakest is the least probability of any part of a word, an opening "uh" aside. Only Accurate gives it.
	Weakest float64
	// Reluctant means that the model thought "no words" likelier still.
	Reluctant bool
	// Doubt is how much less likely another wording is, in nats. It costs one decoder pass.
	Doubt func(wording string) float64
}

// Open loads the model.
func Open() (*Recognizer, error) {
	files, threads := modelfiles.Recognizer, min(runtime.NumCPU(), 4)
	const decoderFile = "decoder_model_merged_quantized.onnx"
	var r Recognizer
	var faults [4]error
	r.words, faults[0] = loadVocabulary(files.Path("tokenizer.json"))
	r.encoder, faults[1] = onnx.OpenPrepared(onnx.Spec{
		Path:    files.Path("encoder_model_quantized.onnx"),
		Threads: threads,
		Inputs:  []string{"input_values"},
		Outputs: []string{"last_hidden_state"},
	})
	r.decoder, faults[2] = onnx.OpenPrepared(onnx.Spec{
		Path:    files.Path(decoderFile),
		Branch:  onnx.Then, // which has a cache
		Threads: threads,
		Inputs: slices.Concat([]string{"input_ids", "encoder_hidden_states"},
			cacheNames("past_key_values", "encoder"), cacheNames("past_key_values", "decoder")),
		Outputs: append([]string{"logits"}, cacheNames("present", "decoder")...),
		Edit:    keepOutputLayerQuantized,
	})
	r.projector, faults[3] = onnx.OpenPrepared(onnx.Spec{
		Path:    files.Path(decoderFile),
		Branch:  onnx.Else,
		Threads: threads,
		Inputs:  []string{"encoder_hidden_states"},
		Outputs: cacheNames("present", "encoder"),
		Edit:    batchSizeFromEncoder,
	})
	if err := errors.Join(faults[:]...); err != nil {
		r.Close()
		return nil, err
	}
	return &r, nil
}

func cacheNames(tense, side string) (names []string) {
	for layer := range layers {
		for _, part := range []string{"key", "value"} {
			names = append(names, fmt.Sprintf("%s.%d.%s.%s", tense, layer, side, part))
		}
	}
	return names
}

// batchSizeFromEncoder frees the encoder's keys and values from the rest of the decoder, which they
// ask only for the size of the batch.
func batchSizeFromEncoder(n onnx.Node) []onnx.Node {
	if strings.Contains(n.Outputs[0], "/encoder_attn/Shape") {
		n = onnx.Node{Op: "Shape", Inputs: []string{"encoder_hidden_states"}, Outputs: n.Outputs}
	}
	return []onnx.Node{n}
}

// keepOutputLayerQuantized multiplies by the 8-bit table of words directly. As published, the
// decoder expands that table to 54 MB of floats for every token, which is most of its time.
func keepOutputLayerQuantized(n onnx.Node) []onnx.Node {
	const table = "model.decoder.embed_tokens.weight_"
	switch {
	case slices.Contains(n.Outputs, table+"transposed"):
		return nil
	case slices.Contains(n.Inputs, table+"transposed"):
		return []onnx.Node{{
			Domain:  "com.microsoft",
			Op:      "DynamicQuantizeMatMul",
			Outputs: n.Outputs,
			Inputs: []string{
				n.Inputs[0],
				table + "transposed_quantized",
				table + "merged_0_scale",
				table + "merged_0_zero_point",
			},
		}}
	}
	return []onnx.Node{n}
}

// Close frees the model.
func (r *Recognizer) Close() {
	r.encoder.Close()
	r.decoder.Close()
	r.projector.Close()
}

// Transcribe does best with 0.4 s before and after the speech, and 30 s at most in all.
func (r *Recognizer) Transcribe(ctx context.Context, samples []float32) (Transcript, error) {
	long := len(samples) > 6*audio.Rate
	out, err := r.encoder.RunContext(ctx, long, onnx.Floats(levelled(samples), 1, int64(len(samples))))
	if err != nil {
		return Transcript{}, err
	}
	projected, err := r.projector.Run(out[0])
	if err != nil {
		return Transcript{}, err
	}
	encoded := slices.Concat(out, projected)
	limit := 5 + int(tokensPerSecond*float64(len(samples))/audio.Rate)
	t, tokens, err := r.decode(ctx, encoded, r.last.Load().tokensFor(samples), limit)
	if err == nil {
		r.last.Store(&attempt{slices.Clone(opening(samples)), len(samples), tokens})
	}
	text := t.Text
	own := sync.OnceValue(func() float64 { return r.likelihood(encoded, text) })
	t.Doubt = func(wording string) float64 { return own() - r.likelihood(encoded, casedLike(text, wording)) }
	return t, err
}

// levelled raises quiet sound to an ordinary loudness. It lowers none, as a bang would take the words down with it.
func levelled(samples []float32) []float32 {
	const ordinary, mostGain = 0.07, 20
	gain, out := float32(max(1, min(ordinary/audio.Loudness(samples), mostGain))), make([]float32, len(samples))
	for i, sample := range samples {
		out[i] = sample * gain
	}
	return out
}

// decode takes the likeliest token at each step. The model is quick to call clear speech
// empty, so it may not end before its first word, and Reluctant notes that it wanted to.
// The expected tokens are tried together, and those that prove right need no step of their own.
func (r *Recognizer) decode(
	ctx context.Context, encoded []onnx.Tensor, expected []int64, limit int,
) (t Transcript, tokens []int64, err error) {
	cache, fed, total := emptyCache(), append([]int64{startToken}, expected...), 0.0
	for ended := false; !ended && len(tokens) < limit; fed = resumed(tokens, expected) {
		first := len(tokens) == 0
		out, err := r.step(fed, encoded, cache)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return t, nil, err
		}
		rows := slices.Collect(slices.Chunk(out[0].Data, len(out[0].Data)/len(fed)))
		if logits := rows[0]; first {
			t.Reluctant, logits[endToken] = logits[endToken] == slices.Max(logits), float32(math.Inf(-1))
		}
		for i, logits := range rows {
			token := int64(slices.Index(logits, slices.Max(logits)))
			total += logChance(logits, token)
			if ended = token == endToken || token < 0; ended {
				break
			}
			if tokens = append(tokens, token); i+1 < len(fed) && fed[i+1] != token {
				break
			}
		}
		for i, present := range out[1:] {
			cache[i] = firstPositions(present, len(tokens))
		}
	}
	t.Text, t.Confidence = tidy(r.words.decode(tokens)), math.Exp(total/float64(len(tokens)+1))
	return t, tokens, nil
}

func (r *Recognizer) step(tokens []int64, encoded, cache []onnx.Tensor) ([]onnx.Tensor, error) {
	return r.decoder.Run(slices.Concat([]onnx.Tensor{onnx.Of(tokens, 1, int64(len(tokens)))}, encoded, cache)...)
}

func emptyCache() []onnx.Tensor {
	return slices.Repeat([]onnx.Tensor{onnx.Floats(nil, 1, 8, 0, 52)}, 2*layers)
}

// likelihood is the log probability of text, however its sentence is closed.
func (r *Recognizer) likelihood(encoded []onnx.Tensor, text string) float64 {
	tokens := r.words.encode(strings.TrimRight(text, ".?!, "))
	out, err := r.step(append([]int64{startToken}, tokens...), encoded, emptyCache())
	if err != nil {
		return math.Inf(-1)
	}
	rows := slices.Collect(slices.Chunk(out[0].Data, len(out[0].Data)/(len(tokens)+1)))
	total := logChance(rows[len(tokens)], endToken, r.words.ids["."], r.words.ids["?"], r.words.ids["!"])
	for i, token := range tokens {
		total += logChance(rows[i], token)
	}
	return total
}

// logChance is the log probability that the next token is one of these.
func logChance(logits []float32, tokens ...int64) float64 {
	top := logits[likeliest(logits)]
	var all, chosen float64
	for _, logit := range logits {
		if logit > top-16 { // the rest add nothing
			all += math.Exp(float64(logit - top))
		}
	}
	for _, token := range tokens {
		if token >= 0 {
			chosen += math.Exp(float64(logits[token] - top))
		}
	}
	return math.Log(chosen / all)
}

// casedLike gives wording the model's capital, so that only the words are scored.
func casedLike(model, wording string) string {
	letters := []rune(wording)
	if len(letters) > 0 && (model == "" || !unicode.IsLower([]rune(model)[0])) {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}
