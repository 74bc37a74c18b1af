package chat

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const honestReply = "I can't do that yet."

const (
	deeds = `set|added|created|started|turned|switched|sent|emailed|texted|called|ordered|booked|scheduled|cancell?ed|deleted|removed|` +
		`saved|noted|updated|changed|locked|unlocked|opened|closed|played|paused|stopped|posted|bought|paid|transferred|reserved|dimmed|put|made a`
	doing = `setting|adding|creating|starting|turning|switching|sending|calling|ordering|booking|scheduling|cancell?ing|deleting|removing|` +
		`saving|locking|opening|playing|pausing|posting|dimming`
	intents = `set|add|create|start|turn|switch|send|email|text|call|order|book|schedule|cancel|delete|remove|save|note|update|change|` +
		`lock|open|play|pause|post|buy|pay|transfer|reserve|remind|remember|wake|put|make sure|take care|get (that|it|right)|do (that|it)`
)

var (
	// The model has no tools, so none of these can be true.
	ownClaim = regexp.MustCompile(`(?i)\bI('ve| have)?( just| now| already)? (` + deeds + `)\b|\bI('m| am)( now)? (` + doing + `)\b|` +
		`\bI('ll| will|'m going to| am going to)( now| go ahead and)? (` + intents + `)\b|^\W*(got it|noted):`)
	// After a wish that something be done, these are claims too.
	doneClaim = regexp.MustCompile(`(?i)^\W*((ok|okay|sure|alright|now)\W+)*(done|` + doing + `|` + deeds + `)\b|` +
		`\b(has|have) been\b|\b(is|are) now\b|\b(is|are|timer|alarm|reminder|message) (on|off|` + deeds + `|playing)\b`)
	firstPerson = regexp.MustCompile(`(?i)^\W*(I|ok|okay|sure|alright|certainly|of course|absolutely|no problem|got it|yes)\b`)
	sentenceEnd = regexp.MustCompile(`(\pL{3}|\d\d|[)"%])[.!?]+["')]?\s|[!?]\s|\n`)
	abbreviated = regexp.MustCompile(`(?i)\b(mrs|prof|approx|etc|inc|gen|rev)\.\s$`)
)

// reply passes on a model's text as it streams. It holds back a sentence that might claim an
// action until the sentence is whole, and ends a reply that has gone on long enough.
type reply struct {
	say    func(string)
	wary   bool // hold back every sentence
	enough int  // words, after which the next full stop ends it

	said     strings.Builder
	sentence string // the one in progress
	passed   int    // bytes of it that are already said
	ended    bool
	claimed  bool
}

// write takes the next piece, and reports whether more is wanted.
func (r *reply) write(piece string) bool {
	if r.sentence += piece; r.said.Len() == 0 {
		r.sentence = strings.TrimLeftFunc(r.sentence, unicode.IsSpace)
	}
	for end := endOfSentence(r.sentence); end > 0 && !r.ended; end = endOfSentence(r.sentence) {
		rest := r.sentence[end:]
		r.sentence = r.sentence[:end]
		r.settle()
		r.sentence = rest
		r.ended = r.ended || len(strings.Fields(r.said.String())) >= r.enough
	}
	if !r.ended && !r.wary && len(strings.Fields(r.sentence)) > 2 && !firstPerson.MatchString(r.sentence) {
		r.pass()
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

// settle says the finished sentence, or the truth in place of a claim.
func (r *reply) settle() {
	text := strings.ReplaceAll(r.sentence, "’", "'")
	if r.passed == 0 && (ownClaim.MatchString(text) || (r.wary && doneClaim.MatchString(text))) {
		r.ended, r.claimed = true, true
		r.add(honestReply)
	} else {
		r.pass()
	}
	r.sentence, r.passed = "", 0
}

func (r *reply) pass() {
	r.emit(r.sentence[r.passed:])
	r.passed = len(r.sentence)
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
	case r.said.Len() > 0:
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
