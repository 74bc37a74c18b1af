package phrase

import (
	"slices"
	"strings"
)

// A self-correction has three parts: the slip, an editing term, and the repair.
// In "at six, sorry, seven" they are "six", "sorry" and "seven".

// How far a slip may lie before its editing term, and how much of a repair is compared with it, in words.
const (
	lookBack  = 12
	lookAhead = 10
)

// strength is how surely an editing term announces a correction.
type strength int

const (
	unmarked strength = iota // "no" in "six no seven"
	marked                   // the same between commas
	explicit                 // "I mean", "no wait"
)

var (
	explicitTerms = []string{
		"i mean", "i meant", "make that", "scratch that", "strike that", "or rather", "change that to",
		"i meant to say",
	}
	ambiguousTerms = []string{
		"no", "nope", "sorry", "wait", "actually", "oops", "correction", "rather", "hang on", "hold on",
		"make it", "let's say", "let's make it", "let's make that", "better make it", "better make that",
		"wait a minute", "wait a second", "hang on a second", "my bad", "excuse me",
	}
	// Only these are ever a correction on their own, with no comma to show it.
	unmarkedTerms = setOf("no sorry actually correction")
	// After these, the words are reported or denied, not taken back: "not six, I mean seven".
	reporting = setOf("not never don't didn't isn't can't won't say says said saying")
	messaging = setOf("tell say saying text write reply message")
)

// correction is a possible self-correction.
type correction struct {
	before   speech // ends where the editing term begins
	after    speech // begins with the repair
	strength strength
	modifies bool // "make that", which may go on to describe a thing and not replace it
}

// edit puts after[:length] in the place of before[from:to].
type edit struct{ from, to, length int }

func (s speech) corrected() speech {
	kept := make(speech, 0, len(s))
	for i := 0; i < len(s); {
		c, next := s.editingTerm(i, kept)
		if e, ok := c.align(); ok {
			kept = append(kept[:len(kept)-len(c.before)], c.apply(e)...)
			i = next + e.length
			continue
		}
		next = max(next, i+1)
		kept = append(kept, s[i:next]...)
		i = next
	}
	return kept
}

// editingTerm reads a run of editing terms at i, such as "oh no, wait, make that".
func (s speech) editingTerm(i int, kept speech) (c correction, next int) {
	start := i
	if s[i].key == "oh" {
		start++
	}
	terms, sure := map[string]bool{}, false
	for next = start; ; {
		term := s.longestTerm(next)
		if term == "" {
			break
		}
		terms[term], sure = true, sure || slices.Contains(explicitTerms, term)
		c.modifies = strings.Contains(term, "make")
		next = s.phrase(next, term)
	}
	if next == start {
		return c, i
	}
	if end := s.denial(next, kept); end > next {
		next, sure = end, true
	}
	last := kept.at(len(kept) - 1)
	switch {
	case last.key == "what", last.mark != "" && !last.pauses() && last.mark != ".":
		return correction{}, next
	case sure, len(terms) > 1:
		c.strength = explicit
	case last.pauses() && s[next-1].pauses():
		c.strength = marked
	case !unmarkedTerms[s[start].key] && (last.mark == "" || !c.modifies):
		return correction{}, next
	}
	c.before, c.after = kept.lastSentence(), s[next:].firstSentence()
	if slices.ContainsFunc(s[i:min(next+1, len(s))], spoken.verbatim) {
		return correction{}, next
	}
	return c, next
}

// denial steps over "not seven" when "seven" has just been said.
func (s speech) denial(i int, kept speech) int {
	for n := 1; s.at(i).key == "not" && n <= min(longestNoun, len(kept), len(s)-i-2); n++ {
		if slices.EqualFunc(kept[len(kept)-n:], s[i+1:i+1+n], func(a, b spoken) bool { return a.key == b.key }) {
			return i + 1 + n
		}
	}
	return i
}

func (s speech) longestTerm(i int) (longest string) {
	for _, terms := range [][]string{explicitTerms, ambiguousTerms} {
		for _, term := range terms {
			if len(term) > len(longest) && strings.HasPrefix(term, s.at(i).key) && s.phrase(i, term) > i {
				longest = term
			}
		}
	}
	return longest
}

func (s speech) lastSentence() speech {
	from := max(len(s)-1, 0)
	for from > max(len(s)-lookBack, 0) && !s[from-1].stops() {
		from--
	}
	return s[from:]
}

func (s speech) firstSentence() speech {
	s = s[:min(len(s), lookAhead)]
	if i := slices.IndexFunc(s, spoken.stops); i >= 0 {
		return s[:i+1]
	}
	return s
}

// align finds the slip: the nearest earlier stretch that is of the repair's
// kind, begins or ends with the same word, or is a like noun phrase.
func (c correction) align() (edit, bool) {
	if len(c.before) == 0 || len(c.after) == 0 {
		return edit{}, false
	}
	e, ok := c.alignValue()
	if !ok && c.mayReplaceWords() {
		e, ok = c.alignWords()
	}
	if !ok || c.before[max(e.from-3, 0):e.from].has(reporting) {
		return edit{}, false
	}
	return e, !slices.ContainsFunc(c.before[e.from:], spoken.verbatim)
}

func (c correction) mayReplaceWords() bool {
	_, value := c.repairValue()
	return !value && (c.strength == explicit || c.strength == marked && !c.before.has(messaging))
}

// apply returns the words before the editing term as they were meant.
func (c correction) apply(e edit) speech {
	words := slices.Concat(c.before[:e.from], c.after[:e.length], c.before[e.to:])
	words[e.from].space = c.before[e.from].space
	words[e.from+e.length-1].mark = c.before[e.to-1].mark
	last := &words[len(words)-1]
	last.mark = c.after[e.length-1].mark
	doubled := last.mark == "." && strings.HasSuffix(last.text, ".") // "p.m."
	if doubled || last.mark == "," && prepositions[c.after.at(e.length).key] {
		last.mark = ""
	}
	return words
}

// restart is the edit by which the repair replaces everything from a word on.
func (c correction) restart(from int) edit { return edit{from, len(c.before), 1} }

// place decides what becomes of the words between the slip and the editing term.
// They stay, unless the speaker goes on to say them again.
func (c correction) place(e edit) (edit, bool) {
	between, rest := c.before[e.to:], c.after[e.length:]
	switch {
	case len(between) == 0, c.after.endsClause(e.length):
		return e, true
	case auxiliaries[rest[0].key], pronouns[rest[0].key]:
		return e, false
	case rest.restates(between):
		return c.restart(e.from), len(between) <= len(rest.clause())+1
	}
	return e, rest[0].leadsOn() || len(rest.values()) > 0
}

// restates reports whether s begins like the earlier words: with the same word, kind of value, or a noun.
func (s speech) restates(earlier speech) bool {
	if s[0].key == earlier[0].key {
		return true
	}
	now, then := s.clause().values(), earlier.values()
	if len(now) > 0 && len(then) > 0 {
		return now[0].from <= 1 && now[0].kind == then[0].kind
	}
	return len(s.nounPhrase()) > 0 && len(earlier.nounPhrase()) == len(earlier) && len(now)+len(then) == 0
}
