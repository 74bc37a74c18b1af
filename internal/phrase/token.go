// Package phrase finds numbers, durations, times, dates and repeats in English
// text, in words or digits, as people type them and as a speech recogniser
// writes them. It also words such values for a reply, and Fluent takes the
// hesitations and self-corrections out of a transcript.
//
// Every finder is pure, returns its finds in reading order without overlap, and
// gives each one's byte span, so that a caller can cut it out and keep the rest.
package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Span is the bytes [Start, End) of the text given to a finder.
type Span struct{ Start, End int }

// Cut returns text without the spans, with single spaces between what is left.
func Cut(text string, spans ...Span) string {
	b := []byte(text)
	for _, s := range spans {
		for i := max(s.Start, 0); i < min(s.End, len(b)); i++ {
			b[i] = ' '
		}
	}
	return strings.Join(strings.Fields(string(b)), " ")
}

type token struct {
	Span
	text   string // lower case, in its usual spelling
	joined bool   // touches the token before it
	hyphen bool   // joined to the token before it by a hyphen, which is no token itself
	owner  bool   // was written with 's
}

// tokens is a text being parsed. Reading past either end gives the empty word,
// so rules look around freely.
type tokens []token

func startsWith(s string, class func(rune) bool) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return class(r)
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func alphanumeric(s string) bool {
	return startsWith(s, unicode.IsLetter) || startsWith(s, unicode.IsNumber)
}

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

func (ts tokens) word(i int) string { return ts.at(i).text }

func (ts tokens) is(i int, words ...string) bool { return slices.Contains(words, ts.word(i)) }

// skip steps over one of the words, if it stands at i.
func (ts tokens) skip(i int, words ...string) int {
	if ts.is(i, words...) {
		return i + 1
	}
	return i
}

func (ts tokens) skipBack(i int, word string) int {
	if ts.is(i-1, word) {
		return i - 1
	}
	return i
}

// phrase steps over the words if they stand at i in that order, and else returns i.
func (ts tokens) phrase(i int, words string) int {
	next := i
	for w := range strings.FieldsSeq(words) {
		if ts.word(next) != w {
			return i
		}
		next++
	}
	return next
}

// closes reports whether a sentence or clause ends at i.
func (ts tokens) closes(i int) bool {
	return ts.is(i, "", ".", ",", "?", "!", ";", "please", "instead", "thanks")
}

// tight reports whether the symbol stands at i and touches both neighbours.
func (ts tokens) tight(i int, symbol string) bool {
	return ts.is(i, symbol) && ts.at(i).joined && ts.at(i+1).joined
}

func (ts tokens) span(from, to int) Span { return Span{ts[from].Start, ts[to-1].End} }

// A rule reads a value at token i and returns the index after it. Returning i
// itself means that the rule does not apply.
type rule[T any] func(i int) (T, int)

// scan applies the rule from left to right and reports each find.
func scan[T any](ts tokens, read rule[T], found func(T, Span)) {
	for i := 0; i < len(ts); {
		v, next := read(i)
		if next <= i {
			i++
			continue
		}
		found(v, ts.span(i, next))
		i = next
	}
}

// set is a class of words.
type set map[string]bool

func setOf(words string) set {
	s := set{}
	for w := range strings.FieldsSeq(words) {
		s[w] = true
	}
	return s
}

// anyPhrase steps over the longest of the phrases that stands at i, and else returns i.
func (ts tokens) anyPhrase(i int, phrases ...string) int {
	next := i
	for _, words := range phrases {
		next = max(next, ts.phrase(i, words))
	}
	return next
}

// recent reports whether one of the words stands among the n tokens before i.
func (ts tokens) recent(i, n int, words set) bool {
	i = min(i, len(ts))
	return slices.ContainsFunc(ts[max(i-n, 0):i], func(t token) bool { return words[t.text] })
}

// longest applies the rules at i and returns the longest find, or the first of equals.
func longest[T any](i int, rules ...rule[T]) (best T, end int) {
	end = i
	for _, read := range rules {
		if v, next := read(i); next > end {
			best, end = v, next
		}
	}
	return best, end
}
