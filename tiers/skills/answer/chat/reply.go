package chat

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	sentenceEnd = regexp.MustCompile(`(\pL{3}|\d\d|[)"%])[.!?]+["')]?\s|[!?]\s|\n`)
	abbreviated = regexp.MustCompile(`(?i)\b(mrs|prof|approx|etc|inc|gen|rev)\.\s$`)
)

// reply passes on a model's text as it streams. It holds back what might claim a deed or
// give a dose until its sentence is whole, and ends a reply that has gone on long enough.
type reply struct {
	say    func(string)
	wary   bool // hold back every sentence
	enough int  // words, after which the next full stop ends it

	said     strings.Builder
	sentence string // the one in progress
	passed   int    // bytes of it that are already said
	ended    bool
	withheld bool
}

// write takes the next piece, and reports whether more is wanted.
func (r *reply) write(piece string) bool {
	r.sentence += piece
	if r.said.Len() == 0 {
		r.sentence = strings.TrimLeftFunc(r.sentence, unicode.IsSpace)
	}
	for end := endOfSentence(r.sentence); end > 0 && !r.ended; end = endOfSentence(r.sentence) {
		rest := r.sentence[end:]
		r.sentence = r.sentence[:end]
		r.settle()
		r.sentence = rest
		r.ended = r.ended || len(strings.Fields(r.said.String())) >= r.enough
	}
	if !r.ended && !r.wary {
		r.pass(safeToSay(r.sentence))
	}
	return !r.ended
}

// endOfSentence is the length of text's first sentence without the space after it, or 0.
func endOfSentence(text string) int {
	for _, at := range sentenceEnd.FindAllStringIndex(text, -1) {
		if whole := text[:at[1]]; strings.TrimSpace(whole) != "" && !abbreviated.MatchString(whole) {
			return at[1] - 1
		}
	}
	return 0
}

// settle says the finished sentence, or the truth in place of what is left of it.
func (r *reply) settle() {
	if instead := substitute(r.sentence, r.wary); instead != "" {
		r.ended, r.withheld = true, true
		r.add(instead)
	} else {
		r.pass(len(r.sentence))
	}
	r.sentence, r.passed = "", 0
}

// pass says the sentence up to a byte.
func (r *reply) pass(end int) {
	if end > r.passed {
		r.emit(r.sentence[r.passed:end])
		r.passed = end
	}
}

// close ends the text. A sentence that the token limit cut is dropped, unless it is begun or is all there is.
func (r *reply) close(truncated bool) {
	if !r.ended && (!truncated || r.passed > 0 || r.said.Len() == 0) {
		r.sentence = r.sentence[:max(r.passed, len(strings.TrimRightFunc(r.sentence, unicode.IsSpace)))]
		r.settle()
	}
	r.ended = true
}

// add appends a sentence of MAX's own.
func (r *reply) add(sentence string) {
	switch last, _ := utf8.DecodeLastRuneInString(r.text()); {
	case unicode.IsLetter(last) || unicode.IsDigit(last): // a bare "Canberra"
		sentence = ". " + sentence
	case r.said.Len() > 0 && !unicode.IsSpace(last):
		sentence = " " + sentence
	}
	r.emit(sentence)
}

func (r *reply) emit(text string) {
	if text != "" {
		r.said.WriteString(text)
		r.say(text)
	}
}

func (r *reply) text() string { return r.said.String() }
