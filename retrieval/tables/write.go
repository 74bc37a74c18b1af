package tables

import (
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"max/audit"
	"max/retrieval/document"
)

// Parsed is a table whose cells have been read, which takes too long to do inside a commit.
type Parsed struct {
	source  document.Table
	columns []Column
	rows    [][]cell
	totals  []bool
}

// Parse gives each column its kind and each cell its number or date, and marks the totals.
func Parse(t document.Table, habits Habits) Parsed {
	p := Parsed{source: t}
	p.columns, p.rows = readColumns(t, habits)
	if len(p.rows) > 0 {
		p.totals = markTotals(p.columns, p.rows)
	}
	return p
}

// Doubts says how the columns that could be read in two ways were read.
func (p Parsed) Doubts() (doubts []string) {
	for _, column := range p.columns {
		if column.Doubt != "" {
			doubts = append(doubts, column.Doubt)
		}
	}
	return doubts
}

// Forgotten reports whether a text holds words that MAX was told to forget.
type Forgotten func(text string) bool

func (forgotten Forgotten) blank(text string) string {
	if forgotten(text) {
		return ""
	}
	return text
}

// columns blanks forgotten names, and doubts, which quote a cell.
func (forgotten Forgotten) columns(all []Column, rowsWent bool) string {
	all = slices.Clone(all)
	for i := range all {
		if all[i].Name = forgotten.blank(all[i].Name); rowsWent && all[i].Doubt != "" {
			all[i].Doubt = "its cells can be read in two ways"
		}
	}
	encoded, _ := json.Marshal(all) // plain strings and flags
	return string(encoded)
}

// Batch gathers the tables of one commit.
type Batch struct{ tables, rows, cells [][]driver.Value }

// Add takes a document's table under a new id, without what was forgotten.
func (b *Batch) Add(id, document int64, p Parsed, forgotten Forgotten) {
	rowsWent := false
	for i, row := range p.source.Rows {
		if forgotten(row.Quote) {
			rowsWent = true
			continue
		}
		line := int64(row.Number)
		b.rows = append(b.rows, []driver.Value{id, line, p.totals[i], row.Quote})
		for column, c := range p.rows[i] {
			var number, day driver.Value
			if c.hasNumber {
				number = c.number
			}
			if c.day != "" {
				day = c.day
			}
			if c.text != "" && !forgotten(c.text) {
				b.cells = append(b.cells, []driver.Value{id, line, int64(column), c.text, number, c.unit, day})
			}
		}
	}
	t := p.source
	b.tables = append(b.tables, []driver.Value{id, document, int64(0), int64(t.Page),
		forgotten.blank(t.Title), forgotten.blank(t.Section), forgotten.columns(p.columns, rowsWent)})
}

// Write stores the batch.
func (b *Batch) Write(tx *audit.Tx) error {
	if len(b.tables) == 0 {
		return nil
	}
	return errors.Join(
		tx.Append("data_tables", b.tables),
		tx.Append("data_rows", b.rows),
		tx.Append("data_cells", b.cells),
	)
}

// Delete removes the tables of the documents that meet an SQL condition on the column "document".
func Delete(tx *audit.Tx, condition string) error {
	return tx.Exec(fmt.Sprintf(`
		DELETE FROM data_cells WHERE data_table IN (SELECT id FROM data_tables WHERE %[1]s);
		DELETE FROM data_rows WHERE data_table IN (SELECT id FROM data_tables WHERE %[1]s);
		DELETE FROM data_tables WHERE %[1]s`, condition))
}

// Forget removes the rows, titles and names that hold forgotten words. It looks only at those that
// match the regular expression clues.
func Forget(tx *audit.Tx, clues string, forgotten Forgotten) error {
	type place struct{ table, line int64 }
	var at place
	var text string
	dead, touched := map[place]bool{}, map[int64]bool{}
	const suspects = `SELECT data_table, line, quote FROM data_rows WHERE regexp_matches(quote, $1)
		UNION ALL SELECT data_table, line, text FROM data_cells WHERE regexp_matches(text, $1)`
	err := audit.Each(tx, suspects, []any{clues}, []any{&at.table, &at.line, &text}, func() error {
		if forgotten(text) {
			dead[at], touched[at.table] = true, true
		}
		return nil
	})
	for row := range dead {
		err = errors.Join(err,
			tx.Exec(`DELETE FROM data_rows WHERE data_table = ? AND line = ?`, row.table, row.line),
			tx.Exec(`DELETE FROM data_cells WHERE data_table = ? AND line = ?`, row.table, row.line))
	}
	if err != nil {
		return err
	}
	var changes [][]any
	var id int64
	var title, section, encoded string
	const all = `SELECT id, title, section, columns FROM data_tables`
	err = audit.Each(tx, all, nil, []any{&id, &title, &section, &encoded}, func() error {
		var columns []Column
		err := json.Unmarshal([]byte(encoded), &columns)
		kept := forgotten.columns(columns, touched[id])
		if touched[id] || forgotten(title) || forgotten(section) || kept != encoded {
			changes = append(changes, []any{forgotten.blank(title), forgotten.blank(section), kept, id})
		}
		return err
	})
	for _, change := range changes {
		err = errors.Join(err, tx.Exec(`UPDATE data_tables
			SET title = ?, section = ?, columns = ?, revision = revision + 1 WHERE id = ?`, change...))
	}
	return err
}
