package document

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"
	"unicode"
)

// Sizes in bytes.
const (
	shortPassage   = 200  // below this, the next paragraph is added
	usualPassage   = 1000 // what short paragraphs grow to, and long ones are cut to
	longestPassage = 2400 // a paragraph up to this stays whole
	longestHeading = 300
)

// builder gathers a document's blocks, in reading order, into passages.
type builder struct {
	Document
	page    int
	section string
	open    bool // the last passage may take more
	ocr     bool // what is added now was recognised in a picture
	size    int
	cells   int       // in Tables
	depth   int       // how many messages it is attached within
	stated  time.Time // from the file's properties
}

func (b *builder) add(p Passage) {
	p.Page, p.Heading, p.OCR = b.page, b.section, b.ocr
	b.size += len(p.Text) + len(p.Labelled)
	if b.size <= mostText {
		b.Passages = append(b.Passages, p)
	}
}

// heading starts a section. written is the heading as the file has it, with any markup.
func (b *builder) heading(name, written string) {
	name = collapse(name)
	if name != "" && len(name) <= longestHeading {
		if len(b.Passages) == 0 {
			b.Title = cmp.Or(b.Title, name)
		}
		b.section, b.open = name, false
	}
	b.paragraph(written)
}

func (b *builder) paragraph(text string) {
	text = strings.TrimSpace(text)
	if !hasWords(text) {
		b.open = b.open && text == "" // joining across a rule would misquote the file
		return
	}
	pieces := []string{text}
	if len(text) > longestPassage {
		pieces = Split(text, usualPassage)
	}
	for _, piece := range pieces {
		if b.open {
			last := &b.Passages[len(b.Passages)-1]
			short := len(last.Text) < longestHeading && (len(last.Text) < shortPassage || len(b.Passages) == 1)
			if last.Page == b.page && last.OCR == b.ocr && short {
				last.Text += "\n\n" + piece
				continue
			}
		}
		b.add(Passage{Text: piece})
		b.open = true
	}
}

var blankLine = regexp.MustCompile(`\n[ \t\x{a0}]*\n|\f`)

func (b *builder) paragraphs(text string) {
	for _, paragraph := range blankLine.Split(text, -1) {
		b.paragraph(paragraph)
	}
}

// line adds a passage that stands by itself, such as an event.
func (b *builder) line(text string) {
	b.open = false
	b.paragraph(text)
	b.open = false
}

// note says what was left out.
func (b *builder) note(format string, args ...any) {
	const longestNote = 500
	if text := fmt.Sprintf(format, args...); len(b.Note) < longestNote && !strings.Contains(b.Note, text) {
		b.Note = strings.TrimPrefix(b.Note+". "+text, ". ")
	}
}

// placeholder is a title that a program made up.
var placeholder = regexp.MustCompile(`(?i)^\W*(?:anonymous|untitled|unknown|document|microsoft word - .*)\W*\d*$`)

func (b *builder) finish(name string) (*Document, error) {
	switch {
	case b.size > mostText:
		return nil, errTooLong
	case len(b.Passages) == 0 && b.AwaitsOCR:
		return nil, ErrNoOCR
	case len(b.Passages) == 0:
		return nil, ErrEmpty
	}
	b.Title = collapse(b.Title)
	if len(b.Title) > longestHeading || placeholder.MatchString(b.Title) {
		b.Title = ""
	}
	b.Date = cmp.Or(dateAtTop(b.Passages[0].Text), DateIn(filepath.Base(name)), b.stated)
	return &b.Document, nil
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

func collapse(text string) string { return strings.Join(strings.Fields(text), " ") }
