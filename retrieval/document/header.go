package document

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// header is the one or two rows that name a table's columns.
type header struct {
	first, last int
	names       []string
}

var year = regexp.MustCompile(`^(19|20)\d\d$`)

// isFigure reports whether a cell is an amount or a date in digits.
func isFigure(cell string) bool {
	return hasWords(cell) && !strings.ContainsFunc(cell, unicode.IsLetter)
}

func hasDigit(cell string) bool { return strings.ContainsFunc(cell, unicode.IsDigit) }

// namesColumns is false for a row with an amount or a date in it, which is data.
func namesColumns(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		return isFigure(cell) && !year.MatchString(strings.TrimSpace(cell))
	})
}

// overFigures reports whether a row has a word above a column that holds numbers.
func overFigures(r row, below []row) bool {
	const sample = 20
	below = below[:min(len(below), sample)]
	for column := range r.cells {
		figures := 0
		for _, lower := range below {
			if hasDigit(lower.cell(column)) {
				figures++
			}
		}
		if r.has(column) && !hasDigit(r.cell(column)) && figures >= 2 && 4*figures >= 3*len(below) {
			return true
		}
	}
	return false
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
		if i == 0 || namesColumns(r.cells) {
			if i == 0 && !namesColumns(r.cells) && opensTable(rows[1:]) {
				continue // a label and its value, such as an account's number
			}
			return i
		}
		if i > 1 && namesColumns(rows[i-1].cells) && groups(rows[i-2], rows[i-1]) {
			return i - 1 // this is data, under two rows that each leave gaps
		}
		if filled(rows[i-1]) >= max(2, len(usual)-1) {
			return i - 1 // this is data, under a header that leaves a column unnamed
		}
		return i
	}
	return 0
}

// headerAt takes in the row above or below top, where the two name the columns together.
func headerAt(rows []row, top int) header {
	h := header{first: top, last: top}
	switch {
	case top > 0 && groups(rows[top-1], rows[top]):
		h.first--
	case top+2 < len(rows) && subdivides(rows[top], rows[top+1], rows[top+2:]):
		h.last++
	}
	width := 0
	for _, r := range rows[h.first:] {
		width = max(width, len(r.cells))
	}
	upper, lower := rows[h.first], rows[h.last]
	for column := range width {
		name := lower.cell(column)
		if group := upper.spanning(column, lower); h.first != h.last && group != name {
			name = group + " " + name
		}
		if name = collapse(name); len(name) > longestHeading {
			name = ""
		}
		h.names = append(h.names, name)
	}
	return h
}

// spanning is the cell of an upper header that stands over a column. Where the file does not say
// which cells are merged, a cell reaches over the blank ones to its right.
func (r row) spanning(column int, lower row) string {
	for left := column; left >= max(0, column-widestTable) && (left == column || lower.has(column)); left-- {
		if !r.has(left) {
			continue
		}
		if left == column || r.across[left] > column-left || len(r.across) == 0 && lower.has(left) {
			return r.cell(left)
		}
		break
	}
	return ""
}

// groups reports whether upper, which has gaps, groups the columns of lower and is not a title.
func groups(upper, lower row) bool {
	if upper.number+1 != lower.number || !namesColumns(upper.cells) {
		return false
	}
	first := slices.IndexFunc(upper.cells, hasWords)
	if first < 0 || strings.HasSuffix(upper.cell(first), ":") {
		return false
	}
	if filled(upper) == 1 {
		return first > slices.IndexFunc(lower.cells, hasWords)
	}
	hasGap := slices.Contains(upper.cells[first:min(len(upper.cells), first+filled(upper))], "")
	return hasGap || first > 0 || !lower.has(first) || repeats(lower)
}

// subdivides reports whether lower names parts or units of upper's columns, and is not data.
func subdivides(upper, lower row, body []row) bool {
	if upper.number+1 != lower.number || !namesColumns(lower.cells) {
		return false
	}
	if lower.head {
		return !body[0].head
	}
	first := max(0, slices.IndexFunc(body[0].cells, hasWords))
	sharesFirst := !lower.has(first) || lower.cell(first) == upper.cell(first)
	divided := len(upper.across) > 0 || repeats(upper) || repeats(lower) && filled(upper) < filled(lower)
	if len(body) == 1 {
		body = []row{body[0], body[0]}
	}
	return (sharesFirst || divided) && overFigures(lower, body)
}

func repeats(r row) bool {
	seen := map[string]bool{}
	for column := range r.cells {
		if r.has(column) && seen[r.cell(column)] {
			return true
		}
		seen[r.cell(column)] = true
	}
	return false
}

// repeatedBy reports whether a row is the header again, as at the top of a printed page.
func (h header) repeatedBy(r row, rows []row) bool {
	return slices.Equal(r.cells, rows[h.first].cells) || slices.Equal(r.cells, rows[h.last].cells)
}

// isRemark reports whether a row is a line of text among the data, such as a footnote.
func isRemark(r, previous row, width int) bool {
	const longestName = 40
	if filled(r) != 1 || width < 2 || isFigure(strings.Join(r.cells, "")) {
		return false
	}
	return r.number > previous.number+1 || len(r.across) > 0 || len(r.written) > longestName+width
}

// opensTable reports whether rows begin with a header.
func opensTable(rows []row) bool {
	return len(rows) > 2 && filled(rows[0]) > 1 && namesColumns(rows[0].cells) && overFigures(rows[0], rows[1:3])
}

// splitTables cuts a sheet where an empty row is followed by another header, with or without a title.
func splitTables(rows []row) (tables [][]row) {
	start, hasData := 0, false
	for i, r := range rows {
		if hasData && r.number > rows[i-1].number+1 {
			next := rows[i:]
			if filled(r) == 1 {
				next = next[1:]
			}
			if opensTable(next) && isNewHeader(next[0], rows[start:i]) {
				tables, start, hasData = append(tables, rows[start:i]), i, false
			}
		}
		hasData = hasData || filled(r) > 1 && !namesColumns(r.cells)
	}
	if start < len(rows) {
		tables = append(tables, rows[start:])
	}
	return tables
}

// isNewHeader is false for the same header again, and for a row of data that lacks its figures.
func isNewHeader(r row, above []row) bool {
	const sample = 20
	above = above[:min(len(above), sample)]
	same := slices.ContainsFunc(above, func(a row) bool { return slices.Equal(a.cells, r.cells) })
	return !same && !slices.ContainsFunc(r.cells, func(cell string) bool {
		return hasDigit(cell) && !year.MatchString(cell)
	})
}
