package document

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// Word wraps a document that has a password in the container of its older format.
var compoundFile = []byte{0xD0, 0xCF, 0x11, 0xE0}

var headingStyle = regexp.MustCompile(`(?i)^(?:heading ?\d|title)$`)

// readDOCX reads the body, then notes, headers and footers. Tracked changes count as accepted.
func readDOCX(data []byte, out *builder) error {
	if bytes.HasPrefix(data, compoundFile) {
		return errors.New("it is locked with a password, or is an old .doc file; " +
			"save an unlocked .docx copy and read that")
	}
	file, err := openArchive(data)
	if err != nil {
		return err
	}
	var properties struct {
		Title   string `xml:"title"`
		Created string `xml:"created"`
	}
	_ = file.unmarshal("docProps/core.xml", &properties) // optional
	out.Title = properties.Title
	out.state(properties.Created)
	if !file.has("word") {
		return damaged(errors.New("no Word document inside"))
	}
	headings := headingStyles(file)
	for _, kind := range []string{"document", "footnotes", "endnotes", "header", "footer"} {
		parts, _ := fs.Glob(file.files, path.Join("word", kind+"*.xml"))
		for _, part := range parts {
			decoder, err := file.decoder(part)
			if err != nil {
				return err
			}
			if err := (&wordText{out: out, headings: headings}).read(decoder); err != nil {
				return err
			}
			out.section, out.open = "", false
		}
	}
	return nil
}

type wordValue struct {
	Value string `xml:"val,attr"`
}

// headingStyles goes by a style's name, as its id is in the author's language.
func headingStyles(file *archive) map[string]bool {
	var sheet struct {
		Styles []struct {
			ID   string    `xml:"styleId,attr"`
			Name wordValue `xml:"name"`
		} `xml:"style"`
	}
	_ = file.unmarshal("word/styles.xml", &sheet) // optional
	headings := map[string]bool{}
	for _, style := range sheet.Styles {
		headings[style.ID] = headingStyle.MatchString(style.Name.Value)
	}
	return headings
}

// wordText follows one part of a document. A table inside a table is text in its cell.
type wordText struct {
	out      *builder
	headings map[string]bool

	text      strings.Builder
	inText    bool
	isHeading bool
	tables    int
	rows      []row
	named     bool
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
			case "Fallback", "del", "moveFrom", "tabs", "pPrChange": // a second copy, deleted text, or layout
				if err := decoder.Skip(); err != nil {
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
				w.text.Write(t)
			}
		}
	}
	return errTooDeep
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
	case "pStyle":
		w.isHeading = w.headings[value] || headingStyle.MatchString(value)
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
		w.named = true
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
	case name == "p" && w.tables > 0:
		w.text.WriteByte(' ')
		w.isHeading = false
	case name == "p":
		if text := w.text.String(); w.isHeading {
			w.out.heading(text, text)
		} else {
			w.out.paragraph(text)
		}
		w.text.Reset()
		w.isHeading = false
	case name == "tc" && w.tables == 1 && len(w.rows) > 0:
		w.endCell()
	case name == "tbl":
		w.tables--
		if w.tables == 0 && len(w.rows) > 0 {
			first := w.rows[0]
			w.out.table(w.rows, w.named || filled(first) > 2 && namesColumns(first.cells))
			w.rows, w.named = nil, false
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
