package tables

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"max/retrieval/document"
)

// cell is a cell with what it was read as.
type cell struct {
	text      string
	number    float64
	hasNumber bool
	unit      string
	day       string
}

// Habits settle what the cells themselves leave open.
type Habits struct {
	MonthFirst bool // 01/02/2024 is in January
	Year       int  // of a date that has none; with 0 such a cell is text
}

var (
	// A column with such a name holds labels, even if they are digits.
	labelName = regexp.MustCompile(`(?i)\b(?:id|no|nr|num|number|ref|reference|code|zip|postcode|phone|tel|telephone|` +
		`mobile|year|sku|isbn|pin|ext|extension)\.?$|#$|^(?:invoice|order|room|account|week|seat|ticket)$`)
	placeholder = regexp.MustCompile(`(?i)^(?:[-–—?]*|n/?a|tb[acd]|none|nil|null|unknown|pending|#\S+)$`)
	dateName    = regexp.MustCompile(`(?i)^(?:(?:due|start|end|booking|value|transaction|invoice) )?date$`)
	leadingZero = regexp.MustCompile(`^0\d|^\+\d+ \d`)
	aYear       = regexp.MustCompile(`\b(?:19|20)\d\d\b`)
)

// columnReader reads each column of one table as numbers, dates or text.
type columnReader struct {
	table  document.Table
	habits Habits
	marks  decimalMarks // in the whole table
}

func readColumns(t document.Table, habits Habits) (columns []Column, rows [][]cell) {
	if year, err := strconv.Atoi(aYear.FindString(t.Title + " " + t.Section)); err == nil {
		habits.Year = year
	}
	r := columnReader{table: t, habits: habits}
	rows = make([][]cell, len(t.Rows))
	amounts := make([][]amount, len(t.Columns))
	for i, row := range t.Rows {
		rows[i] = make([]cell, len(t.Columns))
		for column, written := range row.Cells {
			rows[i][column].text = written.Text
			a, _ := amountIn(written.Text)
			amounts[column] = append(amounts[column], a)
			r.marks.count(a)
		}
	}
	for i, name := range t.Columns {
		column := Column{Name: name, Kind: Text}
		cells := make([]*cell, len(rows))
		for j := range rows {
			cells[j] = &rows[j][i]
		}
		if !r.readDates(&column, i, cells) && !labelName.MatchString(name) {
			r.readNumbers(&column, i, cells, amounts[i])
		}
		columns = append(columns, column)
	}
	spreadCurrency(columns, rows)
	return columns, rows
}

// mostly reports whether found cells are enough to give a column its kind.
func mostly(found int, cells []*cell) bool {
	filled := 0
	for _, c := range cells {
		if !placeholder.MatchString(c.text) && !totalLabel.MatchString(c.text) {
			filled++
		}
	}
	return found > 0 && 3*found >= 2*filled
}

func (r columnReader) readDates(column *Column, index int, cells []*cell) bool {
	dates := make([]writtenDate, len(cells))
	found := 0
	for i, c := range cells {
		value := r.table.Rows[i].Cells[index].Value
		if _, err := time.Parse(time.DateOnly, value); err == nil {
			dates[i] = certain(value)
		} else if value == "" {
			dates[i] = dateIn(c.text, r.habits.Year)
		}
		if !dates[i].found() && dateName.MatchString(column.Name) {
			dates[i] = bareDate(c.text)
		}
		if dates[i].found() {
			found++
		}
	}
	if !mostly(found, cells) {
		return false
	}
	dayFirst, known := dayOrder(dates)
	if !known {
		dayFirst = !r.habits.MonthFirst
		i := slices.IndexFunc(dates, func(d writtenDate) bool { return d.dayFirst != d.monthFirst })
		order := "month"
		if dayFirst {
			order = "day"
		}
		column.Doubt = fmt.Sprintf("%s in row %d was read with the %s first; if that is wrong, "+
			"write the dates as 2024-01-31", cells[i].text, r.table.Rows[i].Number, order)
	}
	days := make([]string, len(cells))
	for i, d := range dates {
		if days[i] = cmp.Or(d.monthFirst, d.dayFirst); dayFirst {
			days[i] = cmp.Or(d.dayFirst, d.monthFirst)
		}
		cells[i].day = days[i]
	}
	up, down := steps(days)
	column.Kind, column.NewestFirst = Date, down > up
	return true
}

func (r columnReader) readNumbers(column *Column, index int, cells []*cell, amounts []amount) {
	var marks decimalMarks
	found := 0
	for i, a := range amounts {
		if r.stored(i, index) == "" && leadingZero.MatchString(cells[i].text) && !strings.ContainsAny(a.digits, ".,") {
			return // a code or a phone number
		}
		if r.stored(i, index) == "" {
			marks.count(a)
		}
		if a.digits != "" || r.stored(i, index) != "" {
			found++
		}
	}
	if !mostly(found, cells) {
		return
	}
	column.Kind = Number
	decimalComma := r.decimalComma(column, marks)
	units := map[string]bool{}
	balance := 0 // how many more are negative than positive
	for i, a := range amounts {
		c := cells[i]
		c.number, c.hasNumber, c.unit = a.value(decimalComma), a.digits != "", a.unit
		if exact, err := strconv.ParseFloat(r.stored(i, index), 64); err == nil {
			if c.number, c.hasNumber = exact, true; a.unit == "%" {
				c.number *= 100
			}
		}
		if c.unit != "" {
			units[c.unit], column.Unit = true, c.unit
		}
		balance -= cmp.Compare(c.number, 0)
	}
	if column.Ledger = balance > 0 || balance == 0 && slices.ContainsFunc(cells, isNegative); len(units) != 1 {
		column.Unit = unitOfName(column.Name)
	}
}

func isNegative(c *cell) bool { return c.number < 0 }

// stored is a spreadsheet's own number for a cell, which is exact and needs no reading.
func (r columnReader) stored(row, column int) string {
	value := r.table.Rows[row].Cells[column].Value
	if _, err := strconv.ParseFloat(value, 64); err != nil {
		return ""
	}
	return value
}

// decimalComma goes by the column's own amounts, then by the table's, and then by its separator.
func (r columnReader) decimalComma(column *Column, own decimalMarks) bool {
	for _, marks := range []decimalMarks{own, r.marks} {
		if marks.commas != marks.points {
			return marks.commas > marks.points
		}
	}
	comma := r.table.Semicolons
	if own.unclear != "" && (comma || strings.Contains(own.unclear, ".")) {
		column.Doubt = fmt.Sprintf("%s was read as %v; if that is wrong, write the numbers without "+
			"a thousands separator", own.unclear, amount{digits: own.unclear}.value(comma))
	}
	return comma
}

// spreadCurrency gives amounts the currency that a column of its own states.
func spreadCurrency(columns []Column, rows [][]cell) {
	source := slices.IndexFunc(columns, func(c Column) bool { return strings.EqualFold(c.Name, "currency") })
	for i := range columns {
		column := &columns[i]
		if source < 0 || column.Kind != Number || column.Unit != "" || !namesMoney(column.Name) {
			continue
		}
		units := map[string]bool{}
		for _, row := range rows {
			if row[i].unit = cmp.Or(row[i].unit, unitNamed(row[source].text)); row[i].unit != "" {
				units[row[i].unit], column.Unit = true, row[i].unit
			}
		}
		if len(units) > 1 {
			column.Unit = ""
		}
	}
}
