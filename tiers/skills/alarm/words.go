package alarm

import (
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
)

func has(text string, p pattern.Pattern) bool { return pattern.NewSentence(text, nil).Has(p) }

func is(text string, p pattern.Pattern) bool { return pattern.NewSentence(text, nil).Is(p) }

// isOnly is like is, but allows glue around the pattern.
func isOnly(text string, p pattern.Pattern) bool {
	span, ok := find(text, p)
	return ok && unexplained(phrase.Cut(text, span)) == ""
}

// find gives the first place where a pattern fits, as long as it can be.
func find(text string, p pattern.Pattern) (phrase.Span, bool) {
	s := pattern.NewSentence(text, nil)
	for i, w := range s.Words {
		if ends := s.Ends(p, i); len(ends) > 0 {
			return phrase.Span{Start: w.Start, End: s.Words[slices.Max(ends)-1].End}, true
		}
	}
	return phrase.Span{}, false
}

const punctuation = " \t\n,.:;?!-–—"

// trimStart removes punctuation and whatever fits the pattern from the start of a text.
func trimStart(text string, p pattern.Pattern) string {
	s, at := pattern.NewSentence(text, nil), 0
	for ends := s.Ends(p, 0); len(ends) > 0 && slices.Max(ends) > at; ends = s.Ends(p, at) {
		at = slices.Max(ends)
	}
	if at > 0 {
		text = text[s.Words[at-1].End:]
	}
	return strings.TrimLeft(text, punctuation)
}

// trimEnd is trimStart for the end of a text.
func trimEnd(text string, p pattern.Pattern) string {
	const longest = 5 // words that the pattern takes
	s := pattern.NewSentence(text, nil)
	end := len(s.Words)
	for i := end - 1; i >= 0 && end-i <= longest; i-- {
		if slices.Contains(s.Ends(p, i), end) {
			end, text = i, text[:s.Words[i].Start]
		}
	}
	return strings.TrimRight(text, punctuation)
}

func wordsOf(text string, spans []phrase.Span) string {
	var parts []string
	for _, s := range spans {
		parts = append(parts, text[s.Start:s.End])
	}
	return strings.Join(parts, " ")
}

func overlap(a, b phrase.Span) bool { return a.Start < b.End && b.Start < a.End }

func touchesAny(span phrase.Span, others []phrase.Span) bool {
	return slices.ContainsFunc(others, func(other phrase.Span) bool { return overlap(span, other) })
}

// union puts spans in order, and joins those that overlap.
func union(spans []phrase.Span) (joined []phrase.Span) {
	byStart := func(a, b phrase.Span) int { return a.Start - b.Start }
	for _, s := range slices.SortedFunc(slices.Values(spans), byStart) {
		if last := len(joined) - 1; last >= 0 && s.Start <= joined[last].End {
			joined[last].End = max(joined[last].End, s.End)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

var possessive = regexp.MustCompile(`(?i)(day|tomorrow|night|morning|evening|week)['’]s\b|(today|tomorrow)s\b`)

func withoutPossessives(text string) string { return possessive.ReplaceAllString(text, "$1$2") }
