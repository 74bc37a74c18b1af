package document

import (
	"slices"
	"strconv"
	"strings"
)

// leastConfidence, out of 100, is what a line needs. Leaves and brickwork give lines below it.
const leastConfidence = 60

// recognisedLine is a line of Tesseract's table of words.
type recognisedLine struct {
	paragraph         string
	left, top, height int
	words             []string
	confidence        float64 // summed over its words
}

func recognisedPages(table string) (pages []string) {
	var lines []*recognisedLine
	endPage := func() {
		if len(pages) > 0 {
			pages[len(pages)-1], lines = pageText(lines), nil
		}
	}
	for entry := range strings.Lines(table) {
		// level, page, block, paragraph, line, word, left, top, width, height, confidence, text
		field := strings.Split(strings.TrimRight(entry, "\r\n"), "\t")
		switch {
		case len(field) < 12:
		case field[0] == "1":
			endPage()
			pages = append(pages, "")
		case field[0] == "4":
			lines = append(lines, &recognisedLine{
				paragraph: field[2] + "." + field[3],
				left:      wholeNumber(field[6], 0),
				top:       wholeNumber(field[7], 0),
				height:    wholeNumber(field[9], 0),
			})
		case field[0] == "5" && len(lines) > 0 && strings.TrimSpace(field[11]) != "":
			line := lines[len(lines)-1]
			confidence, _ := strconv.ParseFloat(field[10], 64)
			line.words, line.confidence = append(line.words, field[11]), line.confidence+confidence
		}
	}
	endPage()
	return pages
}

// pageText puts a short line back beside the one to its left, as Tesseract reads the amounts of a
// bill as a column of their own.
func pageText(lines []*recognisedLine) string {
	const longestValue = 4 // words
	var kept []*recognisedLine
	for _, line := range lines {
		if len(line.words) == 0 || line.confidence < leastConfidence*float64(len(line.words)) {
			continue
		}
		beside := slices.IndexFunc(kept, line.standsRightOf)
		if beside >= 0 && len(line.words) <= longestValue && hasDigit(strings.Join(line.words, "")) {
			kept[beside].words = append(kept[beside].words, line.words...)
		} else {
			kept = append(kept, line)
		}
	}
	var text strings.Builder
	for i, line := range kept {
		if i > 0 && line.paragraph != kept[i-1].paragraph {
			text.WriteByte('\n')
		}
		text.WriteString(strings.Join(line.words, " ") + "\n")
	}
	const shortestText = 4 // less is a speck that happens to look like a letter
	if len(strings.Join(strings.Fields(text.String()), "")) < shortestText {
		return ""
	}
	return strings.ToValidUTF8(text.String(), "")
}

func (line *recognisedLine) standsRightOf(other *recognisedLine) bool {
	middle := line.top + line.height/2
	level := other.top <= middle && middle <= other.top+other.height
	return level && other.left < line.left && other.height < 3*line.height
}
