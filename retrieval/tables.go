package retrieval

import (
	"slices"
	"strings"
	"sync"

	"max/internal/region"
	"max/retrieval/document"
	"max/retrieval/tables"
)

// Tables answers questions about the tables in the documents. A turn may use it.
func (l *Library) Tables() *tables.Store { return l.tables }

func (l *Library) currentByID(id int64) bool {
	if _, err := l.indexes(l.ctx); err != nil {
		return false
	}
	d := l.documentOf(stored{document: id})
	return d != nil && l.current(d)
}

var writesMonthFirst = sync.OnceValue(func() bool { return slices.Contains([]string{"US", "PH"}, region.Country()) })

// parseTables also gives the document's note, with how any cells that could mean two things were read.
func parseTables(d *document.Document) (parsed []tables.Parsed, note string) {
	const mostDoubts = 3
	habits := tables.Habits{MonthFirst: writesMonthFirst()}
	if !d.Date.IsZero() {
		habits.Year = d.Date.Year()
	}
	var notes []string
	for _, t := range d.Tables {
		p := tables.Parse(t, habits)
		parsed, notes = append(parsed, p), append(notes, p.Doubts()...)
	}
	notes = notes[:min(len(notes), mostDoubts)]
	if d.Note != "" {
		notes = append(notes, strings.ToValidUTF8(d.Note, "?"))
	}
	return parsed, strings.Join(notes, ". ")
}
