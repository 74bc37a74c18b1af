package recognize

import (
	"slices"

	"max/internal/onnx"
	"max/voice/audio"
)

// attempt is a transcription. A request is recognised several times while it is spoken, and
// each time begins with much the same tokens.
type attempt struct {
	opening []float32
	length  int // in samples
	tokens  []int64
}

// opening is enough of a sound to know it again.
func opening(samples []float32) []float32 { return samples[:min(len(samples), audio.Rate*3/4)] }

// tokensFor gives the attempt's tokens if samples are its sound and more. The attempt may be nil.
func (a *attempt) tokensFor(samples []float32) []int64 {
	if a == nil || len(samples) <= a.length || !slices.Equal(a.opening, opening(samples)) {
		return nil
	}
	return a.tokens
}

// resumed is the last of the tokens, and those that were expected after the same one.
func resumed(tokens, expected []int64) []int64 {
	last := tokens[max(0, len(tokens)-1):]
	from := min(max(0, len(tokens)-3), len(expected)) // a word may have come or gone before it
	if len(last) > 0 {
		if at := slices.Index(expected[from:], last[0]); at >= 0 {
			return expected[from+at:]
		}
	}
	return last
}

// firstPositions cuts a decoder's cache, of heads by positions by width, after so many positions.
func firstPositions(cache onnx.Tensor, n int) onnx.Tensor {
	heads, positions, width := cache.Shape[1], int(cache.Shape[2]), int(cache.Shape[3])
	if n >= positions {
		return cache
	}
	var kept []float32
	for head := range slices.Chunk(cache.Data, positions*width) {
		kept = append(kept, head[:n*width]...)
	}
	return onnx.Floats(kept, 1, heads, int64(n), int64(width))
}
