package document

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

func set(names string) map[string]bool {
	members := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		members[name] = true
	}
	return members
}

var (
	unseenElements  = set("script style noscript template nav svg iframe object select button rt rp s strike del")
	headingElements = set("h1 h2 h3 h4 h5 h6")
	blockElements   = set(`address article aside blockquote body caption center dd details
		div dl dt fieldset figcaption figure
		footer form header hr li main ol p section summary table td th tr ul`)
	dateFields = set("date dc.date dcterms.date dcterms.created article:published_time datepublished created")

	hiddenStyle = regexp.MustCompile(`(?i)display\s*:\s*none|visibility\s*:\s*hidden|line-through`)
	selfClosed  = regexp.MustCompile(`<(?:title|script|style|textarea|iframe)(?:\s[^<>]*)?/>`)
	spaces      = regexp.MustCompile(`[\s\x{a0}]+`)
)

func readHTML(data []byte, out *builder) error {
	text, err := decode(data)
	if err != nil {
		return err
	}
	root, err := html.Parse(strings.NewReader(text))
	if err != nil || tooDeep(root, 0) { // from memory, the parser fails only on its own limit of depth
		return errTooDeep
	}
	page := htmlText{out: out}
	page.visit(root)
	page.flush()
	return nil
}

// readXHTML drops such as <title/>, which as HTML would swallow the rest of the page.
func readXHTML(data []byte, out *builder) error {
	return readHTML(selfClosed.ReplaceAll(data, nil), out)
}

func tooDeep(n *html.Node, depth int) bool {
	for child := range n.ChildNodes() {
		if depth > deepest || tooDeep(child, depth+1) {
			return true
		}
	}
	return false
}

// htmlText gathers the words that a browser would show. With no builder, blocks become lines.
type htmlText struct {
	out    *builder
	text   strings.Builder
	pre    bool
	marker string // a list number that waits for its item's first words
}

func (h *htmlText) flush() {
	if h.out == nil {
		h.text.WriteByte('\n')
		return
	}
	lines := strings.Split(h.text.String(), "\n")
	for i, line := range lines {
		lines[i] = collapse(line)
	}
	h.out.paragraphs(strings.Join(lines, "\n"))
	h.text.Reset()
}

func (h *htmlText) children(n *html.Node) {
	for child := range n.ChildNodes() {
		h.visit(child)
	}
}

func (h *htmlText) visit(n *html.Node) {
	switch name := n.Data; {
	case n.Type == html.TextNode && h.pre:
		h.text.WriteString(n.Data)
	case n.Type == html.TextNode:
		if hasWords(n.Data) {
			h.text.WriteString(h.marker)
			h.marker = ""
		}
		h.text.WriteString(spaces.ReplaceAllString(n.Data, " "))
	case n.Type != html.ElementNode:
		h.children(n)
	case unseen(n):
	case name == "br":
		h.text.WriteByte('\n')
	case name == "sup":
		h.text.WriteString(superscript(wordsOf(n)))
	case name == "ol":
		h.list(n)
	case h.out != nil && h.structure(n):
	case blockElements[name] || headingElements[name] || name == "pre":
		h.flush()
		outside := h.pre
		h.pre = outside || name == "pre"
		h.children(n)
		h.pre = outside
		h.flush()
	default:
		h.children(n)
	}
}

// list numbers its items as a browser would.
func (h *htmlText) list(ol *html.Node) {
	formats := map[string]string{"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
	number := wholeNumber(attribute(ol, "start"), 1)
	for item := range ol.ChildNodes() {
		if item.Type == html.ElementNode && item.Data == "li" {
			number = wholeNumber(attribute(item, "value"), number)
			h.marker = listNumber(number, formats[attribute(ol, "type")]) + ". "
			number++
		}
		h.visit(item)
		h.marker = ""
	}
}

// structure handles the elements that say more than their words do.
func (h *htmlText) structure(n *html.Node) bool {
	switch {
	case n.Data == "title":
		h.out.Title = cmp.Or(h.out.Title, wordsOf(n))
	case n.Data == "meta":
		field := cmp.Or(attribute(n, "name"), attribute(n, "property"), attribute(n, "itemprop"))
		if dateFields[strings.ToLower(field)] {
			h.out.state(attribute(n, "content"))
		}
	case headingElements[n.Data]:
		h.flush()
		h.out.heading(wordsOf(n), wordsOf(n))
	case n.Data == "table" && holdsData(n):
		h.flush()
		h.table(n)
	default:
		return false
	}
	return true
}

// holdsData is false for a table that only lays out a page.
func holdsData(table *html.Node) bool {
	for n := range table.Descendants() {
		if n.Type == html.ElementNode && (n.Data == "table" || headingElements[n.Data]) {
			return false
		}
	}
	return true
}

func (h *htmlText) table(table *html.Node) {
	var rows []row
	var above []spanned
	title := ""
	for n := range table.Descendants() {
		if n.Type != html.ElementNode || unseen(n) {
			continue
		}
		if n.Data == "caption" {
			title = wordsOf(n)
			h.out.paragraph(title)
		}
		if n.Data != "tr" {
			continue
		}
		r, allHeads := htmlRow(n, &above)
		r.head = allHeads || n.Parent.Data == "thead"
		rows = append(rows, r)
	}
	known := len(h.out.Tables)
	h.out.table(rows)
	if title != "" && len(h.out.Tables) > known {
		h.out.Tables[known].Title = title
	}
}

// spanned is a cell that reaches down into later rows.
type spanned struct {
	text string
	rows int
}

// htmlRow lays cells out by column, so that merged cells do not shift their neighbours' labels.
func htmlRow(tr *html.Node, above *[]spanned) (r row, allHeads bool) {
	const widest = 256
	allHeads = true
	inherit := func() {
		for i := len(r.cells); i < len(*above) && (*above)[i].rows > 0; i++ {
			(*above)[i].rows--
			r.cells = append(r.cells, (*above)[i].text)
		}
	}
	var written []string
	for cell := range tr.ChildNodes() {
		if cell.Type != html.ElementNode || unseen(cell) {
			continue
		}
		inherit()
		text := wordsOf(cell)
		written, allHeads = append(written, text), allHeads && (cell.Data == "th" || text == "")
		across, _ := strconv.Atoi(attribute(cell, "colspan"))
		down, _ := strconv.Atoi(attribute(cell, "rowspan"))
		r.merge(len(r.cells), across)
		for range max(1, min(across, widest-len(r.cells))) {
			if len(*above) == len(r.cells) {
				*above = append(*above, spanned{})
			}
			(*above)[len(r.cells)] = spanned{text: text, rows: down - 1}
			r.cells, text = append(r.cells, text), ""
		}
	}
	inherit()
	r.written = strings.Join(written, "\t")
	return r, allHeads
}

func wordsOf(n *html.Node) string {
	var inner htmlText
	inner.children(n)
	return collapse(inner.text.String())
}

func unseen(n *html.Node) bool {
	return unseenElements[n.Data] || hiddenStyle.MatchString(attribute(n, "style")) ||
		slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "hidden" && a.Val != "until-found" })
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
