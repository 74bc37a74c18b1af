package keyword

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

const longestTerm = 64 // bytes; anything longer is data, such as base64

// stopWords carry a question's grammar and not its subject. They are indexed all the same.
var stopWords = strings.Fields(`a about am an and any are as at be been being but by can could did do does
	for from had has have he her him his how i if in into is it its me much my of on or our she should so some
	such than that the their them then there these they this those to was we were what when where which who
	whom whose why will with would you your`)

// Terms are the stems of the words in text, in order, without case or accents.
func Terms(text string) []string {
	var terms []string
	for word := range words(text) {
		terms = append(terms, stem(word))
	}
	return terms
}

// QueryTerms are the distinct Terms of text, without stop words unless it has no others.
func QueryTerms(text string) []string {
	var terms []string
	for word := range words(text) {
		if !slices.Contains(stopWords, word) {
			terms = append(terms, stem(word))
		}
	}
	if terms == nil {
		terms = Terms(text)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(terms, func(term string) bool {
		again := seen[term]
		seen[term] = true
		return again
	})
}

func stem(word string) string {
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// words are runs of letters and digits, less an ending such as 's. In scripts written without
// spaces, each character is a word.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var word []byte
		clitic, more := false, true
		flush := func() {
			if len(word) > 0 && len(word) <= longestTerm && more && (!clitic || len(word) > 2) {
				more = yield(string(word))
			}
			word = word[:0]
		}
		for _, r := range norm.NFKD.String(apartFromRaised(text)) {
			switch {
			case r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Cf):
			case r >= 0x3000 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
				flush()
				word, clitic = utf8.AppendRune(word, r), false
				flush()
			case unicode.IsLetter(r) || unicode.IsNumber(r):
				word = utf8.AppendRune(word, unicode.ToLower(r))
			default:
				after := len(word) > 0
				flush()
				clitic = after && (r == '\'' || r == '’')
			}
		}
		flush()
	}
}

// apartFromRaised puts a space before raised digits, which normalising would join to the word they mark.
func apartFromRaised(text string) string {
	const raised = "⁰¹²³⁴⁵⁶⁷⁸⁹"
	var apart strings.Builder
	for at := strings.IndexAny(text, raised); at >= 0; at = strings.IndexAny(text, raised) {
		rest := strings.TrimLeft(text[at:], raised)
		apart.WriteString(text[:at] + " " + text[at:len(text)-len(rest)] + " ")
		text = rest
	}
	return apart.String() + text
}
