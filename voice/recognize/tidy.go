package recognize

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The model learnt from old books.
var oldSpelling = regexp.MustCompile(`(?i)\b(to)-(day|morrow|night)\b`)

var unquoted = strings.NewReplacer(`"`, "", "“", "", "”", "")

// tidy mends the model's habits: old spellings, quotation marks around speech, and saying again what was said once.
func tidy(text string) string {
	words := strings.Fields(oldSpelling.ReplaceAllString(unquoted.Replace(text), "$1$2"))
	bare := make([]string, len(words))
	for i, word := range words {
		bare[i] = strings.ToLower(strings.TrimFunc(word, unicode.IsPunct))
	}
	// Find the earliest point from which the text only repeats one phrase.
	for start := range words {
		for length := 1; start+2*length <= len(words); length++ {
			rest := bare[start:]
			if !slices.Equal(rest[length:], rest[:len(rest)-length]) {
				continue
			}
			// People repeat digits and short words too ("five five", "bye bye"): a copy is the
			// model's when it is a sentence of its own, long, or one of many.
			sentence := start == 0 && strings.ContainsAny(words[length-1], ".?!")
			if sentence || length >= 4 || len(rest) >= 7*length || (length > 1 && len(rest) > 3*length) {
				return strings.TrimRight(strings.Join(words[:start+length], " "), ",")
			}
		}
	}
	return strings.Join(words, " ")
}
