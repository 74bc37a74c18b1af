package classify

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"max/internal/pattern"
)

// Example is a sentence and its class.
type Example struct{ Class, Text string }

const (
	epochs            = 20
	firstRate float32 = 0.3
	decay     float32 = 0.03 // of every weight, after each epoch
	dropout   float32 = 0.2  // of the inputs, so that no one word decides
)

func digest(examples []Example) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, examples, epochs, firstRate, decay, dropout, embeddingWeight, termWeight)))
}

// TrainedOn reports whether the model came from these examples and today's training settings.
func (m *Model) TrainedOn(examples []Example) bool { return m.digest == digest(examples) }

// Train fits a model by stochastic gradient descent. The same examples give the same model.
func Train(examples []Example, embed Embed) (*Model, error) {
	texts := make([]string, len(examples))
	classes, counts := map[string]bool{}, map[string]int{}
	for i, e := range examples {
		texts[i], classes[e.Class] = pattern.Plain(e.Text), true
		for _, term := range terms(e.Text) {
			counts[term]++
		}
	}
	vectors, err := embed(texts...)
	if err != nil {
		return nil, err
	}
	m := &Model{digest: digest(examples), classes: slices.Sorted(maps.Keys(classes)), terms: map[string]int{}}
	for _, term := range slices.Sorted(maps.Keys(counts)) {
		if counts[term] > 2 {
			m.terms[term] = len(vectors[0]) + len(m.terms)
		}
	}
	m.weights = make([]float32, (len(vectors[0])+len(m.terms))*len(m.classes))
	inputs := make([][]input, len(examples))
	for i, e := range examples {
		inputs[i] = m.inputs(vectors[i], e.Text)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for epoch := range epochs {
		rate := firstRate * float32(epochs-epoch) / float32(epochs)
		for _, i := range random.Perm(len(examples)) {
			m.learn(drop(inputs[i], random), slices.Index(m.classes, examples[i].Class), rate)
		}
		blas32.Implementation().Sscal(len(m.weights), 1-decay*rate/firstRate, m.weights, 1)
	}
	return m, nil
}

func drop(inputs []input, random *rand.Rand) []input {
	kept := make([]input, 0, len(inputs))
	for _, in := range inputs {
		if random.Float32() >= dropout {
			kept = append(kept, input{in.row, in.value / (1 - dropout)})
		}
	}
	return kept
}

func (m *Model) learn(inputs []input, class int, rate float32) {
	miss := m.predict(inputs)
	miss[class]--
	for _, in := range inputs {
		blas32.Implementation().Saxpy(len(miss), -rate*in.value, miss, 1, m.row(in.row), 1)
	}
}
