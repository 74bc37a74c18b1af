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
		const query = `SELECT DISTINCT seq >> ? FROM audit_rows ORDER BY 1`
		return Each(q, query, []any{stretchBits}, []any{&stretch}, func() error {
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

// readStretch reads the two tables apart, as a join would copy all the text twice more.
func (l *Log) readStretch(ctx context.Context, start int64) ([]judged, error) {
	const within = ` WHERE seq BETWEEN ? AND ?`
	bounds, rows := []any{start, start + (1<<stretchBits - 1)}, make([]judged, 0, 1<<stretchBits)
	err := l.Read(ctx, func(q Querier) error {
		var k link
		const fromRows = `SELECT seq, version, at_ns, actor, action, undoes, voids, text_hash, hash FROM audit_rows`
		into := []any{&k.Seq, &k.Version, &k.At, &k.Actor, &k.Action, &k.Undoes, &k.Voids, &k.TextHash, &k.Hash}
		err := Each(q, fromRows+within, bounds, into, func() error {
			rows = append(rows, judged{k, true})
			return nil
		})
		if err != nil {
			return err
		}
		slices.SortFunc(rows, func(a, b judged) int { return cmp.Compare(a.Seq, b.Seq) })
		const fromText = `SELECT seq, salt, body, undo FROM audit_text`
		return Each(q, fromText+within, bounds, []any{&k.Seq, &k.Salt, &k.Body, &k.Undo}, func() error {
			if row := rowAt(rows, k.Seq); row != nil {
				row.takeText(&k)
			}
			return nil
		})
	})
	return rows, err
}

// rowAt finds a row among sorted ones, at once unless some are missing.
func rowAt(rows []judged, seq int64) *judged {
	if len(rows) > 0 {
		if i := seq - rows[0].Seq; i >= 0 && i < int64(len(rows)) && rows[i].Seq == seq {
			return &rows[i]
		}
	}
	compare := func(row judged, seq int64) int { return cmp.Compare(row.Seq, seq) }
	if i, found := slices.BinarySearchFunc(rows, seq, compare); found {
		return &rows[i]
	}
	return nil
}

// takeText judges a text against the row's hash of it. A second text for one row is a change too.
func (j *judged) takeText(text *link) {
	text.TextHash = j.TextHash
	j.textIntact, j.Salt = j.Salt == nil && text.textIntact(), text.Salt
	if j.Action == actionAccept { // the only text that a report shows
		j.Body, j.Undo = text.Body, text.Undo
	}
}
