// Package speakable turns written replies into what a person would say, whole
// or clause by clause as they stream.
//
// Text passes three stages: markup.go reduces it to plain words, splitter.go
// groups the words into clauses, and readings.go spells out what is not a word.
package speakable

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text returns s as it is spoken: numbers, money, times, dates, units and
// addresses in words; no markup, code, emoji or thinking. Punctuation that
// shapes prosody stays.
func Text(s string) string {
	var p plain
	p.write(s)
	p.close()
	return say(p.words, 0, len(p.words))
}

// A match is a reading's pattern found in its sentence. A reading may look back
// at most lookBehind words and ahead one, which the splitter always supplies.
type match struct {
	group         []string
	before, after string
}

const lookBehind = 6

// A reading spells out one kind of written form. Returning "" declines the match.
type reading struct {
	pattern *regexp.Regexp
	speak   func(match) string
}

func reads(pattern string, speak func(match) string) reading {
	return reading{regexp.MustCompile(`^(?:` + pattern + `)`), speak}
}

var (
	wordPattern  = regexp.MustCompile(`^[\pL\pM]+(?:['’][\pL\pM]+)*`)
	looseMark    = regexp.MustCompile(` ([,.;:!?)])`)
	repeatedMark = regexp.MustCompile(`,+([,.;:!?])|([.;:!?]),+`)
)

// say speaks words[from:to]; the words around them are context only.
func say(words []string, from, to int) string {
	first := max(from-lookBehind, 0)
	text := strings.Join(words[first:min(to+1, len(words))], " ")
	pos := len(strings.Join(words[first:from], " "))
	end := len(strings.Join(words[first:to], " "))
	var out strings.Builder
	for pos < end {
		spoken, size := next(text, pos)
		out.WriteString(spoken)
		pos += size
	}
	s := strings.ReplaceAll(strings.Join(strings.Fields(out.String()), " "), "( ", "(")
	s = repeatedMark.ReplaceAllString(looseMark.ReplaceAllString(s, "$1"), "$1$2")
	if !strings.ContainsFunc(s, unicode.IsLetter) {
		return ""
	}
	return strings.TrimLeft(s, ",.;:!? ")
}

// next speaks what starts at pos and returns how many bytes that was.
func next(text string, pos int) (string, int) {
	rest := text[pos:]
	if rest[0] == ' ' {
		return " ", 1
	}
	// No written form is longer; the bound keeps a reply without spaces linear.
	window := rest[:min(len(rest), 300)]
	for _, r := range readings {
		if g := r.pattern.FindStringSubmatch(window); g != nil {
			after := rest[len(g[0]):]
			if s := r.speak(match{g, text[max(pos-80, 0):pos], after}); s != "" {
				if !strings.HasPrefix(after, "'s") && !strings.HasPrefix(after, "’s") {
					s += " "
				}
				return " " + s, len(g[0])
			}
		}
	}
	if w := wordPattern.FindString(rest); w != "" {
		return w, len(w)
	}
	r, size := utf8.DecodeRuneInString(rest)
	spaced := endsWith(text[:pos], unicode.IsSpace) && startsWith(rest[size:], unicode.IsSpace)
	switch word, ok := symbols[r]; {
	case ok:
		return " " + word + " ", size
	case r == '-' && endsWith(text[:pos], unicode.IsLetter) && startsWith(rest[1:], unicode.IsLetter):
		return "-", size
	case strings.ContainsRune("-–", r) && spaced, r == '—':
		return ", ", size
	case r == '…':
		return "... ", size
	case strings.ContainsRune(",;:!?", r):
		return string(r) + " ", size
	case strings.ContainsRune(".()'’", r):
		return string(r), size
	}
	return " ", size
}

func startsWith(s string, class func(rune) bool) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return class(r)
}

func endsWith(s string, class func(rune) bool) bool {
	r, _ := utf8.DecodeLastRuneInString(s)
	return class(r)
}

func alphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
