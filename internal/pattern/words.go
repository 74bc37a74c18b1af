package pattern

import (
	"regexp"
	"strings"
)

// Word is one word of a sentence, in lower case, with the bytes it came from.
// The two halves of a contraction share their bytes.
type Word struct {
	Text       string
	Start, End int
}

// A word keeps inner punctuation ("4:30", "p.m", "1/2"). A hyphen before a letter parts words.
var wordPattern = regexp.MustCompile(
	`(?:\B[-.])?[^\s.,!?;:"“”…'‘’–—-]+(?:(?:[.,:'’]|-\d)[^\s.,!?;:"“”…'‘’–—-]*)*|\B-\B`)

var longForms = map[string]string{
	"whats": "what is", "hows": "how is", "wheres": "where is", "whens": "when is",
	"thats": "that is", "theres": "there is", "it's": "it is", "let's": "let us",
	"lets": "let us", "im": "i am", "i'd": "i would", "i'll": "i will",
	"ive": "i have", "youre": "you are", "we're": "we are", "dont": "do not",
	"doesnt": "does not", "didnt": "did not", "cant": "can not", "cannot": "can not",
	"wont": "will not", "isnt": "is not", "wanna": "want to", "gonna": "going to",
	"gimme": "give me", "nevermind": "never mind", "todo": "to do", "todos": "to dos",
	"okay": "ok", "pls": "please", "plz": "please", "u": "you",
	"we've": "we have", "they've": "they have", "you've": "you have",
}

// Words splits a text as patterns see it: without case or punctuation, and with
// contractions written out.
func Words(text string) []Word {
	var words []Word
	for _, m := range wordPattern.FindAllStringIndex(text, -1) {
		start := m[0]
		for _, part := range splitAtCommas(text[m[0]:m[1]]) {
			raw := strings.TrimRight(part, ".,:'’")
			for _, word := range spell(raw) {
				words = append(words, Word{word, start, start + len(raw)})
			}
			start += len(part)
		}
	}
	return words
}

// splitAtCommas parts "milk,eggs" and keeps "1,000".
func splitAtCommas(word string) []string {
	if word[0] >= '0' && word[0] <= '9' {
		return []string{word}
	}
	return strings.SplitAfter(word, ",")
}

func spell(raw string) []string {
	word := strings.ReplaceAll(strings.ToLower(raw), "’", "'")
	for _, form := range []string{word, strings.ReplaceAll(word, "'", "")} {
		if long, ok := longForms[form]; ok {
			return strings.Fields(long)
		}
	}
	return strings.Fields(word)
}

// Texts are the words alone.
func Texts(words []Word) []string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.Text
	}
	return texts
}

// Plain is a text as patterns see it, with single spaces.
func Plain(text string) string { return strings.Join(Texts(Words(text)), " ") }
