package extract

import (
	"context"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"max/internal/embed"
	"max/retrieval"
	"max/retrieval/document"
	"max/retrieval/keyword"
	"max/tiers/skills/memory/english"
)

// What is weighed. A share is of the question's words, each by its rarity in the library.
const (
	bias           = iota
	inSentence     // the share in the sentence
	inPassage      // the share in its passage, with the file's name and headings
	inPrevious     // the share that only the sentence before has
	onlyHere       // the share that no other sentence of the passage has
	lead           // how far its share is from the best in its passage
	pairs          // of the question's neighbouring words, the part that are neighbours here too
	meaning        // the cosine of question and sentence
	passageMeaning // and of question and passage
	passageRank    // the search's score
	wrongKind      // it lacks the date, number or name asked for
	rightKind      // it has one
	length         // the logarithm of its new words
	verb           // it has the question's verb
	lostNames      // the part of the question's names and numbers that the passage lacks
	matched        // the logarithm of how many words it shares
	featureCount
)

// weights come from a conditional logistic regression on four articles of SQuAD 2.0 (Rajpurkar
// et al. 2018), with questions about unread articles as those with no answer.
var weights = [featureCount]float64{
	bias: -12.30, inSentence: 2.52, inPassage: -0.64, inPrevious: 2.33, onlyHere: 4.68, lead: -1.78,
	pairs: 0.09, meaning: 3.97, passageMeaning: 1.50, passageRank: 6.01, wrongKind: -1.33, rightKind: 0.35,
	length: -0.06, verb: 0.34, lostNames: -0.80, matched: 1.54,
}

// question is a question with its words weighed.
type question struct {
	english.Question
	terms  english.Words
	weight []float64 // sums to 1
}

func (r Reader) weigh(ctx context.Context, q english.Question) (question, error) {
	asked := question{Question: q}
	var stems []string
	for i, w := range q.Words {
		frame := (q.Words.At(i-1).Low == "what" || q.Words.At(i-1).Low == "which") && (w.Is("light") || w.Is("time"))
		frame = frame || strings.HasPrefix(w.Low, "how_") && w.Low != "how_old"
		fresh := w.Term != "" && !slices.Contains(asked.terms.Terms(), w.Term)
		if found := keyword.Terms(w.Low); fresh && !frame && len(found) > 0 {
			asked.terms, stems = append(asked.terms, w), append(stems, found[0])
		}
	}
	rarity, err := r.Library.Weights(ctx, stems)
	var total float64
	for i, w := range asked.terms {
		// The constant evens out a small library, where every word is rare or in every passage.
		weight := 1 + rarity[stems[i]]
		if w.Is("light") {
			weight /= 3
		}
		asked.weight, total = append(asked.weight, weight), total+weight
	}
	for i := range asked.weight {
		asked.weight[i] /= total
	}
	return asked, err
}

// grades says how well a text has each of the question's words, from 0 to 1.
func (q question) grades(ws english.Words) []float64 {
	grades := make([]float64, len(q.terms))
	for _, w := range ws {
		for i, asked := range q.terms {
			switch a, b := asked.Term, w.Term; {
			case b == "":
			case a == b:
				grades[i] = 1
			case english.Same(a, b), !asked.Numeric() && akin(a, b):
				grades[i] = max(grades[i], 0.8)
			case english.Covers(a, b), english.Related(a, b):
				grades[i] = max(grades[i], 0.5)
			}
		}
	}
	return grades
}

// akin reports whether two stems are forms of one word, or one is mistyped.
func akin(a, b string) bool {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n >= 5 && n >= min(len(a), len(b))-1 || n >= 4 && n == min(len(a), len(b)) && max(len(a), len(b)) <= n+2
}

func (q question) share(grade func(i int) float64) (sum float64) {
	for i, weight := range q.weight {
		sum += weight * grade(i)
	}
	return sum
}

// sentences cuts a passage into candidates, with all their features but meaning.
func (q question) sentences(hit retrieval.Hit) (all []*Sentence) {
	if hit.Labelled != "" {
		all = []*Sentence{{Hit: hit, Quote: hit.Text, Spoken: hit.Labelled}}
	} else {
		for _, text := range document.Sentences(hit.Text) {
			all = append(all, &Sentence{Hit: hit, Quote: text, Spoken: text})
		}
	}
	name := strings.TrimSuffix(filepath.Base(hit.Path), filepath.Ext(hit.Path))
	name = strings.NewReplacer("_", " ", ".", " ", "-", " ").Replace(name)
	around := q.grades(english.Split(name + "\n" + hit.Title + "\n" + hit.Heading))
	whole, grades, best := slices.Clone(around), make([][]float64, len(all)), 0.0
	for n, s := range all {
		s.words = english.Split(s.Spoken)
		grades[n] = q.grades(s.words)
		for i, g := range grades[n] {
			whole[i] = max(whole[i], g)
		}
		// A line under a heading or a question is about that too.
		if n > 0 && label(all[n-1].Quote) {
			for i, g := range grades[n-1] {
				grades[n][i] = max(grades[n][i], g)
			}
		}
		s.features[inSentence] = q.share(func(i int) float64 { return max(grades[n][i], 0.6*around[i]) })
		best = max(best, s.features[inSentence])
	}
	for n, s := range all {
		f := &s.features
		f[bias], f[passageRank], f[passageMeaning], f[lead] = 1, hit.Score, hit.Cosine, f[inSentence]-best
		f[inPassage] = q.share(func(i int) float64 { return whole[i] })
		if !hit.Embedded {
			f[passageMeaning] = 0.6 * f[inPassage]
		}
		if n > 0 {
			f[inPrevious] = q.share(func(i int) float64 { return max(0, grades[n-1][i]-grades[n][i]) })
		}
		f[onlyHere] = q.share(func(i int) float64 {
			var holders float64
			for _, other := range grades {
				holders += other[i]
			}
			return grades[n][i] / max(holders, 1)
		})
		q.compare(s, grades[n], whole)
	}
	return all
}

// label reports whether a line only introduces the next.
func label(line string) bool {
	asks := strings.HasSuffix(strings.TrimRight(line, "*"), "?")
	return asks || strings.HasPrefix(line, "#") || strings.HasSuffix(line, ":")
}

// compare sets the features that look at the sentence's own words.
func (q question) compare(s *Sentence, grades, whole []float64) {
	f, terms, asked := &s.features, s.words.Terms(), q.terms.Terms()
	var names, shared float64
	for i, w := range q.terms {
		shared += grades[i]
		if w.Verb && grades[i] >= 0.8 {
			f[verb] = 1
		}
		if w.Capital || w.Numeric() || w.Owner {
			names, f[lostNames] = names+1, f[lostNames]+1-math.Ceil(whole[i])
		}
		j := slices.Index(terms, w.Term)
		if i > 0 && j >= 0 && slices.Contains(terms[max(0, j-2):min(len(terms), j+3)], asked[i-1]) {
			f[pairs] += 1 / float64(len(asked)-1)
		}
	}
	f[lostNames] /= max(names, 1)
	f[matched] = math.Log1p(shared)
	fresh := slices.Clone(s.words)
	for i, w := range fresh {
		if slices.Contains(asked, w.Term) {
			fresh[i].Term, fresh[i].Capital = "", false
		}
	}
	f[length] = math.Log(float64(max(8, len(fresh.Terms()))))
	if wanted, has := q.kindIn(fresh); wanted && has {
		f[rightKind] = 1
	} else if wanted {
		f[wrongKind] = 1
	}
	empty := len(fresh.Terms()) == 0 && q.Asks != english.YesNo
	s.barred = empty || label(s.Quote) || q.otherOne(s.words, whole)
}

func (q question) kindIn(fresh english.Words) (wanted, has bool) {
	switch q.Asks {
	case english.Time, english.Number:
		return true, fresh.Offers(q.Asks)
	case english.Person, english.Place:
		named := slices.ContainsFunc(fresh, func(w english.Word) bool {
			return w.Term != "" && (w.Capital || w.Start == 0 && !english.Known(w.Term))
		})
		return true, named || q.Asks == english.Place && fresh.Offers(q.Asks)
	}
	return false, false
}

// otherOne reports whether a short question is about one thing and the passage about another of its
// kind: the safe code and the gate code, or Maria's invoice and Tom's. In a long question, a word
// that the passage lacks is more often a paraphrase.
func (q question) otherOne(ws english.Words, whole []float64) bool {
	if len(q.terms) > 4 {
		return false
	}
	for i, w := range q.terms {
		if whole[i] > 0 || w.Is("light") {
			continue
		}
		if w.Numeric() || (w.Capital || w.Owner || w.Is("kin")) && (q.Self() || len(q.terms) <= 3) {
			return true
		}
		at := slices.Index(q.Words, w)
		for j, o := range ws {
			sameHead := o.Term != "" && o.Term == q.Words.At(at+1).Term && !w.Verb && !q.Words[at+1].Verb
			qualified := sameHead && ws.At(j-1).Term != "" && (o.Is("slot") || o.Is("private"))
			rival := english.Rivals(w.Term, o.Term) && w.Is("property") == o.Is("property")
			if qualified || rival && !w.Temporal() && q.Asks != english.YesNo {
				return true
			}
		}
	}
	return false
}

func cosine(a, b []float32) float64 { return float64(embed.Cosine(a, b)) }
