package speakable

import (
	"regexp"
	"strings"
)

var (
	joinedWord = regexp.MustCompile(`[\pL\pM]+(?:['’-][\pL\pM]+)*`)
	possessive = regexp.MustCompile(`['’]s$`)
	// The synthesiser would spell out a syllable that has no vowel, as in "sh-vawn".
	vowelless = regexp.MustCompile(`(^|[ -])([b-df-hj-np-tv-xz]{2,})([ -])`)
)

// Respell puts how they sound in place of the words of a spoken text that a person has taught.
// soundOf is empty for any other word.
func Respell(spoken string, soundOf func(word string) string) string {
	return joinedWord.ReplaceAllStringFunc(spoken, func(word string) string { return respell(word, soundOf) })
}

func respell(word string, soundOf func(string) string) string {
	if sound := soundOf(word); sound != "" {
		// Capitals, which people use for stress, would be read as initials.
		return vowelless.ReplaceAllString(strings.ToLower(sound), "${1}${2}uh$3")
	}
	if ending := possessive.FindString(word); ending != "" {
		return respell(strings.TrimSuffix(word, ending), soundOf) + ending
	}
	if first, rest, joined := strings.Cut(word, "-"); joined {
		return respell(first, soundOf) + "-" + respell(rest, soundOf)
	}
	return word
}
