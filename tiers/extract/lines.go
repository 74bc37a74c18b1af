package extract

import (
	"regexp"
	"strings"

	"max/retrieval/document"
	"max/tiers/skills/memory/english"
)

// line is a sentence, a line of a list or a form, or a table's row.
type line struct {
	passage    *Passage
	start, end int    // in the passage's text
	plain      string // without markup
	worded     string // as a sentence, for the reading model
	above      string // the line that introduces it, if any
	mark       string // its bullet or number
	field      bool   // a row, or "Label: value"
	opens      bool   // it starts a paragraph
	replied    bool   // it is quoted from an earlier message
}

func (l line) quote() string { return l.passage.Text[l.start:l.end] }

var (
	listMark = regexp.MustCompile(`^(?:[-*+•◦▪]|(?:Step )?\d{1,3}[.)]|[a-z]\)) +(?:\[[ xX]\] )?`)
	markup   = regexp.MustCompile("^[>#\\s]+|\\*\\*|__|`")
	link     = regexp.MustCompile(`\[([^\]]+)\]\([^)\s]+\)`)
	labelled = regexp.MustCompile(`^(\pL[^:.!?]{0,40}): (.+)$`)
)

// OneLine is a text with single spaces, and without its markup, bullet or number.
func OneLine(text string) string { return listMark.ReplaceAllString(unmarked(text), "") }

func unmarked(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	return markup.ReplaceAllString(link.ReplaceAllString(text, "$1"), "")
}

// linesOf cuts up a passage. Its title and heading are left out, unless they hold a value.
func linesOf(p *Passage) (lines []line) {
	if p.Labelled != "" {
		return []line{{passage: p, end: len(p.Text), plain: p.Labelled, worded: wordRow(p.Labelled), field: true}}
	}
	var above string
	var before line
	for _, span := range document.Spans(p.Text) {
		l := newLine(p, span)
		l.opens = before.passage == nil || strings.Count(p.Text[before.end:l.start], "\n") > 1
		heading := l.plain == p.Heading && !strings.ContainsAny(l.plain, ":0123456789")
		title := l.plain == p.Title && !l.field && !strings.HasSuffix(l.plain, ".") && span.End < len(p.Text)
		filledInBelow := strings.HasSuffix(l.plain, ":") && strings.Contains(p.Text, l.plain+" ") // a form's label
		if heading || title || filledInBelow || strings.HasSuffix(l.plain, " wrote:") ||
			len(english.Split(l.plain)) == 0 {
			continue
		}
		switch introduced := before.passage != nil && before.mark == ""; {
		case introduced && (strings.HasSuffix(before.plain, ":") || l.indent() > before.indent()):
			above = before.plain
		case l.indent() < before.indent(), l.opens && l.mark == "":
			above = ""
		}
		l.above = above
		lines, before = append(lines, l), l
	}
	return lines
}

func newLine(p *Passage, span document.Span) line {
	l := line{passage: p, start: span.Start, end: span.End}
	l.mark, l.plain = listMark.FindString(unmarked(l.quote())), OneLine(l.quote())
	l.replied = strings.HasPrefix(l.wholeLine(), ">")
	l.worded = l.plain
	if parts := labelled.FindStringSubmatch(l.plain); parts != nil && len(strings.Fields(parts[1])) <= 4 {
		l.worded, l.field = wordField(parts[1], parts[2]), true
	}
	l.worded = english.Sentence(strings.TrimSuffix(l.worded, ":"))
	return l
}

// wholeLine is the file's line, up to the end of this part of it.
func (l line) wholeLine() string {
	return l.passage.Text[strings.LastIndexByte(l.passage.Text[:l.start], '\n')+1 : l.end]
}

func (l line) indent() int {
	if l.passage == nil {
		return 0
	}
	return len(l.wholeLine()) - len(strings.TrimLeft(l.wholeLine(), " \t"))
}

// wordField makes a sentence of a label and its value, as the reading model knows only prose.
func wordField(label, value string) string {
	words := english.Split(label)
	switch last := words.At(len(words) - 1); {
	case last.Preposition(), words.At(0).Among("i we you"):
		return label + " " + value
	case words.At(0).Is("weekday"):
		return "On " + label + " it is " + value
	}
	return "the " + label + " is " + value
}

func wordRow(row string) string {
	cells := strings.Split(row, "; ")
	for i, cell := range cells {
		if label, value, named := strings.Cut(cell, ": "); named {
			cells[i] = wordField(label, value)
		}
	}
	return english.Sentence(strings.Join(cells, ", "))
}

// Sizes of a window, in words. Reading takes time in proportion.
const shortWindow, fullWindow = 15, 80

// window is a few lines that are read together.
type window struct {
	lines     []line
	rank      int // of its passage
	coverage  float64
	relevance float64
}

// windowsOf cuts a passage between paragraphs. Within a long one, windows share a line.
func windowsOf(p *Passage) (windows []*window) {
	size := 0
	for _, l := range linesOf(p) {
		words := len(strings.Fields(l.plain))
		switch {
		case len(windows) == 0, l.opens && size >= shortWindow:
			windows, size = append(windows, &window{}), 0
		case size+words > fullWindow && size >= shortWindow:
			before := windows[len(windows)-1].lines
			shared := before[len(before)-1]
			windows, size = append(windows, &window{lines: []line{shared}}), len(strings.Fields(shared.plain))/2
		}
		last := windows[len(windows)-1]
		last.lines, size = append(last.lines, l), size+words
	}
	return windows
}

// isProse reports whether the window has the long sentences of an article.
func (w *window) isProse() bool {
	const longSentence, article = 15, 350 // words, and bytes of a paragraph
	long := len(strings.Fields(w.plain())) >= longSentence*len(w.lines)
	return long && len(w.passage().Text) >= article && w.passage().Labelled == ""
}

func (w *window) passage() *Passage { return w.lines[0].passage }

// lead is what stands over a line: its file's name, the title, the heading and its introduction.
func (l line) lead() string {
	var lead string
	for _, part := range []string{l.passage.Title, fileName(l.passage.Path), l.passage.Heading, l.above} {
		if part = OneLine(part); !strings.Contains(strings.ToLower(lead), strings.ToLower(part)) {
			lead += english.Sentence(strings.TrimSuffix(part, ":")) + " "
		}
	}
	return strings.TrimSpace(lead)
}

func (w *window) lead() string { return w.lines[0].lead() }

// plain is the window as the file has it, and worded is the same in sentences.
func (w *window) plain() string {
	return w.join(func(l line) string { return english.Sentence(l.plain) })
}

func (w *window) worded() string { return w.join(func(l line) string { return l.worded }) }

func (w *window) join(text func(line) string) string {
	parts := make([]string, len(w.lines))
	for i, l := range w.lines {
		parts[i] = text(l)
	}
	return strings.Join(parts, " ")
}

// lineAt finds the line that holds an offset of the worded window, and the offset within it.
func (w *window) lineAt(offset int) (index, within int) {
	for index < len(w.lines)-1 && offset > len(w.lines[index].worded) {
		offset -= len(w.lines[index].worded) + len(" ")
		index++
	}
	return index, offset
}
