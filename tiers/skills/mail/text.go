package mail

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"max/retrieval/keyword"
)

// wordSet is the stems of a message's words as sorted four-byte hashes. It is made once, when the
// message is copied, so that a search needs no index and reads no text.
type wordSet []byte

const (
	mostWords = 500 // different ones, from the start of a message
	hashSize  = 4
)

func hashOf(term string) uint32 { return crc32.ChecksumIEEE([]byte(term)) }

func wordsOf(text string) (set wordSet) {
	terms := keyword.QueryTerms(link.ReplaceAllString(text, ""))
	for _, hash := range slices.Sorted(slices.Values(hashes(terms[:min(len(terms), mostWords)]))) {
		set = binary.BigEndian.AppendUint32(set, hash)
	}
	return set
}

func hashes(terms []string) (all []uint32) {
	for _, term := range terms {
		all = append(all, hashOf(term))
	}
	return all
}

func (s wordSet) has(hash uint32) bool {
	_, found := sort.Find(len(s)/hashSize, func(i int) int {
		return cmp.Compare(hash, binary.BigEndian.Uint32(s[i*hashSize:]))
	})
	return found
}

func (s wordSet) hasAll(hashes []uint32) bool {
	return !slices.ContainsFunc(hashes, func(hash uint32) bool { return !s.has(hash) })
}

// printable drops what could steer a terminal or hide words, and keeps the lines.
func printable(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, strings.ToValidUTF8(text, "")))
}

var (
	link = regexp.MustCompile(`<?https?://[^\s>]*[^\s>.,;:!?)]>?`)
	// quoting is how mail programs introduce the message that is answered.
	quoting = regexp.MustCompile(`(?m)^(On .{5,200}\n?.{0,100}wrote:|-+ ?Original Message ?-+)\s*$`)
	// phoneLine is a number with a word or a plus sign that marks it as a telephone's.
	phoneLine = regexp.MustCompile(`(?i)(?:\b(?:tel|phone|telephone|mobile|mob|cell|call|ring|my number)\b` +
		`[a-z .:]{0,16}|\b[mtp]: ?)(\+?\(?\d[\d ().-]{5,18}\d)|(\+\d[\d ().-]{7,18}\d)`)
)

// ownWords is a text without the earlier messages that it quotes, unless it is nothing else.
func ownWords(text string) string {
	var own strings.Builder
	rest := text
	if at := quoting.FindStringIndex(text); at != nil {
		rest = text[:at[0]]
		if after := text[at[1]:]; strings.HasPrefix(strings.TrimSpace(after), ">") {
			rest += after // answers may stand between the quoted lines
		}
	}
	for line := range strings.Lines(rest) {
		if strings.HasPrefix(line, ">") {
			line = "\n"
		}
		own.WriteString(line)
	}
	return cmp.Or(strings.TrimSpace(own.String()), text)
}

// paragraphs stand word for word in the message.
func paragraphs(text string) (all []string) {
	for paragraph := range strings.SplitSeq(ownWords(text), "\n\n") {
		if paragraph = strings.TrimSpace(paragraph); paragraph != "" {
			all = append(all, paragraph)
		}
	}
	return all
}

// aloud gives a stretch of a message that is short enough to listen to, from its nth word on.
// next is where the rest begins, or 0.
func aloud(text string, from int) (stretch string, next int) {
	const least, most = 50, 80 // words
	words := strings.Fields(link.ReplaceAllString(ownWords(text), "(a link)"))
	from = min(max(from, 0), len(words))
	if len(words)-from <= most {
		return strings.Join(words[from:], " "), 0
	}
	next = from + least
	for next < from+most && !endsSentence(words[next-1]) {
		next++
	}
	return strings.Join(words[from:next], " "), next
}

func endsSentence(text string) bool { return strings.TrimRight(text, ".!?…") != text }

// quoted puts words in quotation marks, at the end of a sentence.
func quoted(text string) string {
	if endsSentence(text) {
		return "“" + text + "”"
	}
	return "“" + text + "”."
}
