package audit

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
)

// UndoCheck says why an Undoer would refuse this data or have nothing to do. It changes nothing.
type UndoCheck func(q Querier, data json.RawMessage) error

// HandleUndoCheck registers the check of the Undoer with this name. Without one, it is taken to work.
func (l *Log) HandleUndoCheck(name string, check UndoCheck) {
	l.hooks.Lock()
	defer l.hooks.Unlock()
	l.checks[name] = check
}

// Undoable is the set of those rows that can be undone now, as far as can be told without trying.
func (l *Log) Undoable(ctx context.Context, seqs []int64) (map[int64]bool, error) {
	undoable := map[int64]bool{}
	if len(seqs) == 0 || l.Broken() != nil {
		return undoable, nil
	}
	err := l.Read(ctx, func(q Querier) error {
		undone, err := undoneRows(q)
		if err != nil {
			return err
		}
		stored := map[int64][]step{}
		const among = `WHERE seq BETWEEN ? AND ? AND list_contains(?::BIGINT[], seq) AND undo <> ''`
		err = links(q, among, []any{slices.Min(seqs), slices.Max(seqs), "[" + joinSeqs(seqs) + "]"},
			func(k *link) error {
				var steps []step
				if !undone[k.Seq] && json.Unmarshal([]byte(k.Undo), &steps) == nil {
					stored[k.Seq] = steps
				}
				return nil
			})
		for seq, steps := range stored {
			undoable[seq] = l.stand(q, steps)
		}
		return err
	})
	return undoable, err
}

// stand reports whether things are as a row left them. Of its steps on one record or of one
// Undoer, only the last can be compared with the present.
func (l *Log) stand(q Querier, steps []step) bool {
	seen := map[[3]string]bool{}
	for _, s := range slices.Backward(steps) {
		target := [3]string{s.Table, s.ID, s.Undoer}
		if !seen[target] && !s.outside() && !l.stands(q, s) {
			return false
		}
		seen[target] = true
	}
	return true
}

func (l *Log) stands(q Querier, s step) bool {
	if s.Undoer == "" {
		return bytes.Equal(l.record(recordKey{s.Table, s.ID}), s.After)
	}
	l.hooks.Lock()
	check := l.checks[s.Undoer]
	l.hooks.Unlock()
	return check == nil || check(q, s.Data) == nil
}
