package router

import (
	"strings"

	"github.com/antzucaro/matchr"

	"max/internal/pattern"
)

// sound is a text with its spelling and a rough pronunciation, both without word breaks,
// which recognisers misplace.
type sound struct{ text, plain, letters, consonants string }

func soundOf(text string) sound {
	s := sound{text: text, plain: pattern.Plain(text)}
	for word := range strings.FieldsSeq(s.plain) {
		code, _ := matchr.DoubleMetaphone(word)
		s.letters, s.consonants = s.letters+word, s.consonants+code
	}
	return s
}

// distance is 0 for the same text, and 1 for texts with nothing in common.
func (s sound) distance(o sound) float64 {
	if a, b := len(s.letters), len(o.letters); a > 2*b+1 || b > 2*a+1 {
		return 1
	}
	return (edits(s.letters, o.letters) + edits(s.consonants, o.consonants)) / 2
}

func edits(a, b string) float64 {
	return float64(matchr.Levenshtein(a, b)) / float64(max(len(a), len(b), 1))
}
