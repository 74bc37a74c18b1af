package understanding

import (
	"strings"
	"unicode"
)

// usage is how often the examples end on a word, and how often they go on after it.
type usage struct{ ends, goesOn float32 }

// unseen stands for a word that no example has. It is most likely a noun, which often ends a request.
var unseen = usage{ends: 1, goesOn: 2}

// GoesOn is the odds that a request has more to come, going by its last word.
func (u *Understanding) GoesOn(text string) float64 {
	var seen usage
	if words := bareWords(text); len(words) > 0 {
		seen = u.lastWords()[words[len(words)-1]]
	}
	return float64((seen.goesOn + unseen.goesOn) / (seen.ends + unseen.ends))
}

func (u *Understanding) countLastWords() map[string]usage {
	counts := map[string]usage{}
	for _, example := range u.examples() {
		words := bareWords(example.Text)
		for i, word := range words {
			seen := counts[word]
			if i == len(words)-1 {
				seen.ends++
			} else {
				seen.goesOn++
			}
			counts[word] = seen
		}
	}
	return counts
}

func bareWords(text string) []string {
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	return strings.FieldsFunc(strings.ToLower(text), between)
}
