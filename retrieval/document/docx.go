package document

import (
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"
)

// readDOCX reads the body, then notes, headers and footers. Tracked changes count as accepted,
// and text that is struck out or hidden is left out.
func readDOCX(data []byte, out *builder) error {
	file, err := openOffice(data, "word", out)
	if err != nil {
		return err
	}
	styles, lists := readWordStyles(file), readWordLists(file)
	for _, kind := range []string{"document", "footnotes", "endnotes", "header", "footer"} {
		parts, _ := fs.Glob(file.files, path.Join("word", kind+"*.xml"))
		for _, part := range parts {
			decoder, err := file.decoder(part)
			if err != nil {
				return err
			}
			if err := (&wordText{out: out, styles: styles, lists: lists}).read(decoder); err != nil {
				return err
			}
			out.section, out.open = "", false
		}
	}
	return nil
}

// wordText follows one part of a document. A table inside a table is text in its cell.
type wordText struct {
	out    *builder
	styles wordStyles
	lists  *wordLists

	text      strings.Builder
	inText    bool
	paragraph wordStyle
	run       wordStyle
	numbered  bool // the paragraph has had its list number
	tables    int
	rows      []row
	across    int
	merged    bool
}

func (w *wordText) read(decoder *xml.Decoder) error {
	for depth := 0; depth <= deepest; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return damaged(err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			switch t.Name.Local {
			case "Fallback", "del", "moveFrom", "tabs", "pPrChange", "rPrChange": // a copy, deleted, or layout
				if err := decoder.Skip(); err != nil {
					return damaged(err)
				}
			case "pPr", "rPr":
				if err := w.format(decoder, t); err != nil {
					return damaged(err)
				}
			default:
				depth++
				w.start(t)
			}
		case xml.EndElement:
			depth--
			w.end(t.Name.Local)
		case xml.CharData:
			if w.inText {
				w.write(string(t))
			}
		}
	}
	return errTooDeep
}

// format takes in the properties of a paragraph or of a run of text.
func (w *wordText) format(decoder *xml.Decoder, element xml.StartElement) error {
	var properties wordProperties
	err := decoder.DecodeElement(&properties, &element)
	if element.Name.Local == "pPr" {
		w.paragraph = w.styles.named(properties.ParagraphStyle.text()).with(properties)
	} else {
		w.run = w.run.over(w.styles.named(properties.RunStyle.text())).with(properties)
	}
	return err
}

func (w *wordText) write(text string) {
	if w.run.struck || w.run.hidden {
		return
	}
	if !w.numbered {
		w.text.WriteString(w.lists.next(w.paragraph))
		w.numbered = true
	}
	if w.run.raised {
		text = superscript(text)
	}
	w.text.WriteString(text)
}

func (w *wordText) endParagraph() {
	if !w.numbered {
		w.lists.next(w.paragraph) // an item that is empty or struck out still takes its number
	}
	text := w.text.String()
	switch {
	case w.tables > 0:
		w.text.WriteByte(' ')
	case w.paragraph.heading:
		w.out.heading(text, text)
		w.text.Reset()
	default:
		w.out.paragraph(text)
		w.text.Reset()
	}
	w.paragraph, w.numbered = wordStyle{}, false
}

func (w *wordText) start(element xml.StartElement) {
	value := ""
	for _, a := range element.Attr {
		if a.Name.Local == "val" {
			value = a.Value
		}
	}
	switch element.Name.Local {
	case "t":
		w.inText = true
	case "tab":
		w.text.WriteByte('\t')
	case "br", "cr", "txbxContent":
		w.text.WriteByte('\n')
	case "noBreakHyphen":
		w.text.WriteByte('-')
	case "r":
		w.run = w.paragraph
	case "tbl":
		w.tables++
	}
	if w.tables != 1 {
		return
	}
	switch element.Name.Local {
	case "tr":
		w.rows = append(w.rows, row{})
	case "tblHeader":
		if len(w.rows) > 0 {
			w.rows[len(w.rows)-1].head = switchedOn(value)
		}
	case "gridSpan":
		w.across, _ = strconv.Atoi(value)
	case "gridBefore":
		skipped, _ := strconv.Atoi(value)
		w.pad(skipped)
	case "vMerge":
		w.merged = value != "restart"
	}
}

func (w *wordText) end(name string) {
	switch {
	case name == "t":
		w.inText = false
	case name == "p":
		w.endParagraph()
	case name == "tc" && w.tables == 1 && len(w.rows) > 0:
		w.endCell()
	case name == "tbl":
		w.tables--
		if w.tables == 0 && len(w.rows) > 0 {
			w.out.table(w.rows)
			w.rows = nil
		}
	}
}

func (w *wordText) endCell() {
	r := &w.rows[len(w.rows)-1]
	text := collapse(w.text.String())
	r.written += text + "\t"
	if w.merged && len(w.rows) > 1 {
		if above := w.rows[len(w.rows)-2].cells; len(r.cells) < len(above) {
			text = above[len(r.cells)]
		}
	}
	r.merge(len(r.cells), w.across)
	r.cells = append(r.cells, text)
	w.pad(w.across - 1)
	w.text.Reset()
	w.across, w.merged = 0, false
}

func (w *wordText) pad(columns int) {
	const widest = 63 // Word's own limit
	if len(w.rows) > 0 && columns > 0 {
		r := &w.rows[len(w.rows)-1]
		r.cells = append(r.cells, make([]string, min(columns, widest))...)
	}
}
