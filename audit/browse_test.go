package audit_test

import (
	"slices"
	"testing"

	"max/audit"
)

func TestBrowse(t *testing.T) {
	log, err := audit.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	first := log.Seq()
	for _, entry := range []audit.Entry{
		{What: `A "quoted" <Ørn> at 100%`, Why: "plain", Data: map[string]string{"turn": "hidden"}},
		{What: `looks like ,"data":{"turn":`, Why: "Why not"},
		{What: "a change"},
	} {
		entry.Actor, entry.Action = audit.Window, "test.row"
		if _, err := log.Commit(entry, func(tx *audit.Tx) error {
			if entry.Why != "" {
				return nil
			}
			return audit.Table[int]("test").Put(tx, "id", 1)
		}); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		search audit.Search
		want   []int64
	}{
		{audit.Search{}, []int64{3, 2, 1}},
		{audit.Search{Text: `"QUOTED" <ørn>`}, []int64{1}},
		{audit.Search{Text: "plains, 100 ØRN?"}, []int64{1}},
		{audit.Search{Text: "10"}, nil},
		{audit.Search{Text: "quoted change"}, nil},
		{audit.Search{Text: "%"}, []int64{1}},
		{audit.Search{Text: "why"}, []int64{2}},
		{audit.Search{Text: "hidden"}, nil},
		{audit.Search{Holds: "turn"}, []int64{1}},
		{audit.Search{Changes: true}, []int64{3}},
		{audit.Search{Filter: audit.Filter{Before: first + 3, Last: 1}}, []int64{2}},
		{audit.Search{Filter: audit.Filter{Actor: audit.Voice}}, nil},
	} {
		c.search.From = first + 1
		rows, err := log.Browse(t.Context(), c.search)
		var got []int64
		for _, row := range rows {
			got = append(got, row.Seq-first)
		}
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%+v gave rows %v (%v), want %v", c.search, got, err, c.want)
		}
	}
}
