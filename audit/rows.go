package audit

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"math"
	"slices"
	"time"
)

// Row is an audit row as people read it.
type Row struct {
	Seq      int64           `json:"seq"`
	At       time.Time       `json:"at"`
	Actor    string          `json:"actor"`
	Action   string          `json:"action"`
	What     string          `json:"what"`
	Why      string          `json:"why"`
	Data     json.RawMessage `json:"data,omitempty"`
	Undoable bool            `json:"undoable"` // it holds undo data
	Undoes   int64           `json:"undoes,omitempty"`
	// Voids are the rows whose text this one erased, or whose damage it accepted.
	Voids  []int64 `json:"voids,omitempty"`
	Erased bool    `json:"erased,omitempty"`
	Hash   string  `json:"hash"`
	// Erases tells a watcher that the commit left bytes for Scrub to remove. It is not stored.
	Erases bool `json:"-"`

	after []func() // what its transaction left for after the commit
}

// body is the erasable text of a row.
type body[Data any] struct {
	What string `json:"what"`
	Why  string `json:"why"`
	Data Data   `json:"data,omitempty"`
}

func (k *link) row() Row {
	var text body[json.RawMessage]
	_ = json.Unmarshal([]byte(k.Body), &text) // erased or damaged text reads as empty
	return Row{Seq: k.Seq, At: time.Unix(0, k.At), Actor: k.Actor, Action: k.Action, What: text.What, Why: text.Why,
		Data: text.Data, Undoable: k.Undo != "", Undoes: k.Undoes, Voids: splitSeqs(k.Voids), Erased: k.Salt == nil,
		Hash: hex.EncodeToString(k.Hash)}
}

// Filter selects rows. The zero value selects all.
type Filter struct {
	Actor  string // a prefix
	Action string // a prefix
	Before int64  // only rows with a lower number
	Last   int    // only this many, from the end
}

// Rows returns the selected rows, oldest first.
func (l *Log) Rows(ctx context.Context, f Filter) (rows []Row, err error) {
	if f.Before <= 0 {
		f.Before = math.MaxInt64
	}
	if f.Last <= 0 {
		f.Last = math.MaxInt32
	}
	err = l.Read(ctx, func(q Querier) error {
		return links(q, `WHERE seq IN (SELECT seq FROM audit_rows
			WHERE starts_with(actor, ?) AND starts_with(action, ?) AND seq < ?
				ORDER BY seq DESC LIMIT ?) ORDER BY seq DESC`,
			[]any{f.Actor, f.Action, f.Before, f.Last}, func(k *link) error {
				rows = append(rows, k.row())
				return nil
			})
	})
	slices.Reverse(rows)
	return rows, err
}
