// Package classify is a softmax regression over a sentence's embedding and its words.
package classify

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/blas/blas32"

	"max/internal/pattern"
)

// Embed returns a unit vector for each text.
type Embed func(texts ...string) ([][]float32, error)

// Model is a trained classifier. It has a row of weights for each input: the dimensions of the
// embedding, then the terms. A row has a weight for each class.
type Model struct {
	digest  string
	classes []string
	terms   map[string]int // their rows
	weights []float32
}

// stored is a Model as a file, with weights rounded to a byte.
type stored struct {
	Digest         string
	Classes, Terms []string
	Scales         []float32 // for each row
	Weights        []int8
}

// Decode reads what Encode wrote.
func Decode(encoded []byte) (*Model, error) {
	var s stored
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&s); err != nil {
		return nil, fmt.Errorf("cannot read the classifier: %w; run go generate ./tiers/skills", err)
	}
	m := &Model{digest: s.Digest, classes: s.Classes, terms: map[string]int{}, weights: make([]float32, len(s.Weights))}
	for i, term := range s.Terms {
		m.terms[term] = len(s.Scales) - len(s.Terms) + i
	}
	for i, w := range s.Weights {
		m.weights[i] = float32(w) * s.Scales[i/len(s.Classes)]
	}
	return m, nil
}

// Encode gives the model as a file.
func (m *Model) Encode() ([]byte, error) {
	s := stored{Digest: m.digest, Classes: m.classes, Terms: make([]string, len(m.terms))}
	for row := range slices.Chunk(m.weights, len(m.classes)) {
		scale := max(slices.Max(row), -slices.Min(row), 1e-9) / 63 // gob stores up to 63 in one byte
		s.Scales = append(s.Scales, scale)
		for _, w := range row {
			s.Weights = append(s.Weights, int8(math.Round(float64(w/scale))))
		}
	}
	for term, row := range m.terms {
		s.Terms[row-len(s.Scales)+len(m.terms)] = term
	}
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(s)
	return encoded.Bytes(), err
}

// Classify gives the probability of each class.
func (m *Model) Classify(text string, embed Embed) (map[string]float64, error) {
	vectors, err := embed(pattern.Plain(text))
	if err != nil {
		return nil, err
	}
	odds := map[string]float64{}
	for i, p := range m.predict(m.inputs(vectors[0], text)) {
		odds[m.classes[i]] = float64(p)
	}
	return odds, nil
}

// input is the value that multiplies one row of weights.
type input struct {
	row   int
	value float32
}

// The embedding counts for more than the words, as it carries over better to new wordings.
const (
	embeddingWeight float32 = 4
	termWeight      float32 = 0.4
)

func (m *Model) inputs(vector []float32, text string) []input {
	inputs := make([]input, len(vector))
	for i, v := range vector {
		inputs[i] = input{i, v * embeddingWeight}
	}
	for _, term := range terms(text) {
		if row, ok := m.terms[term]; ok {
			inputs = append(inputs, input{row, termWeight})
		}
	}
	return inputs
}

// terms are the words and the pairs of neighbours, with the sentence's start as a word.
func terms(text string) []string {
	found, previous := []string{"^"}, "^"
	for _, word := range pattern.Texts(pattern.Words(text)) {
		if strings.ContainsFunc(word, unicode.IsDigit) {
			word = "0"
		} else if len(word) > 3 {
			word = strings.TrimSuffix(word, "s")
		}
		found, previous = append(found, word, previous+" "+word), word
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func (m *Model) row(i int) []float32 { return m.weights[i*len(m.classes):][:len(m.classes)] }

func (m *Model) predict(inputs []input) []float32 {
	scores := make([]float32, len(m.classes))
	for _, in := range inputs {
		blas32.Implementation().Saxpy(len(scores), in.value, m.row(in.row), 1, scores, 1)
	}
	highest, sum := slices.Max(scores), float32(0)
	for i, score := range scores {
		scores[i] = float32(math.Exp(float64(score - highest)))
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
	return scores
}
