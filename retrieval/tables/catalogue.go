package tables

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"max/audit"
)

// A column with more or longer values has none in the catalogue, as a filter by some would miss rows.
const (
	mostValues   = 10_000
	longestValue = 240
)

// Catalogue lists the tables by path. Only those that are new or changed are loaded.
func (s *Store) Catalogue(ctx context.Context) (all []*Table, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	current := map[int64]*Table{}
	err = s.log.Read(ctx, func(q audit.Querier) error {
		fresh := map[int64]*Table{}
		var t Table
		var columns string
		const list = `SELECT t.id, document, revision, path, page, if(t.title = '', d.title, t.title), section, columns
			FROM data_tables t JOIN documents d ON d.id = document`
		into := []any{&t.ID, &t.document, &t.revision, &t.Path, &t.Page, &t.Title, &t.Section, &columns}
		if err := audit.Each(q, list, nil, into, func() error {
			if known := s.catalogue[t.ID]; known != nil && known.revision == t.revision && known.Title == t.Title {
				current[t.ID] = known
				return nil
			}
			loaded := t
			current[t.ID], fresh[t.ID] = &loaded, &loaded
			return json.Unmarshal([]byte(columns), &loaded.Columns)
		}); err != nil || len(fresh) == 0 {
			return err
		}
		return loadValues(q, fresh)
	})
	if err != nil {
		return nil, err
	}
	s.catalogue = current
	for _, t := range current {
		all = append(all, t)
	}
	slices.SortFunc(all, func(a, b *Table) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.ID, b.ID)) })
	return all, nil
}

const (
	wanted    = `data_table IN (SELECT unnest(string_split($1, ','))::BIGINT) AND NOT total`
	rowCounts = `SELECT data_table, count(*) FROM data_rows WHERE ` + wanted + ` GROUP BY ALL`
	// A cell holds no line break, so that can part them.
	columnValues = `SELECT data_table, col, count(*), max(length(value)), string_agg(value, chr(10) ORDER BY value)
		FROM (SELECT DISTINCT data_table, col, day IS NOT NULL AS dated, coalesce(day[1:7], text) AS value
			FROM data_cells JOIN data_rows USING (data_table, line) WHERE number IS NULL AND ` + wanted + `)
		GROUP BY data_table, col, dated ORDER BY dated`
)

func loadValues(q audit.Querier, fresh map[int64]*Table) error {
	var ids []string
	for id := range fresh {
		ids = append(ids, strconv.FormatInt(id, 10))
	}
	args := []any{strings.Join(ids, ",")}
	var id int64
	var index, count, longest int
	var values string
	if err := audit.Each(q, rowCounts, args, []any{&id, &count}, func() error {
		fresh[id].Rows = count
		return nil
	}); err != nil {
		return err
	}
	err := audit.Each(q, columnValues, args, []any{&id, &index, &count, &longest, &values}, func() error {
		switch column := &fresh[id].Columns[index]; {
		case column.Kind == Date: // its dates come after any stray text
			column.Months = strings.Split(values, "\n")
		case column.Kind == Text && count <= mostValues && longest <= longestValue:
			column.Values = strings.Split(values, "\n")
		}
		return nil
	})
	for _, t := range fresh {
		t.words = newVocabulary(t)
	}
	return err
}
