package document

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// readOpenDocument reads ODT and ODS. Tracked changes count as accepted, and comments are left out.
func readOpenDocument(data []byte, out *builder) error {
	file, err := openArchive(data)
	if err != nil {
		return err
	}
	if manifest, _ := file.tree("META-INF/manifest.xml"); manifest.first("encryption-data") != nil {
		return errLocked
	}
	content, err := file.tree("content.xml")
	if err != nil {
		return err
	}
	properties, _ := file.tree("meta.xml") // optional
	out.Title = properties.first("title").words()
	out.state(properties.first("creation-date").words())
	shared, _ := file.tree("styles.xml") // optional
	reader := &openText{out: out, styles: map[string]*element{}, counts: map[string]int{}}
	for _, part := range []*element{shared, content} {
		for _, kind := range []string{"style", "list-style"} {
			for style := range part.all(kind) {
				reader.styles[style.attribute("name")] = style
			}
		}
	}
	body := content.first("body")
	if body == nil {
		return damaged(errors.New("no document inside"))
	}
	if book := body.first("spreadsheet"); book != nil {
		return reader.sheets(book)
	}
	if err := reader.blocks(body, openList{}); err != nil {
		return err
	}
	out.section, out.open = "", false
	for note := range body.all("note-body") {
		out.paragraph(reader.inline(note))
	}
	out.paragraph(reader.inline(shared.first("master-styles"))) // headers and footers
	return nil
}

type openText struct {
	out    *builder
	styles map[string]*element
	counts map[string]int // the last number of each list style, for a list that carries on
	marker string         // a list number that waits for its item's first paragraph
	cells  int
}

// openList is where in a list a block stands.
type openList struct {
	style   string
	numbers []string // of the items around it
}

func (o *openText) blocks(parent *element, list openList) (err error) {
	for _, block := range parent.children {
		switch block.name {
		case "h", "p":
			o.paragraph(block)
		case "list":
			err = o.list(block, list)
		case "table":
			var rows []row
			rows, err = o.rows(block)
			o.out.table(rows)
		case "tracked-changes", "annotation":
		default:
			err = o.blocks(block, list)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (o *openText) paragraph(block *element) {
	text := o.inline(block)
	if hasWords(text) {
		text, o.marker = o.marker+text, ""
	}
	if block.name == "h" || block.attribute("style-name") == "Title" {
		o.out.heading(text, text)
	} else {
		o.out.paragraph(text)
	}
}

func (o *openText) list(block *element, outer openList) error {
	name, depth := cmp.Or(block.attribute("style-name"), outer.style), len(outer.numbers)
	var level *element
	for candidate := range o.styles[name].all("list-level-style-number") {
		if wholeNumber(candidate.attribute("level"), 0) == depth+1 {
			level = candidate
		}
	}
	formats := map[string]string{"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
	count := wholeNumber(level.attribute("start-value"), 1) - 1
	if depth == 0 && (block.attribute("continue-numbering") == "true" || block.attribute("continue-list") != "") {
		count = o.counts[name]
	}
	for item := range block.all("list-item") {
		count = wholeNumber(item.attribute("start-value"), count+1)
		numbers := slices.Concat(outer.numbers, []string{listNumber(count, formats[level.attribute("num-format")])})
		if level.attribute("num-format") != "" {
			shown := min(len(numbers), max(1, wholeNumber(level.attribute("display-levels"), 1)))
			o.marker = level.attribute("num-prefix") + strings.Join(numbers[len(numbers)-shown:], ".") +
				level.attribute("num-suffix") + " "
		}
		if err := o.blocks(item, openList{style: name, numbers: numbers}); err != nil {
			return err
		}
		o.marker = ""
	}
	if depth == 0 {
		o.counts[name] = count
	}
	return nil
}

// look gives a property of an element's text, from its style or one that the style is based on.
func (o *openText) look(e *element, property string) string {
	const longestChain = 10
	style := o.styles[e.attribute("style-name")]
	for step := 0; style != nil && step < longestChain; step++ {
		if value := style.first("text-properties").attribute(property); value != "" {
			return value
		}
		style = o.styles[style.attribute("parent-style-name")]
	}
	return ""
}

// inline is the text that an element shows.
func (o *openText) inline(e *element) string {
	if e == nil || cmp.Or(o.look(e, "text-line-through-style"), "none") != "none" || o.look(e, "display") == "none" {
		return ""
	}
	var text strings.Builder
	for _, child := range e.children {
		switch child.name {
		case "":
			text.WriteString(spaces.ReplaceAllString(child.text, " "))
		case "s", "tab":
			text.WriteByte(' ')
		case "line-break":
			text.WriteByte('\n')
		case "p", "h":
			text.WriteString(o.inline(child) + "\n")
		case "note", "annotation", "binary-data":
		default:
			text.WriteString(o.inline(child))
		}
	}
	position, _, _ := strings.Cut(o.look(e, "text-position"), "%")
	if strings.HasPrefix(position, "super") || wholeNumber(position, 0) > 0 {
		return superscript(text.String())
	}
	return text.String()
}
