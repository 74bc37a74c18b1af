package document

import (
	"cmp"
	"slices"
	"strings"
)

// Table is a table whose columns have names.
type Table struct {
	Title   string // the line above it, or its caption
	Section string // its sheet, or the heading that it stands under
	Page    int
	Columns []string
	Rows    []Row
	// Semicolons parted its cells, as they do where a comma is the decimal mark.
	Semicolons bool
}

// Row is a line of a table below its header.
type Row struct {
	Number int    // as a spreadsheet counts, from the top of the sheet or table
	Cells  []Cell // one for each column
	Quote  string // stands word for word in a passage
}

// Cell is what a cell shows. A spreadsheet also knows its Value: a number, or a date as YYYY-MM-DD.
type Cell struct{ Text, Value string }

// row is one line of a table as it was read: its cells, and the line as the file has it.
type row struct {
	cells   []string
	written string
	number  int            // 0 unless the format numbers its rows
	head    bool           // the file marks it as a header
	values  map[int]string // by column
	across  map[int]int    // how many columns a merged cell covers, by its first
}

func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

func (r row) has(column int) bool { return r.cell(column) != "" }

func (r *row) merge(column, across int) {
	if across > 1 {
		if r.across == nil {
			r.across = map[int]int{}
		}
		r.across[column] = across
	}
}

func filled(r row) (n int) {
	for column := range r.cells {
		if r.has(column) {
			n++
		}
	}
	return n
}

// table adds a table of a document. Two columns with no sign of a header are labels and their values.
func (b *builder) table(rows []row) {
	for i := range rows {
		rows[i].number = i + 1
	}
	rows = slices.DeleteFunc(rows, func(r row) bool { return filled(r) == 0 })
	if len(rows) == 0 {
		return
	}
	top := max(0, slices.IndexFunc(rows, func(r row) bool { return filled(r) > 1 }))
	upper, below := rows[top], rows[top+1:]
	if opensTable(below) && upper.has(0) && filled(upper) < filled(below[0]) && groups(upper, below[0]) {
		top++ // the row above groups its columns, without merging cells
	}
	first := rows[top]
	named := first.head || namesColumns(first.cells) && (len(first.cells) > 2 || overFigures(first, rows[top+1:]))
	b.grid(rows, top, named)
}

// sheet adds the tables of a spreadsheet or CSV file, where nothing marks a header.
func (b *builder) sheet(rows []row) {
	for _, part := range splitTables(rows) {
		top := headerOf(part)
		if top > 0 && len(b.Passages) == 0 {
			b.Title = cmp.Or(b.Title, strings.Join(part[0].cells, " "))
		}
		b.grid(part, top, namesColumns(part[top].cells))
	}
}

// grid makes each row a passage. With named set, the row at top names the columns, alone or with its
// neighbour, and the table is also kept as data.
func (b *builder) grid(rows []row, top int, named bool) {
	var h header
	if named {
		h = headerAt(rows, top)
		top = h.first
	}
	t := Table{Section: b.section, Page: b.page, Columns: h.names}
	for _, r := range rows[:top] {
		t.Title = cmp.Or(t.Title, collapse(strings.Join(r.cells, " ")))
		b.paragraph(strings.TrimRight(r.written, ",;|\t \n"))
	}
	for i := top; i < len(rows); i++ {
		r := rows[i]
		isData := named && i > h.last && !h.repeatedBy(r, rows) && !isRemark(r, rows[i-1], len(h.names))
		if quote := b.row(r, h.names, isData); isData && quote != "" {
			t.Rows = append(t.Rows, r.data(len(h.names), quote))
		}
	}
	b.open = false
	b.keep(t)
}

// row adds a row's passage, and returns its text, or the first part of a very long one.
func (b *builder) row(r row, columns []string, labelled bool) string {
	b.open = false
	text := strings.TrimSpace(r.written)
	switch {
	case !hasWords(text):
		return ""
	case len(text) > longestPassage:
		b.paragraph(text)
		return Split(text, usualPassage)[0]
	case labelled:
		b.add(Passage{Text: text, Labelled: label(columns, r.cells)})
	default:
		b.add(Passage{Text: text})
	}
	return text
}

func (r row) data(width int, quote string) Row {
	cells := make([]Cell, min(width, widestTable))
	for i := range cells {
		cells[i] = Cell{Text: collapse(r.cell(i)), Value: r.values[i]}
	}
	return Row{Number: r.number, Cells: cells, Quote: quote}
}

const widestTable = 256

// keep takes a table whole or not at all, as the sum of a part would be wrong.
func (b *builder) keep(t Table) {
	cells := len(t.Rows) * len(t.Columns)
	switch {
	case cells == 0:
	case b.cells+cells > mostCells || len(t.Columns) > widestTable:
		b.note("its tables have more than %d cells or %d columns, so some can be searched but not added up",
			mostCells, widestTable)
	default:
		b.cells += cells
		b.Tables = append(b.Tables, t)
	}
}

func label(columns, cells []string) string {
	var parts []string
	for i, cell := range cells {
		cell = collapse(cell)
		if cell == "" {
			continue
		}
		if i < len(columns) && hasWords(columns[i]) {
			cell = columns[i] + ": " + cell
		}
		parts = append(parts, cell)
	}
	return strings.Join(parts, "; ")
}
