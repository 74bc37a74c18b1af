package speakable

import (
	"html"
	"regexp"
	"strings"
	"unicode"
)

// plain reduces a stream of Markdown to words with their punctuation. It acts
// only on whole words, so the way the stream was cut cannot change the result.
// A Markdown library needs the whole block first, which would delay speech.
type plain struct {
	words    []string
	partial  strings.Builder // the word still arriving
	closer   string          // what ends the hidden block being skipped
	begun    bool
	newlines int  // since the last word
	ownLine  bool // the line is a heading, list item or table row, and ends in a pause
}

const tagNames = `a|b|i|u|p|br|hr|em|strong|span|div|img|ul|ol|li|h[1-6]|code|pre|sub|sup|` +
	`table|tr|td|th|think|thinking|answer`

var (
	opener     = regexp.MustCompile("```|~~~|<(?:think|thinking|reasoning)>|<!--|<(?:a|span|div|img|p|br)$")
	lineMarker = regexp.MustCompile(`^(?:#{1,6}|>+|[-*+•]|[-*_=]{3,}|\|[-:|]*)$`)
	itemNumber = regexp.MustCompile(`^\**(\d{1,2})[.)]\**$`)
	lineBreak  = regexp.MustCompile(`</?(?:br|p|li|div)/?>`)
	invisible  = regexp.MustCompile(`</?(?:` + tagNames + `)/?>` +
		`|<\|\w+\|>` + // a model's control token
		`|\]\((?:[^()]|\([^()]*\))*\)` + // a link's target
		`|\[\^?\d{1,2}\]` + // a footnote mark
		`|!\[|[\[\]` + "`" + `]|~~|\\[()\[\]]` + // other Markdown and TeX marks
		`|^[:;]-?[()DP]$` + // a smiley
		`|^[-:|]{3,}$`) // a rule
	product  = regexp.MustCompile(`(\d)\*(\d)`)
	emphasis = regexp.MustCompile(`\*+|(^|[^\pL\pN])_+|_+($|[^\pL\pN])`)
)

func (p *plain) write(chunk string) {
	for i := range len(chunk) {
		c := chunk[i]
		if c > ' ' {
			p.partial.WriteByte(c)
			continue
		}
		p.endWord(c == ' ')
		if c == '\n' {
			p.newlines++
			if p.closer == ">" {
				p.closer = ""
			}
		}
	}
}

func (p *plain) close() { p.endWord(false) }

func (p *plain) endWord(spaceFollows bool) {
	raw := p.partial.String()
	p.partial.Reset()
	for raw != "" {
		if p.closer != "" {
			var closed bool
			_, raw, closed = strings.Cut(raw, p.closer)
			if closed {
				p.closer = ""
			}
			continue
		}
		at := opener.FindStringIndex(raw)
		if at == nil {
			p.add(raw, spaceFollows)
			return
		}
		p.add(raw[:at[0]], false)
		switch open := raw[at[0]:at[1]]; {
		case open[0] != '<':
			p.closer = open
		case open == "<!--":
			p.closer = "-->"
		case strings.HasSuffix(open, ">"):
			p.closer = "</" + open[1:]
		default:
			p.closer = ">"
		}
		raw = raw[at[1]:]
	}
}

func (p *plain) add(raw string, spaceFollows bool) {
	if raw == "" {
		return
	}
	if p.newlines > 0 || !p.begun {
		marker := lineMarker.MatchString(raw)
		item := spaceFollows && itemNumber.MatchString(raw)
		switch {
		case p.newlines > 1 || p.ownLine || marker || item:
			p.punctuate(".")
		case startsWith(raw, unicode.IsUpper):
			p.punctuate(",") // a line of verse; a lower-case start is a wrapped sentence
		}
		p.newlines, p.begun, p.ownLine = 0, true, marker && raw[0] != '>' || item
		if marker {
			return
		}
		if item {
			raw = itemNumber.ReplaceAllString(raw, "$1:")
		}
	}
	if raw != "*" {
		raw = invisible.ReplaceAllString(lineBreak.ReplaceAllString(raw, " "), "")
		raw = emphasis.ReplaceAllString(product.ReplaceAllString(raw, "$1×$2"), "$1$2")
	}
	if strings.Contains(raw, ";") {
		raw = html.UnescapeString(raw)
	}
	for w := range strings.FieldsSeq(strings.Map(visible, strings.ReplaceAll(raw, "|", ", "))) {
		if strings.Trim(w, ",.;:!?") == "" {
			p.punctuate(w)
		} else {
			p.words = append(p.words, w)
		}
	}
}

// punctuate ends the last word with the mark, unless it has one.
func (p *plain) punctuate(mark string) {
	if n := len(p.words); n > 0 && finalMark(p.words[n-1]) == 0 {
		p.words[n-1] += mark
	}
}

// finalMark is the punctuation that ends a word, inside any closing quotes, or 0.
func finalMark(word string) byte {
	word = strings.TrimRight(word, `"'”’)`)
	if word != "" && strings.IndexByte(",.;:!?", word[len(word)-1]) >= 0 {
		return word[len(word)-1]
	}
	return 0
}

// visible drops emoji and invisible characters.
func visible(r rune) rune {
	switch {
	case symbols[r] != "" || r == '^':
		return r
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Me):
		return -1
	case unicode.In(r, unicode.So, unicode.Sk, unicode.C):
		return ' '
	}
	return r
}
