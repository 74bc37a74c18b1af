package document

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
)

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])"?\n`) // as Excel writes it

// readCSV takes the lines above the first full row for a title, and that row for the columns' names.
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
	top := headerOf(rows)
	for _, r := range rows[:top] {
		if out.Title == "" {
			out.Title = strings.Join(r.cells, " ")
		}
		out.paragraph(strings.TrimRight(r.written, string(separator)+" \n"))
	}
	out.table(rows[top:], len(rows) > 0 && namesColumns(rows[top].cells))
	return nil
}

// headerOf finds the first row that fills the columns that most rows fill. The leftmost may be
// blank, as it is over the rows' own names.
func headerOf(rows []row) int {
	const longestTitle = 20
	uses, wide := map[int]int{}, 0
	for _, r := range rows {
		if filled(r) < 2 {
			continue
		}
		wide++
		for column := range r.cells {
			if r.has(column) {
				uses[column]++
			}
		}
	}
	usual := slices.DeleteFunc(slices.Sorted(maps.Keys(uses)), func(column int) bool { return 2*uses[column] <= wide })
	for i, r := range rows[:min(len(rows), longestTitle)] {
		if len(usual) == 0 || slices.ContainsFunc(usual[1:], func(column int) bool { return !r.has(column) }) {
			continue
		}
		if i > 0 && !namesColumns(r.cells) && filled(rows[i-1]) >= max(2, len(usual)-1) {
			return i - 1 // this is data, under a header that leaves a column unnamed
		}
		return i
	}
	return 0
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

func (r row) has(column int) bool {
	return column < len(r.cells) && strings.TrimSpace(r.cells[column]) != ""
}

func filled(r row) (n int) {
	for column := range r.cells {
		if r.has(column) {
			n++
		}
	}
	return n
}

// csvRows leaves out empty rows. A stray quote, as in 5" nail, is text; one that is never closed
// would swallow the rows after it, and is an error.
func csvRows(text string, separator rune, limit int) (rows []row, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	for len(rows) < limit {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return rows, damaged(err)
		}
		r := row{cells, strings.Trim(text[start:reader.InputOffset()], "\n")}
		if strings.Contains(r.written, "\n") {
			strict := csv.NewReader(strings.NewReader(r.written))
			strict.Comma, strict.TrimLeadingSpace = separator, reader.TrimLeadingSpace
			if _, err := strict.Read(); err != nil {
				line, _ := reader.FieldPos(0)
				return rows, fmt.Errorf("a quotation mark on line %d is not closed; close or remove it", line)
			}
		}
		if filled(r) > 0 {
			rows = append(rows, r)
		}
	}
	return rows, nil
}
