package summarize

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"max/internal/phrase"
	"max/retrieval"
	"max/retrieval/document"
	"max/tiers/extract"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
)

// supportOf returns the fewest of the sentences that bear out what a model wrote, or none if they
// do not. Every number and name must be found.
func supportOf(reply string, sentences []gist) (support []extract.Quote) {
	claims := slices.DeleteFunc(english.Split(reply), func(w english.Word) bool {
		return w.Term == "" || w.Is("light") || w.Is("citing")
	})
	total := len(claims)
	for len(claims) > 0 {
		var best *gist
		left := claims
		for _, s := range sentences {
			terms := english.Split(s.Spoken).Terms()
			unproven := slices.DeleteFunc(slices.Clone(claims), func(w english.Word) bool {
				return slices.ContainsFunc(terms, func(term string) bool {
					return english.Same(bareNumber(w.Term), bareNumber(term))
				})
			})
			if len(unproven) < len(left) {
				best, left = &s, unproven
			}
		}
		if best == nil || len(support) > 0 && len(claims)-len(left) < 2 && !slices.ContainsFunc(claims, specific) {
			break
		}
		support, claims = append(support, best.Quote), left
	}
	if 10*len(claims) > 3*total || slices.ContainsFunc(claims, specific) {
		return nil
	}
	return support
}

func specific(w english.Word) bool { return w.Numeric() || w.Capital }

var numberMarks = strings.NewReplacer(",", "", "$", "", "€", "", "£", "")

func bareNumber(term string) string { return numberMarks.Replace(term) }

// excerpt is a sentence of a document, or a row of its table.
type excerpt struct {
	passage retrieval.Passage
	quote   string
	words   english.Words
}

// gist gives the sentence as it is to be understood now: its "tomorrow" becomes a date.
func (s *excerpt) gist(now time.Time) gist {
	p := s.passage
	text, vague := english.Dated(extract.OneLine(cmp.Or(p.Labelled, s.quote)), p.Date, now, false)
	text = english.Sentence(text)
	if vague {
		text += " That was written on " + phrase.SayDate(p.Date.In(now.Location()), now) + "."
	}
	source := turn.Source{Path: p.Path, Page: p.Page, Quote: s.quote}
	return gist{Quote: extract.Quote{Source: source, Passage: p.ID}, Spoken: text}
}

// label reports whether a line only introduces others.
func label(line string) bool {
	asks := strings.HasSuffix(strings.TrimRight(line, "*"), "?")
	return asks || strings.HasPrefix(line, "#") || strings.HasSuffix(line, ":")
}

// keySentences picks the sentences that best stand for a document, up to a number of words, in their own
// order. It favours the opening, figures, and words that recur but that no chosen sentence has yet.
func keySentences(passages []retrieval.Passage, words int) []*excerpt {
	var all []*excerpt
	counts := map[string]float64{}
	for _, p := range passages {
		texts := document.Sentences(p.Text)
		if p.Labelled != "" {
			texts = []string{p.Text}
		}
		for _, text := range texts {
			s := &excerpt{passage: p, quote: text, words: english.Split(cmp.Or(p.Labelled, text))}
			if len(s.words) >= 3 && len(s.words) <= words && !label(text) {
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
	chosen := map[*excerpt]bool{}
	for words > 0 {
		var best *excerpt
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
	return slices.DeleteFunc(all, func(s *excerpt) bool { return !chosen[s] })
}

func (s *excerpt) worth(counts map[string]float64) (sum float64) {
	for _, w := range s.words {
		if sum += counts[w.Term]; w.Numeric() {
			sum += 1.5 * counts[w.Term]
		}
	}
	return sum / float64(len(s.words)+8)
}
