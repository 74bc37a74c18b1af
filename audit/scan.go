package audit

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// A stretch is the rows whose numbers differ only in this many low bits.
var stretchBits = 14

type judged struct {
	link
	textIntact bool
}

// scan calls f with every row in order. It reads stretches and hashes their text on several
// cores, and holds only a few at a time. The caller holds l.writing, so all are of one moment.
func (l *Log) scan(ctx context.Context, f func(k *link, textIntact bool)) error {
	var starts []int64
	var stretch int64
	if err := l.Read(ctx, func(q Querier) error {
		return Each(q, `SELECT DISTINCT seq >> ? FROM audit_rows ORDER BY 1`, []any{stretchBits}, []any{&stretch}, func() error {
			starts = append(starts, stretch<<stretchBits)
			return nil
		})
	}); err != nil {
		return err
	}
	readers, ctx := errgroup.WithContext(ctx)
	ahead := make(chan chan []judged, min(runtime.NumCPU(), 4))
	go func() {
		defer close(ahead)
		for _, start := range starts {
			read := make(chan []judged, 1)
			ahead <- read
			readers.Go(func() error {
				rows, err := l.readStretch(ctx, start)
				read <- rows
				return err
			})
		}
	}()
	for read := range ahead {
		rows := <-read
		for i := range rows {
			f(&rows[i].link, rows[i].textIntact)
		}
	}
	return readers.Wait()
}

func (l *Log) readStretch(ctx context.Context, start int64) (rows []judged, err error) {
	err = l.Read(ctx, func(q Querier) error {
		return links(q, `WHERE seq BETWEEN ? AND ?`, []any{start, start + (1<<stretchBits - 1)}, func(k *link) error {
			row := judged{*k, k.textIntact()}
			if k.Action != actionAccept { // the only text that a report shows
				row.Body, row.Undo = "", ""
			}
			rows = append(rows, row)
			return nil
		})
	})
	slices.SortFunc(rows, func(a, b judged) int { return cmp.Compare(a.Seq, b.Seq) })
	return rows, err
}
