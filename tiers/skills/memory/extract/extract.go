// Package extract finds the sentence of a document that answers a question, and says how likely
// it is to. It calls no language model: it weighs word overlap, likeness of meaning and whether
// the sentence holds the kind of thing asked for.
package extract

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"slices"
	"strings"

	"max/retrieval"
	"max/retrieval/document"
	"max/tiers/skills/memory/english"
)

const (
	passages  = 5 // searched
	shortlist = 5 // sentences embedded
)

// The chance, for the best sentence, from which it is quoted, and from which it is said plainly.
const (
	plainFrom = 0.53
	sureFrom  = 0.85
)

// Sentence is a part of a passage that may hold the answer.
type Sentence struct {
	retrieval.Hit
	Quote  string  // word for word in the passage
	Spoken string  // the same, or a table's row with its column names
	Chance float64 // that it holds the answer

	words    english.Words
	features [featureCount]float64
	barred   bool // it is about something else of the same kind
}

// Finding is the likeliest sentences, best first.
type Finding []*Sentence

// Best is the likeliest sentence of a finding that is not empty.
func (f Finding) Best() *Sentence { return f[0] }

// Plain reports whether the best sentence can be given as the answer.
func (f Finding) Plain() bool { return len(f) > 0 && f[0].Chance >= plainFrom }

// Sure reports whether it can be given without a hedge.
func (f Finding) Sure() bool { return len(f) > 0 && f[0].Chance >= sureFrom }

// Promising reports whether a model might find the answer in the sentences.
func (f Finding) Promising() bool {
	var chance, likeness float64
	for _, s := range f {
		chance, likeness = chance+s.Chance, max(likeness, s.features[meaning])
	}
	return chance >= 0.15 || likeness >= 0.4
}

// Reader finds answers in a library.
type Reader struct {
	Library  *retrieval.Library
	Embedder retrieval.Embedder
}

// Find returns the sentences likeliest to answer a question, leaving out the rejected quotes.
func (r Reader) Find(ctx context.Context, q english.Question, rejected []string) (Finding, error) {
	hits, err := r.Library.Search(ctx, q.Text, passages)
	if err != nil || len(hits) == 0 {
		return nil, err
	}
	asked, err := r.weigh(ctx, q)
	if err != nil || len(asked.terms) == 0 {
		return nil, err
	}
	var found Finding
	for _, hit := range hits {
		found = append(found, asked.sentences(hit)...)
	}
	least := 0.4 // the cosine at which a passage counts without the question's words
	if q.Self() {
		least = 0.22
	}
	found = slices.DeleteFunc(found, func(s *Sentence) bool {
		unrelated := s.features[inPassage] < 0.25 && s.Cosine < least
		wrong := slices.ContainsFunc(rejected, func(quote string) bool { return strings.HasSuffix(quote, s.Quote) })
		return s.barred || unrelated || wrong
	})
	found.rank()
	found = found.distinct()
	if len(found) == 0 {
		return nil, nil
	}
	r.addMeaning(q, found)
	found.rank()
	for _, s := range found {
		s.widen()
	}
	return found, nil
}

// distinct keeps the shortlist. The same words in two files are one candidate, not two rivals.
func (f Finding) distinct() (kept Finding) {
	for _, s := range f {
		if len(kept) < shortlist && !slices.ContainsFunc(kept, func(k *Sentence) bool { return k.Quote == s.Quote }) {
			kept = append(kept, s)
		}
	}
	return kept
}

func (r Reader) addMeaning(q english.Question, found Finding) {
	texts := []string{q.Text}
	for _, s := range found {
		texts = append(texts, s.Spoken)
	}
	vectors, err := r.Embedder.Embed(texts...)
	for i, s := range found {
		if err != nil { // without the model, words stand in for meaning
			s.features[meaning] = 0.7 * s.features[inSentence]
			continue
		}
		s.features[meaning] = cosine(vectors[0], vectors[i+1])
	}
}

// rank shares out the chance among the sentences and there being no answer at all.
func (f Finding) rank() {
	total := 1.0
	for _, s := range f {
		var logit float64
		for i, value := range s.features {
			logit += weights[i] * value
		}
		s.Chance = math.Exp(logit)
		total += s.Chance
	}
	for _, s := range f {
		s.Chance /= total
	}
	slices.SortStableFunc(f, func(a, b *Sentence) int { return cmp.Compare(b.Chance, a.Chance) })
}

var leansBack = regexp.MustCompile(`^(?:(?:However|Also|Later|Then|Thus|In \d{4}),? )?` +
	`(?i:he|she|it|they|his|her|its|their|this|these|those|that|such)\b`)

// widen adds the sentence before one that cannot be understood without it.
func (s *Sentence) widen() {
	if s.Labelled != "" || !leansBack.MatchString(s.Quote) {
		return
	}
	spans := document.Spans(s.Text)
	for i, span := range spans {
		if i == 0 || s.Text[span.Start:span.End] != s.Quote {
			continue
		}
		if both := s.Text[spans[i-1].Start:span.End]; len(both) < 600 && !strings.HasPrefix(both, "#") {
			s.Quote, s.Spoken = both, both
			return
		}
	}
}
