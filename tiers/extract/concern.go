package extract

import (
	"slices"
	"strings"
	"unicode"

	"max/tiers/skills/memory/english"
)

// concernsAFile reports whether a question is about one of the files, though it may have no answer there.
// No language model should then guess at one.
func (r *reading) concernsAFile() bool {
	return r.staysOnTopic() || r.namesAFilesSubject()
}

// staysOnTopic reports whether a question goes on about the file that was last spoken of.
func (r *reading) staysOnTopic() bool {
	topic := r.files[r.Topic]
	if topic == nil {
		return false
	}
	definite := r.After != "" || r.question.Self() ||
		r.question.Words.Any(func(w english.Word) bool { return w.Low == "the" || w.Owner })
	if c := r.likeliest; definite && c != nil && c.chance >= offerFrom && r.onTopic(c.window) {
		return true
	}
	return slices.ContainsFunc(r.question.terms, func(t term) bool {
		return topic.scope.words.Any(func(w english.Word) bool { return codesAlike(t.Word, w) })
	})
}

// codesAlike reports whether two words are codes of one series, as "F28" and "F75" are.
func codesAlike(a, b english.Word) bool {
	letters := func(w english.Word) string { return strings.TrimRightFunc(w.Low, unicode.IsDigit) }
	return letters(a) != "" && letters(a) != a.Low && letters(b) != b.Low && letters(a) == letters(b)
}

// namesAFilesSubject reports whether a short file has most of the question, with a name and more than names.
func (r *reading) namesAFilesSubject() bool {
	const leastThings, leastCoverage = 3, 0.7
	for _, f := range r.files {
		names, things := 0, 0
		for _, t := range r.question.terms {
			if t.thing && f.scope.bears(t) == 1 {
				things++
				if _, named := asName(t.Word, f.scope.words); named && !t.Temporal() {
					names++
				}
			}
		}
		if f.whole && things >= leastThings && names > 0 && names < things &&
			r.question.coverage(f.scope) >= leastCoverage {
			return true
		}
	}
	return false
}
