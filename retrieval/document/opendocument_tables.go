package document

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
)

func (o *openText) sheets(book *element) error {
	for sheet := range book.all("table") {
		if o.styles[sheet.attribute("style-name")].first("table-properties").attribute("display") == "false" {
			continue
		}
		rows, err := o.rows(sheet)
		if err != nil {
			return err
		}
		o.out.namedSheet(sheet.attribute("name"), rows)
	}
	return nil
}

// rows leaves out empty ones, which a spreadsheet repeats to the end of the sheet.
func (o *openText) rows(table *element) (rows []row, err error) {
	heads := slices.Collect(table.first("table-header-rows").all("table-row"))
	number := 0
	var above []spanned
	for line := range table.all("table-row") {
		r := o.row(line, &above)
		r.head = slices.Contains(heads, line)
		times := max(1, wholeNumber(line.attribute("number-rows-repeated"), 1))
		for i := 0; i < times && filled(r) > 0; i++ {
			if o.cells += len(r.cells); o.cells > mostSheetCells {
				return nil, errTooManyCells
			}
			r.number = number + i + 1
			rows = append(rows, r)
		}
		number += times
	}
	return rows, nil
}

func (o *openText) row(line *element, above *[]spanned) row {
	const widest = 16_384 // a spreadsheet's own limit
	r := row{values: map[int]string{}}
	texts := map[int]string{}
	var written []string
	column := 0
	for _, cell := range line.children {
		if !strings.HasSuffix(cell.name, "table-cell") {
			continue
		}
		text := collapse(o.inline(cell))
		end := min(widest, column+min(widest, max(1, wholeNumber(cell.attribute("number-columns-repeated"), 1))))
		for ; column < end && (text != "" || column < len(*above)); column++ {
			if cell.name == "covered-table-cell" && column < len(*above) && (*above)[column].rows > 0 {
				(*above)[column].rows--
				texts[column] = (*above)[column].text
			} else if text != "" {
				texts[column], r.values[column], written = text, openValue(cell), append(written, text)
				r.merge(column, wholeNumber(cell.attribute("number-columns-spanned"), 1))
				*above = append(*above, make([]spanned, max(0, column+1-len(*above)))...)
				(*above)[column] = spanned{text: text, rows: wholeNumber(cell.attribute("number-rows-spanned"), 1) - 1}
			}
		}
		column = end
	}
	for _, column := range slices.Sorted(maps.Keys(texts)) {
		r.cells = append(r.cells, make([]string, column+1-len(r.cells))...)
		r.cells[column] = texts[column]
	}
	r.written = strings.Join(written, "\t")
	return r
}

func openValue(cell *element) string {
	date := cell.attribute("date-value")
	return cmp.Or(cell.attribute("value"), date[:min(len(date), len(time.DateOnly))])
}
