package extract

import (
	"cmp"
	"regexp"
	"slices"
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
	title      string // of its file
	section    string // a line above it that looks like a heading, though it is not marked as one
	above      string // the line that introduces it, if any
	mark       string // its bullet or number
	field      bool   // a row, or "Label: value"
	opens      bool   // it starts a paragraph
	heads      bool   // it looks like a heading
	preamble   bool   // a title, a greeting or a message's header
	replied    bool   // it is quoted from an earlier message
	list       *list  // set if it stands for a whole list
	sense      sense  // with its headings
}

func (l line) quote() string { return l.passage.Text[l.start:l.end] }

var (
	listMark = regexp.MustCompile(`^(?:[-*+•◦▪]|(?:Step )?\d{1,3}[.)]|[a-z]\)) +(?:\[[ xX]\] )?`)
	markup   = regexp.MustCompile("^[>#\\s]+|\\*\\*|__|`")
	link     = regexp.MustCompile(`\[([^\]]+)\]\([^)\s]+\)`)
	// bareHeading is short, and has no figure but its own number and no stop.
	bareHeading = regexp.MustCompile(`^(?:\d{1,2}\.? )?\p{Lu}[^\s\d.!?:;|]*(?: [^\s\d.!?:;|]+){0,6}$`)
	mailHeader  = regexp.MustCompile(`^From: .*\n(?:.*\n)*Subject: `)
	address     = regexp.MustCompile(` ?<[^<>]*>`)
	labelled    = regexp.MustCompile(`^(\pL[^:.!?]{0,40}): (.+)$`)
)

// OneLine is a text with single spaces, and without its markup, bullet or number.
func OneLine(text string) string { return listMark.ReplaceAllString(unmarked(text), "") }

func unmarked(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	return markup.ReplaceAllString(link.ReplaceAllString(text, "$1"), "")
}

// linesOfFile cuts up a file's passages, which are in order. It gives the lines of each.
func linesOfFile(passages []Passage) [][]line {
	const longestTitle = 10 // words
	all := make([][]line, len(passages))
	var title, section string
	for i := range passages {
		p := &passages[i]
		if i+1 < len(passages) && namesColumns(p, &passages[i+1]) {
			continue
		}
		if all[i] = linesOf(p); p.Heading != "" || p.Labelled != "" {
			section = ""
		}
		for j := range all[i] {
			l := &all[i][j]
			if i+j == 0 && !strings.HasSuffix(l.plain, ".") && len(strings.Fields(l.plain)) <= longestTitle {
				title = l.plain
			}
			l.preamble = i+j == 0 && title != "" || strings.HasSuffix(l.plain, ",") || mailHeader.MatchString(p.Text)
			if l.heads && (j == 0 || !all[i][j-1].heads) {
				section = l.plain
			}
			l.title, l.section = cmp.Or(p.Title, title), section
		}
	}
	return all
}

// namesColumns reports whether a passage is only the header of the row after it.
func namesColumns(p, next *Passage) bool {
	absent := func(w english.Word) bool { return !strings.Contains(next.Labelled, p.Text[w.Start:w.End]) }
	return p.Labelled == "" && next.Labelled != "" && !english.Split(p.Text).Any(absent)
}

// linesOf cuts up a passage. Its title and heading are left out, unless they hold a value.
func linesOf(p *Passage) (lines []line) {
	if p.Labelled != "" {
		row := line{passage: p, end: len(p.Text), title: p.Title, plain: p.Labelled, field: true}
		row.worded = wordRow(p.Labelled)
		return []line{row}
	}
	var above string
	var before line
	for _, span := range document.Spans(p.Text) {
		l := newLine(p, span)
		l.opens = before.passage == nil || strings.Count(p.Text[before.end:l.start], "\n") > 1
		heading := l.plain == OneLine(p.Heading) && !strings.ContainsAny(l.plain, ":0123456789")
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
	l := line{passage: p, start: span.Start, end: span.End, title: p.Title}
	l.mark, l.plain = listMark.FindString(unmarked(l.quote())), OneLine(l.quote())
	l.replied = strings.HasPrefix(l.wholeLine(), ">")
	l.worded = l.plain
	if parts := labelled.FindStringSubmatch(l.plain); parts != nil && len(strings.Fields(parts[1])) <= 4 {
		l.worded, l.field = wordField(parts[1], parts[2]), true
	}
	l.worded = english.Sentence(strings.TrimRight(l.worded, ":,"))
	alone := strings.TrimSpace(l.wholeLine()) == l.quote() && !strings.HasSuffix(l.plain, ",")
	numbered := l.mark == "" || l.plain == strings.ToUpper(l.plain) // "2. RENT"
	if l.heads = alone && numbered && bareHeading.MatchString(l.plain); l.heads {
		l.worded = l.plain + ":"
	}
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
	case words.At(0).Term == "", strings.HasSuffix(last.Low, "ed"): // "Agreed: ..." is no name of a thing
		return label + ": " + value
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
const shortWindow, fullWindow, fullParagraph = 30, 100, 200

// window is a few lines that are read together.
type window struct {
	lines     []line
	rank      int // of its passage, among those that were found
	coverage  float64
	source    sense   // of its file's title and name
	likeness  float64 // in meaning, of its best line
	relevance float64
}

// windowsOf cuts a passage's lines between paragraphs. Within a long one, windows share a line.
func windowsOf(lines []line) (windows []*window) {
	size := 0
	for _, l := range lines {
		words := len(strings.Fields(l.plain))
		switch {
		case len(windows) == 0, (l.opens || l.heads) && size >= shortWindow:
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
	return len(w.passage().Text) >= article && w.passage().Labelled == "" && w.words() >= longSentence*len(w.lines)
}

func (w *window) words() (count int) {
	for _, l := range w.lines {
		count += strings.Count(strings.TrimSpace(l.plain), " ") + 1
	}
	return count
}

func (w *window) passage() *Passage { return w.lines[0].passage }

// source is the title of a line's file, and the file's name if that says more.
func (l line) source() string {
	if name := fileName(l.passage.Path); !madeUp.MatchString(name) {
		return joinNew(l.title, name)
	}
	return joinNew(l.title)
}

// headings are what stands over a line within its file. A message's heading repeats its title.
func (l line) headings() string {
	heading := address.ReplaceAllString(strings.TrimSuffix(l.passage.Heading, l.title), "")
	if l.heads {
		return joinNew(heading)
	}
	return joinNew(heading, l.section, l.above)
}

// lead is all that stands over a line.
func (l line) lead() string { return joinNew(l.source(), l.headings()) }

// joinNew makes sentences of the parts that have a word that none before has.
func joinNew(parts ...string) (joined string) {
	for _, part := range parts {
		part = strings.TrimRight(OneLine(part), ": ")
		known := strings.ToLower(joined)
		isNew := func(word string) bool { return len(word) > 1 && !strings.Contains(known, word) }
		if slices.ContainsFunc(strings.Fields(strings.ToLower(part)), isNew) {
			joined += english.Sentence(part) + " "
		}
	}
	return strings.TrimSpace(joined)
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
