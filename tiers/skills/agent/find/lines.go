package find

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"max/retrieval"
	"max/retrieval/document"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
)

const (
	longestLine    = 600 // bytes
	longestHeading = 7   // words
	wrappedFrom    = 55  // bytes of a line that may have been wrapped
)

// The levels of the headings that have no marks to give one. Markdown's are 1 to 6.
const (
	capitalsLevel = 1
	styledLevel   = 2
	plainLevel    = 7
	leadInLevel   = 8 // ends in a colon
	partLevel     = 9 // "Ingredients", "For the sauce"
)

// line is a sentence, an item of a list, a heading or a table's row.
type line struct {
	of      *text
	index   int
	text    string // without its marks
	words   english.Words
	source  turn.Source
	written time.Time

	level int     // of a heading; 0 for any other line
	under []*line // the headings above it, the nearest last
	item  bool
	step  bool // it is numbered
	row   bool
	block int // the paragraph that it is in
	// label opens the written line that it is a later sentence of: "Fern: water weekly. Repot in May."
	label string
}

func (l *line) isPeer(other *line) bool {
	return l.level > 0 && l.level == other.level && l.level < plainLevel
}

// lead is the words of the headings above the line.
func (l *line) lead() (words english.Words) {
	for _, heading := range l.under {
		words = append(words, heading.words...)
	}
	return append(words, english.Split(l.label)...)
}

// rowName is the first of a row's cells that has no figure.
func (l *line) rowName() string {
	for cell := range strings.SplitSeq(l.text, ";") {
		if _, value, _ := strings.Cut(cell, ":"); value != "" && !strings.ContainsFunc(value, unicode.IsDigit) {
			return strings.TrimSpace(value)
		}
	}
	return l.text
}

// isHeader reports whether the line is of those above a saved message.
func (l *line) isHeader() bool {
	return strings.HasSuffix(l.source.Path, ".eml") && l.words.At(0).Among("from to subject date sent") && l.block == 1
}

// near is the line so many before or after this one, or nil.
func (l *line) near(offset int) *line {
	if i := l.index + offset; i >= 0 && i < len(l.of.lines) {
		return l.of.lines[i]
	}
	return nil
}

var (
	bullet     = regexp.MustCompile(`^(?:[-*+•◦▪–]\s+(?:\[[ xX]\]\s*)?|\[[ xX]\]\s*|[•☐]\s*)`)
	numbered   = regexp.MustCompile(`^\(?\d{1,2}[.)]\s+`)
	hashes     = regexp.MustCompile(`^#{1,6}\s+`)
	quantity   = regexp.MustCompile(`^[\d½¼¾⅓][\d½¼¾/.,-]* ?\pL`)
	field      = regexp.MustCompile(`^[\pL][\pL '’/()-]{0,30}:\s+\S`)
	record     = regexp.MustCompile(`^(\p{Lu}[\pL ]{0,30}) [-–] (.+ [-–] )`) // "Saw - lent to Jo - back in May"
	columnName = regexp.MustCompile(`(?:^|; )\w+: `)
	emphasis   = strings.NewReplacer("**", "", "__", "", "`", "")
)

func linesOf(t *text, passages []retrieval.Passage) (lines []*line) {
	var open []*line
	block := 0
	for _, p := range passages {
		for paragraph := range strings.SplitSeq(strings.ReplaceAll(p.Text, "\r", ""), "\n\n") {
			block++
			for _, l := range paragraphLines(paragraph, p) {
				ends := func(h *line) bool {
					over := h.level == leadInLevel && h.block < block-1 && !l.item
					return l.level > 0 && h.level >= l.level || over
				}
				open = slices.DeleteFunc(slices.Clone(open), ends)
				l.of, l.index, l.block, l.under, l.written = t, len(lines), block, open, p.Date
				l.words, l.source.Path, l.source.Page = l.split(), p.Path, p.Page
				if lines = append(lines, l); l.level > 0 {
					open = append(slices.Clone(open), l)
				}
			}
		}
	}
	return lines
}

var isoDate = regexp.MustCompile(`\b\d{4}-\d\d-\d\d\b`)

// split gives a line's words. A row also has the month of each of its dates, which people pick it by.
func (l *line) split() english.Words {
	words := english.Split(l.text)
	for _, date := range isoDate.FindAllString(l.text, -1) {
		if at, err := time.Parse(time.DateOnly, date); err == nil && l.row {
			month := english.Split(at.Month().String())[0]
			month.Start, month.End = len(l.text), len(l.text)
			words = append(words, month)
		}
	}
	return words
}

func paragraphLines(paragraph string, p retrieval.Passage) (lines []*line) {
	if p.Labelled != "" {
		spaced := func(name string) string { return strings.ReplaceAll(name, "_", " ") }
		text := columnName.ReplaceAllStringFunc(p.Labelled, spaced)
		return []*line{{text: clip(text), source: turn.Source{Quote: p.Text}, row: true}}
	}
	for i, written := range unwrapped(paragraph) {
		bare := emphasis.Replace(strings.Join(strings.Fields(written), " "))
		bare = record.ReplaceAllString(bare, "$1: $2")
		mark := cmp.Or(bullet.FindString(bare), numbered.FindString(bare), hashes.FindString(bare))
		l := &line{text: clip(bare[len(mark):]), source: turn.Source{Quote: written}}
		l.step = numbered.MatchString(mark)
		l.item = mark != "" && mark[0] != '#' || quantity.MatchString(bare) && !strings.HasSuffix(bare, ".")
		if !l.item {
			l.level = levelOf(l.text, strings.Count(mark, "#"), i == 0 && !hasStyles(p), p.Heading)
		}
		switch sentences := document.Sentences(written); {
		case !strings.ContainsFunc(l.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		case l.item || mark != "" || len(document.Sentences(bare)) < 2:
			lines = append(lines, l)
		default:
			lines = append(lines, sentenceLines(bare, written, sentences)...)
		}
	}
	return lines
}

// hasStyles reports whether a passage's headings are marked as such, so that other short lines are none.
func hasStyles(p retrieval.Passage) bool {
	return p.Heading != "" && slices.Contains([]string{".html", ".htm", ".docx", ".odt"}, filepath.Ext(p.Path))
}

// sentenceLines parts prose. A sentence is quoted by itself only if it stands so in the source.
func sentenceLines(bare, written string, asWritten []string) (lines []*line) {
	for _, sentence := range document.Sentences(bare) {
		l := &line{text: clip(sentence), source: turn.Source{Quote: written}}
		if slices.Contains(asWritten, sentence) {
			l.source.Quote = sentence
		}
		if len(lines) > 0 && field.MatchString(bare) {
			l.label, _, _ = strings.Cut(bare, ":")
		}
		if strings.HasSuffix(sentence, ":") {
			l.level = leadInLevel
		}
		lines = append(lines, l)
	}
	return lines
}

// unwrapped gives a paragraph's lines, with those that only the width of the page parted joined again.
func unwrapped(paragraph string) (lines []string) {
	last := ""
	for written := range strings.SplitSeq(paragraph, "\n") {
		bare := strings.TrimSpace(written)
		begins := bullet.MatchString(bare) || numbered.MatchString(bare) || field.MatchString(bare) ||
			record.MatchString(bare)
		unfinished := len(last) >= wrappedFrom && !strings.ContainsAny(last[len(last)-1:], ".:!?")
		first, _ := utf8.DecodeRuneInString(bare)
		listed := quantity.MatchString(last) || field.MatchString(last) && !unicode.IsLower(first)
		switch {
		case bare == "":
		case unfinished && !begins && !listed && !hashes.MatchString(last):
			lines[len(lines)-1] += "\n" + written
		default:
			lines = append(lines, strings.TrimLeft(written, " \t"))
		}
		last = bare
	}
	return lines
}

const partsOfARecipe = "ingredients method steps directions instructions equipment"

func levelOf(text string, hashes int, opens bool, styled string) int {
	words := english.Split(text)
	short := len(words) > 0 && len(words) <= longestHeading && !field.MatchString(text)
	switch {
	case short && (words[0].Among(partsOfARecipe) || words[0].Low == "for" && words.At(1).Low == "the"):
		return partLevel
	case hashes > 0:
		return hashes
	case text == styled:
		return styledLevel
	case strings.HasSuffix(text, ":"):
		return leadInLevel
	case !short || !opens || strings.ContainsAny(text[len(text)-1:], ".!?,"):
		return 0
	case text == strings.ToUpper(text):
		return capitalsLevel
	}
	return plainLevel
}

func clip(text string) string {
	if len(text) <= longestLine {
		return text
	}
	return strings.ToValidUTF8(text[:longestLine], "") + "…"
}
