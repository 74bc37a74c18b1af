package audit

import (
	"context"
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/duckdb/duckdb-go/v2"
)

// Who acted. A person is named with the way they reached MAX.
const (
	Max         = "max"
	Person      = "person:" // the prefix of those below
	Voice       = Person + "voice"
	Window      = Person + "window"
	CommandLine = Person + "cli"
	Client      = "mcp:" // followed by the name that an MCP client gives itself
)

// Entry describes a change. Actor and Action stay in the chain for good, so they never hold
// personal text. The other fields can be erased.
type Entry struct {
	Actor  string
	Action string // family.verb
	What   string // in plain words
	Why    string
	Data   any // optional; stored as JSON
	// Interim says that more rows are about to follow, so the signed note may wait for them.
	Interim bool
}

// Tx is one open transaction. It is valid only inside the function given to Commit.
type Tx struct {
	reader
	// Entry is written when the function returns, which may still amend it.
	Entry Entry
	// Seq is the number that the audit row will have, and Now its time.
	Seq int64
	Now time.Time

	log          *Log
	written      map[recordKey]json.RawMessage // nil deletes
	steps        []step
	irreversible bool
	erases       bool
	undoes       int64
	voids        []int64
	after        []func()
}

// Commit runs change, which may be nil, and appends the entry's row in the same transaction.
// If change fails, nothing is stored and its error is returned. While the chain is broken,
// change is not run and the error is the *BreakError.
func (l *Log) Commit(entry Entry, change func(*Tx) error) (seq int64, err error) {
	row, err := l.commit(entry, change)
	if err == nil {
		l.notify(row)
	}
	return row.Seq, err
}

func (l *Log) commit(entry Entry, change func(*Tx) error) (Row, error) {
	l.writing.Lock()
	defer l.writing.Unlock()
	if err := l.mend(); err != nil {
		return Row{}, err
	}
	if broken := l.Broken(); broken != nil {
		return Row{}, broken
	}
	row, err := l.append(l.Seq()+1, l.head, entry, change)
	if err != nil {
		return Row{}, l.failed(err)
	}
	// The change is durable by now. A note may lag, and the next commit or start catches up.
	if !entry.Interim {
		l.catchUp()
	} else if l.unsigned == nil {
		l.unsigned = time.AfterFunc(longestUnsigned, l.catchUpIfDue)
	}
	return row, nil
}

func (l *Log) append(seq int64, previous []byte, entry Entry, change func(*Tx) error) (Row, error) {
	tx := &Tx{reader: reader{context.Background(), l.db.writer}, Entry: entry, Seq: seq, Now: time.Now(),
		log: l, written: map[recordKey]json.RawMessage{}}
	if err := l.db.repeat(`BEGIN`); err != nil {
		return Row{}, err
	}
	committed := false
	defer func() {
		if !committed {
			_ = tx.Exec(`ROLLBACK`)
		}
	}()
	if change != nil {
		if err := change(tx); err != nil {
			return Row{}, err
		}
	}
	k, err := tx.link(previous)
	if err != nil {
		return Row{}, err
	}
	if err := tx.store(k); err != nil {
		return Row{}, fmt.Errorf(
			"cannot save to the database: %w; check the space and rights in the data folder", err)
	}
	committed = true
	l.records.apply(tx.written)
	l.head = k.Hash
	l.seq.Store(seq)
	row := k.row()
	row.Erases, row.after = tx.erases, tx.after
	return row, nil
}

func (tx *Tx) link(previous []byte) (*link, error) {
	if tx.Entry.Actor == "" || tx.Entry.Action == "" {
		return nil, errors.New("an audit entry needs an actor and an action")
	}
	k := &link{
		Seq:     tx.Seq,
		Version: chainVersion,
		At:      tx.Now.UnixNano(),
		Actor:   tx.Entry.Actor,
		Action:  tx.Entry.Action,
		Undoes:  tx.undoes,
		Voids:   joinSeqs(tx.voids),
		Salt:    make([]byte, 16),
	}
	_, _ = rand.Read(k.Salt) // documented never to fail
	text, err := json.Marshal(body[any]{tx.Entry.What, tx.Entry.Why, tx.Entry.Data})
	if err != nil {
		return nil, err
	}
	k.Body = string(text)
	if len(tx.steps) > 0 && !tx.irreversible {
		undo, err := json.Marshal(tx.steps)
		if err != nil {
			return nil, err
		}
		k.Undo = string(undo)
	}
	k.TextHash = k.textHash()
	k.Hash = k.hashAfter(previous)
	return k, nil
}

func (tx *Tx) store(k *link) error {
	err := tx.Insert("audit_rows", k.Seq, k.Version, k.At, k.Actor, k.Action, k.Undoes, k.Voids, k.TextHash, k.Hash)
	if err != nil {
		return err
	}
	if err := tx.Insert("audit_text", k.Seq, k.Salt, k.Body, k.Undo); err != nil {
		return err
	}
	return tx.log.db.repeat(`COMMIT`)
}

// After has f called once the transaction has committed and the writer is free, as to delete a
// file that it has disowned. A crash in between loses the call.
func (tx *Tx) After(f func()) { tx.after = append(tx.after, f) }

func (l *Log) notify(row Row) {
	for _, f := range row.after {
		f()
	}
	l.hooks.Lock()
	watchers := slices.Collect(maps.Keys(l.watchers))
	l.hooks.Unlock()
	for _, watcher := range watchers {
		(*watcher)(row)
	}
}

// Exec runs a statement. Unlike a Table's changes, it is undone only through OnUndo.
func (tx *Tx) Exec(query string, args ...any) error {
	_, err := tx.conn.ExecContext(tx.ctx, query, args...)
	return err
}

// Insert adds one row, with a value for every column, faster than Exec would.
func (tx *Tx) Insert(table string, values ...any) error { return tx.log.db.insert(table, values...) }

// Append adds many rows to a table, far faster than an INSERT for each.
func (tx *Tx) Append(table string, rows [][]driver.Value) error {
	return tx.conn.Raw(func(conn any) error {
		native, ok := conn.(driver.Conn)
		if !ok {
			return sql.ErrConnDone
		}
		appender, err := duckdb.NewAppender(native, "store", "main", table)
		if err != nil {
			return err
		}
		for _, row := range rows {
			if err := appender.AppendRow(row...); err != nil {
				return errors.Join(err, appender.Close())
			}
		}
		return appender.Close()
	})
}

// Erase deletes the text and undo data of earlier rows, and records that in this one, which
// then cannot be undone. The bytes of all that the transaction deletes leave the file at the
// next Scrub. A row that records an accepted break is left as it is.
func (tx *Tx) Erase(seqs ...int64) error {
	tx.irreversible, tx.erases = true, true
	var seq int64
	err := Each(tx, `DELETE FROM audit_text WHERE seq IN (SELECT unnest(?::BIGINT[]))
			AND seq NOT IN (SELECT seq FROM audit_rows WHERE action = ?) RETURNING seq`,
		[]any{"[" + joinSeqs(seqs) + "]", actionAccept}, []any{&seq}, func() error {
			tx.voids = append(tx.voids, seq)
			return nil
		})
	if err != nil {
		return err
	}
	slices.Sort(tx.voids)
	return tx.Exec(`INSERT INTO meta VALUES ('scrub', '')`)
}
