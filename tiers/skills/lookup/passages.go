package lookup

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"max/retrieval/document"
	"max/tiers/skills/memory/english"
)

const (
	mostPassages   = 4    // handed to the models
	longestPassage = 1100 // bytes, which the models take in whole
)

// passage is a paragraph, or some sentences of a long one, with how well it fits a question.
type passage struct {
	article   *article
	paragraph int
	document.Span
	score     float64 // by its words
	relevance float64 // by the cross-encoder
}

func (p passage) heading() string { return p.article.Paragraphs[p.paragraph].Heading }
func (p passage) whole() string   { return p.article.Paragraphs[p.paragraph].Text }
func (p passage) text() string    { return p.whole()[p.Start:p.End] }

// lead is what the text stands under.
func (p passage) lead() string {
	return strings.TrimSuffix(p.article.Title+". "+p.heading(), ". ") + "."
}

func (a *article) passages() (passages []passage) {
	for i, p := range a.Paragraphs {
		for _, part := range partsOf(p.Text) {
			passages = append(passages, passage{article: a, paragraph: i, Span: part})
		}
	}
	return passages
}

// partsOf cuts a long paragraph between sentences. Each part begins with the end of the one before.
func partsOf(text string) (parts []document.Span) {
	if len(text) <= longestPassage {
		return []document.Span{{End: len(text)}}
	}
	var part, before document.Span
	for _, sentence := range document.Spans(text) {
		if sentence.End-part.Start > longestPassage && before.Start > part.Start {
			parts, part = append(parts, part), before
		}
		part.End, before = sentence.End, sentence
	}
	return append(parts, part)
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) })
}

func termsIn(text string) (terms []string) {
	for _, word := range wordsIn(text) {
		terms = append(terms, english.Stem(word))
	}
	return terms
}

// census is where a question's terms occur among the passages of some articles.
type census struct {
	terms    []string
	passages []passage
	counts   []map[string]int // of the terms, in each passage with its lead
	lengths  []int            // of each, in words
	words    int              // in all
	holding  map[string]int   // how many passages have each term
}

func takeCensus(question english.Words, articles []*article) census {
	c := census{holding: map[string]int{}}
	for _, w := range content(question) {
		c.terms = append(c.terms, termsIn(w.Low)...)
	}
	c.terms = slices.Compact(slices.Sorted(slices.Values(c.terms)))
	for _, a := range articles {
		c.passages = append(c.passages, a.passages()...)
	}
	stems := map[string]string{}
	for _, p := range c.passages {
		words, counts := wordsIn(p.lead()+" "+p.text()), map[string]int{}
		for _, word := range words {
			if stems[word] == "" {
				stems[word] = english.Stem(word)
			}
			if slices.Contains(c.terms, stems[word]) {
				counts[stems[word]]++
			}
		}
		for term := range counts {
			c.holding[term]++
		}
		c.counts, c.lengths, c.words = append(c.counts, counts), append(c.lengths, len(words)), c.words+len(words)
	}
	return c
}

// best ranks the passages by BM25 among themselves.
func (c census) best() (best []passage) {
	const k1, b = 1.2, 0.5
	all := float64(len(c.passages))
	for i, p := range c.passages {
		norm := k1 * (1 - b + b*float64(c.lengths[i])*all/float64(max(c.words, 1)))
		for _, term := range c.terms {
			count, holding := float64(c.counts[i][term]), float64(c.holding[term])
			p.score += math.Log(1+(all-holding+0.5)/(holding+0.5)) * count / (count + norm)
		}
		if p.score > 0 {
			best = append(best, p)
		}
	}
	slices.SortStableFunc(best, func(a, b passage) int { return cmp.Compare(b.score, a.score) })
	return best[:min(len(best), mostPassages)]
}

// mentions reports whether an article has some word of a keyword anywhere.
func (c census) mentions(a *article, keyword string) bool {
	terms := termsIn(keyword)
	for i, p := range c.passages {
		if p.article == a && slices.ContainsFunc(terms, func(term string) bool { return c.counts[i][term] > 0 }) {
			return true
		}
	}
	return false
}
