package phrase

import (
	"regexp"
	"strings"
	"unicode"
)

// spoken is one word of a transcript. Unlike a token it keeps every byte, so
// that the words can be joined again.
type spoken struct {
	space, text, mark string // the white space before it, the word, and the punctuation after it
	key               string // text in lower case
	quoted            bool
	secret            bool // follows "password" in its line
}

// speech is a transcript being edited. Reading past either end gives the empty word.
type speech []spoken

const (
	pauseMarks = ",—–…"
	stopMarks  = ".?!;:"
)

// A word ends at white space or a long dash. A dash that stands alone is the punctuation of the word before.
var spokenPattern = regexp.MustCompile(`(\s*)([^\s—]+|—)((?:\s*—|\s+[-–]+\s)?)`)

var (
	determiners  = setOf("the a an my your our his her their some this that these those another")
	prepositions = setOf("to for at on in of with from by about until till into onto off after before around")
	conjunctions = setOf("and or but so because if then")
	pronouns     = setOf("i i'm i'll i've i'd me you you're we we're us he he's she she's him it it's they " +
		"they're them that's there there's")
	auxiliaries = setOf("is are was were am be been has have had do does did can could will would should must " +
		"isn't aren't wasn't don't doesn't didn't can't won't")
	questionWords = setOf("what what's when when's where where's who who's how how's why which")
	commands      = setOf("set add put remind wake make create start stop cancel delete remove play call ring phone " +
		"text email send tell show give open close turn switch buy get take read find move change convert need want")
	secretWords = setOf("password passwords passphrase passcode username spelled spelt")
)

// splitSpeech also returns the white space after the last word.
func splitSpeech(text string) (words speech, end string) {
	var quoted, secret bool
	rest := 0
	for _, m := range spokenPattern.FindAllStringSubmatchIndex(text, -1) {
		chunk := text[m[4]:m[5]]
		w := spoken{space: text[m[2]:m[3]], text: strings.TrimRight(chunk, pauseMarks+stopMarks)}
		if isMeridiem(chunk) { // the dots of "p.m." are not punctuation
			w.text = strings.TrimRight(chunk, pauseMarks+"?!;:")
		}
		w.mark = text[m[4]+len(w.text) : m[1]]
		w.key = strings.ReplaceAll(strings.ToLower(w.text), "’", "'")
		secret = secret && !strings.Contains(w.space, "\n")
		opens, closes := quotes(w.text, quoted)
		w.quoted, w.secret = quoted || opens, secret
		quoted = w.quoted && !closes
		secret = secret || secretWords[strings.TrimSuffix(w.key, "'s")]
		words, rest = append(words, w), m[1]
	}
	return words, text[rest:]
}

func isMeridiem(chunk string) bool {
	return len(chunk) >= 4 && (strings.EqualFold(chunk[:4], "a.m.") || strings.EqualFold(chunk[:4], "p.m."))
}

// quotes reports whether a word opens and whether it closes a quotation.
func quotes(word string, inside bool) (opens, closes bool) {
	const marks = "\"'`“”‘’"
	body := strings.TrimLeft(word, marks)
	if body == "" {
		return word != "", word != "" && inside
	}
	return body != word, strings.TrimRight(body, marks) != body
}

func (s speech) String() string {
	var b strings.Builder
	for i, w := range s {
		// A long dash may have been all that parted two words.
		if i > 0 && w.space == "" && !partsWords(s[i-1].mark) && w.text != "" {
			b.WriteByte(' ')
		}
		b.WriteString(w.space)
		b.WriteString(w.text)
		b.WriteString(w.mark)
	}
	return b.String()
}

func partsWords(mark string) bool {
	return strings.HasSuffix(mark, "—") || strings.TrimRightFunc(mark, unicode.IsSpace) != mark
}

func (s speech) at(i int) spoken {
	if i < 0 || i >= len(s) {
		return spoken{}
	}
	return s[i]
}

// phrase steps over the words if they stand at i with no punctuation among them, and else returns i.
func (s speech) phrase(i int, words string) int {
	next := i
	for w := range strings.SplitSeq(words, " ") {
		if s.at(next).key != w || next > i && s[next-1].mark != "" {
			return i
		}
		next++
	}
	return next
}

// endsClause reports whether a clause ends before the word at i.
func (s speech) endsClause(i int) bool {
	return i >= len(s) || s.at(i-1).mark != "" || s[i].key == "please" || s[i].key == "instead"
}

// has reports whether any of the words is in the set.
func (s speech) has(words set) bool {
	for _, w := range s {
		if words[w.key] {
			return true
		}
	}
	return false
}

func (w spoken) verbatim() bool { return w.quoted || w.secret }

func (w spoken) capital() bool { return startsWith(w.text, unicode.IsUpper) }

func (w spoken) pauses() bool {
	return w.mark == "..." || w.mark != "" && strings.Trim(w.mark, pauseMarks+"- ") == ""
}

func (w spoken) stops() bool { return w.mark != "" && !w.pauses() }

func (w spoken) numeric() bool {
	head, _, _ := strings.Cut(w.key, "-")
	_, small := smallWords[head]
	return small || tensWords[head] > 0 || head == "hundred" || scaleWords[head] > 0 || startsWith(head, isDigit)
}

// leadsOn reports whether the word needs another after it.
func (w spoken) leadsOn() bool {
	return determiners[w.key] || prepositions[w.key] || conjunctions[w.key] || auxiliaries[w.key] ||
		questionWords[w.key] || commands[w.key] || isFirstPerson(w.key) || w.key == "me" ||
		pronouns[w.key] && strings.Contains(w.key, "'")
}
