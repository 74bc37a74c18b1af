package understanding

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"
)

// usage is how often the examples end on some words, and how often they go on after them.
type usage struct{ ends, goesOn float32 }

// unseen stands for a word that no example has. It is most likely a noun, which often ends a request.
var unseen = usage{ends: 1, goesOn: 2}

const longestEnding = 3 // words

// GoesOn is the odds that a request has more to come, going by its last words. What is known of a
// shorter ending counts as a few sightings of the longer one.
func (u *Understanding) GoesOn(text string) float64 {
	known := unseen
	for _, ending := range endings(bareWords(text)) {
		seen, weight := u.lastWords()[ending], (unseen.ends+unseen.goesOn)/(known.ends+known.goesOn)
		known = usage{ends: seen.ends + weight*known.ends, goesOn: seen.goesOn + weight*known.goesOn}
	}
	return float64(known.goesOn / known.ends)
}

// endings are hashes of the last word, the last two, and so on.
func endings(words []string) (hashes []uint32) {
	hash := fnv.New32a()
	for _, word := range slices.Backward(words[max(0, len(words)-longestEnding):]) {
		_, _ = hash.Write([]byte(word + " "))
		hashes = append(hashes, hash.Sum32())
	}
	return hashes
}

func (u *Understanding) countLastWords() map[uint32]usage {
	counts := map[uint32]usage{}
	for _, example := range u.examples() {
		words := bareWords(example.Text)
		for i := range words {
			for _, ending := range endings(words[:i+1]) {
				seen := counts[ending]
				if i == len(words)-1 {
					seen.ends++
				} else {
					seen.goesOn++
				}
				counts[ending] = seen
			}
		}
	}
	return counts
}

func bareWords(text string) []string {
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	return strings.FieldsFunc(strings.ToLower(text), between)
}
