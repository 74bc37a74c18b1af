package extract

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"max/retrieval"
	"max/retrieval/document"
	"max/tiers/skills/memory/english"
)

// Support returns the fewest of the sentences that bear out what a model wrote, or none if they
// do not. Words that the question had prove nothing. Every number and name must be found.
func Support(reply, question string, sentences []*Sentence) (support []*Sentence) {
	asked := english.Split(question).Terms()
	claims := slices.DeleteFunc(english.Split(reply), func(w english.Word) bool {
		return w.Term == "" || w.Is("light") || w.Is("citing") || slices.Contains(asked, w.Term)
	})
	total := len(claims)
	for len(claims) > 0 {
		var best *Sentence
		left := claims
		for _, s := range sentences {
			terms := english.Split(s.Spoken).Terms()
			unproven := slices.DeleteFunc(slices.Clone(claims), func(w english.Word) bool {
				return slices.ContainsFunc(terms, func(term string) bool {
					return english.Same(bareNumber(w.Term), bareNumber(term))
				})
			})
			if len(unproven) < len(left) {
				best, left = s, unproven
			}
		}
		if best == nil || len(support) > 0 && len(claims)-len(left) < 2 && !slices.ContainsFunc(claims, specific) {
			break
		}
		support, claims = append(support, best), left
	}
	if 10*len(claims) > 3*total || slices.ContainsFunc(claims, specific) {
		return nil
	}
	return support
}

func specific(w english.Word) bool { return w.Numeric() || w.Capital }

var numberMarks = strings.NewReplacer(",", "", "$", "", "€", "", "£", "")

func bareNumber(term string) string { return numberMarks.Replace(term) }

// Gist picks the sentences that best stand for a document, up to a number of words, in their own
// order. It favours the opening, figures, and words that recur but that no chosen sentence has yet.
func Gist(passages []retrieval.Passage, words int) []*Sentence {
	var all []*Sentence
	counts := map[string]float64{}
	for _, p := range passages {
		texts := document.Sentences(p.Text)
		if p.Labelled != "" {
			texts = []string{p.Text}
		}
		for _, text := range texts {
			s := &Sentence{Hit: retrieval.Hit{Passage: p}, Quote: text, Spoken: cmp.Or(p.Labelled, text)}
			if s.words = english.Split(s.Spoken); len(s.words) >= 3 && len(s.words) <= words && !label(text) {
				all = append(all, s)
				for _, term := range s.words.Terms() {
					counts[term]++
				}
			}
		}
	}
	for term, n := range counts {
		counts[term] = math.Log1p(n)
	}
	chosen := map[*Sentence]bool{}
	for words > 0 {
		var best *Sentence
		var most float64
		for i, s := range all {
			if worth := s.worth(counts) * (1 + 1/float64(i+1)); !chosen[s] && len(s.words) <= words && worth > most {
				best, most = s, worth
			}
		}
		if best == nil {
			break
		}
		chosen[best], words = true, words-len(best.words)
		for _, term := range best.words.Terms() {
			counts[term] /= 3
		}
	}
	return slices.DeleteFunc(all, func(s *Sentence) bool { return !chosen[s] })
}

func (s *Sentence) worth(counts map[string]float64) (sum float64) {
	for _, w := range s.words {
		if sum += counts[w.Term]; w.Numeric() {
			sum += 1.5 * counts[w.Term]
		}
	}
	return sum / float64(len(s.words)+8)
}
