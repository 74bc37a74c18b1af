// Package audit is MAX's one writer. It owns the database, and commits every change
// together with its row in a hash chain. docs/audit-format.md specifies what it stores.
package audit

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
)

// ErrBusy means that another process has the data folder open.
var ErrBusy = errors.New("another MAX process has the data folder open")

// Log is the open data folder. Its methods may be called from any goroutine.
type Log struct {
	dir  string
	lock *flock.Flock

	keeping sync.Mutex   // taken first; no backup that began before an erasure arrives after its scrub
	writing sync.Mutex   // held for a whole commit
	file    sync.RWMutex // readers hold it shared; replacing the file takes it whole
	db      *database
	id      string
	head    []byte
	ailing  bool // the disk or the database failed a commit
	// unsigned runs while interim rows wait for their note.
	unsigned *time.Timer

	seq     atomic.Int64
	broken  atomic.Pointer[BreakError]
	records records

	hooks     sync.Mutex
	undoers   map[string]Undoer
	checks    map[string]UndoCheck
	restorers map[string]Restorer
	watchers  map[*func(Row)]struct{}
}

// Open opens or creates the data folder, migrates it and checks the whole chain.
// A broken chain is not an error: the log opens read-only, and Broken says why.
func Open(dir string) (*Log, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w; set MAX_HOME to a folder you can write to", err)
	}
	if files, err := os.ReadDir(dir); err == nil && len(files) == 0 {
		_ = os.Chmod(dir, 0o700) // a folder that the person made for MAX; its files are private anyway
	}
	l := &Log{
		dir:       dir,
		lock:      flock.New(filepath.Join(dir, "max.lock")),
		undoers:   map[string]Undoer{},
		checks:    map[string]UndoCheck{},
		restorers: map[string]Restorer{},
		watchers:  map[*func(Row)]struct{}{},
	}
	if locked, err := l.lock.TryLock(); err != nil {
		return nil, Diagnose(dir, fmt.Errorf("cannot lock the data folder: %w", err))
	} else if !locked {
		return nil, ErrBusy
	}
	if err := l.load(); err != nil {
		if l.db != nil {
			_ = l.db.close()
		}
		_ = l.lock.Unlock()
		return nil, Diagnose(dir, err)
	}
	return l, nil
}

func (l *Log) load() (err error) {
	var upgrades []string
	if l.db, upgrades, err = openMigrated(l.path(databaseFile)); err != nil {
		return err
	}
	if err := l.db.pool.QueryRow(`SELECT value FROM meta WHERE key = 'log_id'`).Scan(&l.id); err != nil {
		return fmt.Errorf("the database has no log id: %w", err)
	}
	if err := l.records.load(l.db.pool); err != nil {
		return err
	}
	if err := l.begin(); err != nil {
		return err
	}
	if _, err := l.Verify(context.Background()); err != nil {
		return err
	}
	if len(upgrades) > 0 && l.Broken() == nil {
		_, err = l.Commit(Entry{Actor: Max, Action: "store.migrate",
			What: fmt.Sprintf("Applied the migrations %v", upgrades), Why: "A newer MAX opened the data"}, nil)
	}
	return err
}

// begin signs the empty log of a new folder, so that from then on a missing note is a break.
func (l *Log) begin() error {
	var rows int64
	if err := l.db.pool.QueryRow(`SELECT count(*) FROM audit_rows`).Scan(&rows); err != nil {
		return err
	}
	if _, err := os.Stat(l.path(noteFile)); rows > 0 || !errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return l.sign(0, genesis(l.id))
}

// Close removes erased bytes from the file, if there are any, and releases the folder.
func (l *Log) Close() error {
	l.catchUpIfDue()
	scrubbed := l.Scrub()
	l.writing.Lock()
	defer l.writing.Unlock()
	l.file.Lock()
	defer l.file.Unlock()
	return errors.Join(scrubbed, l.db.close(), l.lock.Unlock())
}

// Dir is the data folder.
func (l *Log) Dir() string { return l.dir }

// Seq is the number of the newest row. It changes with every commit.
func (l *Log) Seq() int64 { return l.seq.Load() }

// Broken is the first fault in the chain, or nil. While there is one, nothing can be committed.
func (l *Log) Broken() *BreakError { return l.broken.Load() }

// Watch calls f after each commit, on the committing goroutine and before Commit returns.
// f may read, but must be quick and must not commit.
func (l *Log) Watch(f func(Row)) (stop func()) {
	l.hooks.Lock()
	defer l.hooks.Unlock()
	l.watchers[&f] = struct{}{}
	return func() {
		l.hooks.Lock()
		defer l.hooks.Unlock()
		delete(l.watchers, &f)
	}
}

// Querier runs queries. Both a Tx and the handle given by Read are one.
type Querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

// Read runs f on one snapshot, in a transaction that the database refuses writes in.
// It does not wait for the writer. f must close its rows, and must not call Read or Commit.
func (l *Log) Read(ctx context.Context, f func(Querier) error) error {
	l.file.RLock()
	defer l.file.RUnlock()
	conn, err := l.db.pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if _, err := conn.ExecContext(context.WithoutCancel(ctx), `BEGIN TRANSACTION READ ONLY`); err != nil {
		return err
	}
	defer func() { _, _ = conn.ExecContext(context.WithoutCancel(ctx), `ROLLBACK`) }()
	return f(reader{ctx, conn})
}

type reader struct {
	ctx  context.Context
	conn *sql.Conn
}

func (r reader) Query(query string, args ...any) (*sql.Rows, error) {
	return r.conn.QueryContext(r.ctx, query, args...)
}

func (r reader) QueryRow(query string, args ...any) *sql.Row {
	return r.conn.QueryRowContext(r.ctx, query, args...)
}

// Each runs a query, scans every result row into fields, and calls f after each.
func Each(q Querier, query string, args, fields []any, f func() error) error {
	rows, err := q.Query(query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		if err := f(); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (l *Log) path(name string) string { return filepath.Join(l.dir, name) }
