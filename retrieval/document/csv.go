package document

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])"?\n`) // as Excel writes it

// readCSV numbers rows as a spreadsheet would: an empty line counts, and a line break in a cell does not.
func readCSV(data []byte, out *builder) error {
	text, err := decode(data)
	if err != nil {
		return err
	}
	separator := separatorOf(text)
	if stated := separatorLine.FindStringSubmatch(text); stated != nil {
		separator, text = rune(stated[1][0]), text[len(stated[0]):]
	}
	rows, err := csvRows(text, separator, len(text))
	if err != nil {
		return err
	}
	out.sheet(rows)
	for i := range out.Tables {
		out.Tables[i].Semicolons = separator == ';'
	}
	return nil
}

// separatorOf picks the mark that cuts the most rows to one width. A comma loses a tie, as it
// also stands in prose and in decimals.
func separatorOf(text string) rune {
	const sample = 200
	best, most := ',', 0
	for _, separator := range "\t;|," {
		rows, _ := csvRows(text, separator, sample)
		if width, count := usualWidth(rows); width > 1 && count > most && 2*count >= len(rows) {
			best, most = separator, count
		}
	}
	return best
}

// usualWidth is the commonest number of cells above one, and how many rows have it.
func usualWidth(rows []row) (width, count int) {
	counts := map[int]int{}
	for _, r := range rows {
		n := len(r.cells)
		counts[n]++
		if n > 1 && counts[n] >= count {
			width, count = n, counts[n]
		}
	}
	return width, count
}

// csvRows leaves out empty rows. A stray quote, as in 5" nail, is text; one that is never closed
// would swallow the rows after it, and is an error.
func csvRows(text string, separator rune, limit int) (rows []row, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	for inCells := 0; len(rows) < limit; {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return rows, damaged(err)
		}
		line, _ := reader.FieldPos(0)
		r := row{cells: cells, written: strings.Trim(text[start:reader.InputOffset()], "\n"), number: line - inCells}
		inCells += strings.Count(r.written, "\n")
		if strings.Contains(r.written, "\n") {
			strict := csv.NewReader(strings.NewReader(r.written))
			strict.Comma, strict.TrimLeadingSpace = separator, reader.TrimLeadingSpace
			if _, err := strict.Read(); err != nil {
				return rows, fmt.Errorf("a quotation mark on line %d is not closed; close or remove it", line)
			}
		}
		if filled(r) > 0 {
			rows = append(rows, r)
		}
	}
	return rows, nil
}
