package understanding

import (
	"slices"

	"max/internal/pattern"
	"max/internal/phrase"
)

// Sentence is what the person said, made ready for every later stage.
type Sentence struct {
	// Said has lost its fillers, and has the person's corrections of themselves applied.
	Said string
	// Text has also lost "could you", "please" and the like.
	Text string
}

var (
	opening = pattern.Must(`please|hey|hi|hello|ok|alright|all right|oh|um|uh|er|well|so|now|just|also|and|then|
		actually|kindly|quickly|max|(can|could|would|will) you|(can|could) we|i (want|need|would like) [you] to|
		go ahead and|let us|be sure to|do me a (favor|favour) and|is it possible to|are you able to`)
	closing = pattern.Must(`[for me|for us] [now|right now|too|as well|again] [please] [thanks|thank you] [max]`)
	// Free text keeps every closing word but this one: "note that she is waiting for me".
	closingFree = pattern.Must(`[please]`)
	dangling    = pattern.Must(`to|for|and|or|but|the|a|an|my|your|of|by|at|in|that|called|named|about|from|with|
		add|set|because|if|between|than`)
)

const (
	mostCourtesies = 8
	longestClosing = 8 // words
)

// Normalize is the one place where words are tidied.
func Normalize(text string) Sentence { return newSentence(phrase.Fluent(text)) }

func newSentence(said string) Sentence {
	s := pattern.NewSentence(said, nil)
	if len(s.Words) == 0 {
		return Sentence{said, said}
	}
	from, to := slices.Max(starts(s)), len(s.Words)
	if to-1 > from && s.Words[to-1].Text == "please" {
		return Sentence{said, s.Slice(from, to-1)}
	}
	return Sentence{said, said[s.Words[from].Start:]}
}

// starts lists where the request proper may begin, after each courtesy.
func starts(s *pattern.Sentence) []int {
	found := []int{0}
	for len(found) < mostCourtesies {
		ends := s.Ends(opening, found[len(found)-1])
		if len(ends) == 0 || slices.Max(ends) == len(s.Words) {
			break
		}
		found = append(found, slices.Max(ends))
	}
	return found
}

func endsInTheAir(s *pattern.Sentence) bool {
	return len(s.Words) > 0 && len(s.Ends(dangling, len(s.Words)-1)) > 0
}
