package draft

import (
	"slices"
	"strings"

	"github.com/antzucaro/matchr"

	"max/internal/pattern"
	"max/tiers/skills/memory/english"
)

// bounds hold a model's draft to what the person said. Whatever else they allow, a draft never has a
// figure, a date or a name of its own, and never turns round who does what, or whether they do.
type bounds struct {
	said string // all that a draft may draw on
	keep []word // what it has to say
	// mayLose and mayAdd count words that are not exact.
	mayLose, mayAdd int
	// mayAsk allows any words in a question or a request, which states nothing.
	mayAsk bool
	// misspelt takes a word for another that is spelt much like it.
	misspelt bool
}

const anyNumber = 1 << 20

var (
	// A model that opens so is talking to the person, or repeating their request.
	aside   = pattern.Must(`sure|certainly|of course|here is|as an ai|i understand|i am sorry to hear`)
	order   = pattern.Must(`(draft|compose|write|rewrite|reword) (a|an|the|this|it)`)
	promise = pattern.Must(`(i|we) (will|shall|promise)`)
	asking  = pattern.Must(`please|kindly|(can|could|would) you`)
)

// within is the start of a draft, up to the first sentence that strays from what was said.
func (b bounds) within(draft []string) (text string, strayed bool) {
	said, added := meaning(b.said), 0
	for _, sentence := range draft {
		heading := text == "" && strings.HasSuffix(strings.TrimSpace(sentence), ":")
		if blank := strings.Contains(sentence, "[") && !strings.Contains(b.said, "["); blank || heading {
			continue
		}
		fresh, allowed := b.weigh(sentence, said)
		if added += fresh; !allowed || added > b.mayAdd {
			strayed = true
			break
		}
		text += sentence
	}
	return strings.TrimRight(strings.Trim(text, "\"“” \n"), ","), strayed
}

// weigh counts the words of a sentence that were not said, and reports whether it may stand at all.
func (b bounds) weigh(sentence string, said []word) (fresh int, allowed bool) {
	words, theirs := pattern.NewSentence(sentence, nil), pattern.NewSentence(b.said, nil)
	if words.Begins(aside) && !theirs.Has(aside) || words.Begins(order) {
		return 0, false
	}
	if b.mayAdd < anyNumber && (words.Has(promise) && !theirs.Has(promise) || denies(sentence) && !denies(b.said)) {
		return 0, false
	}
	for _, w := range meaning(sentence) {
		sources := b.like(w, said)
		switch {
		case len(sources) == 0 && w.exact():
			return 0, false
		case len(sources) == 0:
			fresh++
		case b.mayAdd < anyNumber && !slices.ContainsFunc(sources, func(s word) bool { return !s.contradicts(w) }):
			return 0, false
		}
	}
	if b.mayAsk && (words.Begins(asking) || strings.HasSuffix(strings.TrimSpace(sentence), "?")) {
		return 0, true
	}
	return fresh, true
}

// lost lists the words to keep that a draft lacks, and reports whether it can do without them.
func (b bounds) lost(draft string) (lost []string, bearable bool) {
	written := meaning(draft)
	for _, w := range b.keep {
		if len(b.like(w, written)) > 0 {
			continue
		}
		if w.exact() || w.negated && !denies(draft) {
			return nil, false
		}
		lost = append(lost, strings.ReplaceAll(w.Low, "_", " "))
	}
	return lost, draft != "" && len(lost) <= b.mayLose
}

// like finds a word, or another for the same thing, among others.
func (b bounds) like(w word, others []word) []word {
	return slices.DeleteFunc(slices.Clone(others), func(other word) bool {
		respelt := b.misspelt && !w.Numeric() && w.Low[0] == other.Low[0] && matchr.Levenshtein(w.Low, other.Low) <= 2
		return !english.Same(w.Term, other.Term) && !respelt
	})
}
