package understanding

import (
	"cmp"
	"slices"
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

// wording is another way that the sound could be written.
type wording struct {
	text     string
	distance float64 // by sound and spelling; 0 is the same
	doubt    float64
	meaning  Meaning
}

func nearestFirst(found []wording, most int) []wording {
	slices.SortStableFunc(found, func(a, b wording) int { return cmp.Compare(a.distance, b.distance) })
	return found[:min(most, len(found))]
}

// swaps are the sentence with one word, or two neighbours, replaced by something that sounds alike.
func swaps(s *pattern.Sentence, expected []sound, within float64, inQuestion func(words string) bool) []wording {
	var found []wording
	for from := range s.Words {
		for to := from + 1; to <= min(from+2, len(s.Words)); to++ {
			if !inQuestion(s.Slice(from, to)) {
				continue
			}
			heard := soundOf(s.Slice(from, to))
			before, after := s.Text[:s.Words[from].Start], s.Text[s.Words[to-1].End:]
			for _, e := range expected {
				same := strings.Contains(" "+heard.plain+" ", " "+e.plain+" ")
				if distance := heard.distance(e); distance <= within && !same {
					found = append(found, wording{text: before + e.text + after, distance: distance})
				}
			}
		}
	}
	return found
}
