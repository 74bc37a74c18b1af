package embed

import (
	"slices"

	"max/internal/onnx"
)

// Reading is one pass of the encoder over a sentence.
type Reading struct {
	Sentence []float32   // a unit vector, as Embed gives
	Words    [][]float32 // for each word, the mean of its tokens' vectors in this context
}

// Read encodes a sentence that is already split into words. Words beyond the model's length,
// about the 200th, are left out of the Reading.
func (e *Embedder) Read(sentence []string) (Reading, error) {
	if err := e.Load(); err != nil {
		return Reading{}, err
	}
	ids := []int64{firstToken}
	var ends []int
	for _, word := range sentence {
		longer := ids
		for part := range words(word) {
			longer = e.vocab.appendPieces(longer, part)
		}
		if len(longer) == len(ids) {
			longer = append(longer, unknownToken)
		}
		if len(longer) >= mostTokens {
			break
		}
		ids = longer
		ends = append(ends, len(ids))
	}
	ids = append(ids, lastToken)

	n := int64(len(ids))
	mask := slices.Repeat([]int64{1}, len(ids))
	outputs, err := e.model.Run(onnx.Of(ids, 1, n), onnx.Of(mask, 1, n), onnx.Of(make([]int64, n), 1, n))
	if err != nil {
		return Reading{}, err
	}

	tokens := outputs[0].Data
	reading := Reading{Sentence: Mean(tokens)}
	start := 1
	for _, end := range ends {
		word := make([]float32, Dimensions)
		for i, x := range tokens[start*Dimensions : end*Dimensions] {
			word[i%Dimensions] += x / float32(end-start)
		}
		reading.Words = append(reading.Words, word)
		start = end
	}
	return reading, nil
}

// Tokens gives the ids of a text as uncased BERT reads it, with the marks of its start and end.
func (e *Embedder) Tokens(text string) ([]int64, error) {
	if err := e.Load(); err != nil {
		return nil, err
	}
	return e.vocab.encode(text), nil
}
