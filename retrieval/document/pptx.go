package document

import (
	"fmt"
	"slices"
	"strings"
)

// readPPTX makes a page of each slide, with its title first and the speaker's notes last.
func readPPTX(data []byte, out *builder) error {
	file, err := openOffice(data, "ppt", out)
	if err != nil {
		return err
	}
	const main = "ppt/presentation.xml"
	presentation, err := file.tree(main)
	if err != nil {
		return err
	}
	if strings.EqualFold(out.Title, "PowerPoint Presentation") {
		out.Title = ""
	}
	parts := file.links(main)
	for entry := range presentation.first("sldIdLst").all("sldId") {
		if out.page++; out.page > mostPages {
			return fmt.Errorf("it has more than %d slides; split it into smaller files", mostPages)
		}
		out.section = ""
		slide := parts[entry.attribute("id")]
		names := []string{slide}
		for _, linked := range file.links(slide) {
			if strings.Contains(linked, "notesSlides/") {
				names = append(names, linked)
			}
		}
		for _, name := range names {
			part, err := file.tree(name)
			if err != nil {
				return err
			}
			readSlide(part, out)
		}
	}
	return nil
}

func readSlide(slide *element, out *builder) {
	role := func(shape *element) string { return shape.first("ph").attribute("type") }
	titles := []string{"title", "ctrTitle"}
	for shape := range slide.all("sp") {
		if slices.Contains(titles, role(shape)) {
			title := strings.Join(slideLines(shape), " ")
			out.heading(title, title)
		}
	}
	for shape := range slide.all("sp") {
		if !slices.Contains(titles, role(shape)) && role(shape) != "sldNum" {
			out.paragraph(strings.Join(slideLines(shape), "\n"))
		}
	}
	for table := range slide.all("tbl") {
		out.table(slideRows(table))
	}
}

func slideLines(shape *element) (lines []string) {
	counts := map[string]int{} // by level
	for paragraph := range shape.all("p") {
		var line strings.Builder
		for _, run := range paragraph.children {
			look := run.first("rPr")
			text := run.first("t").words()
			switch {
			case run.name == "br":
				line.WriteByte('\n')
			case look.attribute("strike") != "" && look.attribute("strike") != "noStrike":
			case wholeNumber(look.attribute("baseline"), 0) > 0:
				line.WriteString(superscript(text))
			default:
				line.WriteString(text)
			}
		}
		if text := line.String(); strings.TrimSpace(text) != "" { // a cell may be only "$"
			lines = append(lines, slideNumber(paragraph, counts)+text)
		}
	}
	return lines
}

func slideNumber(paragraph *element, counts map[string]int) string {
	level, numbering := paragraph.first("pPr").attribute("lvl"), paragraph.first("buAutoNum")
	if numbering == nil {
		delete(counts, level)
		return ""
	}
	formats := map[string]string{
		"alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman", "romanUc": "upperRoman",
	}
	scheme := numbering.attribute("type")
	number := wholeNumber(numbering.attribute("startAt"), 1) + counts[level]
	counts[level]++
	return listNumber(number, formats[scheme[:min(len(scheme), len("alphaLc"))]]) + ". "
}

func slideRows(table *element) (rows []row) {
	for line := range table.all("tr") {
		var r row
		for cell := range line.all("tc") {
			text := collapse(strings.Join(slideLines(cell), " "))
			r.written += text + "\t"
			if cell.attribute("vMerge") != "" && len(rows) > 0 {
				text = rows[len(rows)-1].cell(len(r.cells))
			}
			r.merge(len(r.cells), wholeNumber(cell.attribute("gridSpan"), 1))
			r.cells = append(r.cells, text)
		}
		rows = append(rows, r)
	}
	return rows
}
