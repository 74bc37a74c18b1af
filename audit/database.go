package audit

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2"
)

const (
	databaseFile = "max.duckdb"
	draftSuffix  = ".new"
	memoryLimit  = "512MB"
)

// DuckDB would otherwise download extensions on demand and take 80% of the machine's memory. With one
// thread a statement runs on its caller's, which would otherwise spin while a worker wakes up for it.
const engineOptions = "?autoinstall_known_extensions=false&autoload_known_extensions=false&threads=1" +
	"&memory_limit=" + memoryLimit

// database is one open file. Only writer ever changes it.
type database struct {
	pool   *sql.DB
	writer *sql.Conn
	// prepared holds the statements that every commit makes, which would each be planned anew.
	prepared map[string]*sql.Stmt
}

// openDatabase attaches the file by a quoted name, as the driver would read a path as a URL.
func openDatabase(path string) (*database, error) {
	if strings.Contains(path, "?") { // DuckDB would look for its write-ahead log in the wrong place
		return nil, fmt.Errorf("the database cannot be kept in %s; "+
			"set MAX_HOME to a path without a question mark", path)
	}
	prepare := fmt.Sprintf(`SET temp_directory = %s; ATTACH %s AS store;`, quote(path+".tmp"), quote(path))
	connector, err := duckdb.NewConnector(engineOptions, func(conn driver.ExecerContext) error {
		_, err := conn.ExecContext(context.Background(), prepare+`USE store`, nil)
		return err
	})
	if err != nil {
		return nil, err
	}
	db := &database{pool: sql.OpenDB(connector), prepared: map[string]*sql.Stmt{}}
	if db.writer, err = db.pool.Conn(context.Background()); err != nil {
		_ = db.pool.Close()
		return nil, err
	}
	prepare = "" // later connections find the file attached
	return db, os.Chmod(path, 0o600)
}

func (db *database) exec(query string) error {
	_, err := db.writer.ExecContext(context.Background(), query)
	return err
}

// insert adds one row to a table, in the writer's transaction.
func (db *database) insert(table string, values ...any) error {
	return db.repeat(`INSERT INTO `+table+` VALUES (?`+strings.Repeat(", ?", len(values)-1)+`)`, values...)
}

// repeat runs a statement on the writer, and keeps its plan for the next time.
func (db *database) repeat(query string, values ...any) (err error) {
	statement := db.prepared[query]
	if statement == nil {
		if statement, err = db.writer.PrepareContext(context.Background(), query); err != nil {
			return err
		}
		db.prepared[query] = statement
	}
	_, err = statement.Exec(values...)
	return err
}

func (db *database) alive() bool { return db.exec(`SELECT count(*) FROM store.meta`) == nil }

func (db *database) close() error {
	for _, statement := range db.prepared {
		_ = statement.Close()
	}
	_ = db.writer.Close()
	return db.pool.Close()
}

// create makes an empty database under another name first, as a kill could leave half a header.
func create(path string) error {
	draft := path + draftSuffix
	db, err := openDatabase(draft)
	if err != nil {
		return err
	}
	if err := db.close(); err != nil {
		return err
	}
	return replace(draft, path)
}

// rewrite copies the live data to a new file, applies change to the copy and puts it in the
// old file's place. A kill at any point leaves one whole file or the other. The database it
// returns is open even beside an error, unless it is nil.
func (db *database) rewrite(path string, change string) (*database, error) {
	draft := path + draftSuffix
	if err := removeDraft(path); err != nil {
		return db, err
	}
	// At its limit DuckDB would build a new block in the buffer of an old one, without clearing it.
	err := db.exec(fmt.Sprintf(`SET memory_limit = '-1'; CHECKPOINT store;
		ATTACH %s AS draft; COPY FROM DATABASE store TO draft;
		USE draft; %s; CHECKPOINT draft`, quote(draft), change))
	if err = errors.Join(err, db.close()); err == nil {
		err = replace(draft, path)
	}
	_ = removeDraft(path) // after a failure, it may be what fills the disk
	fresh, reopened := openDatabase(path)
	return fresh, errors.Join(err, reopened)
}

func removeDraft(path string) error {
	return errors.Join(os.RemoveAll(path+draftSuffix), os.RemoveAll(path+draftSuffix+".wal"))
}

// replace renames a file, and asks that the new name outlast a power cut.
func replace(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_ = folder.Sync() // Windows cannot
		_ = folder.Close()
	}
	return nil
}

// Scrub rewrites the file if anything was erased since the last time, as DuckDB keeps deleted
// bytes until then. It stops reads and commits for as long as copying the data takes. The
// backups in the data folder hold the erased text too, so a new one takes their place.
func (l *Log) Scrub() error {
	l.keeping.Lock()
	defer l.keeping.Unlock()
	removed, err := l.scrub()
	if err != nil || !removed {
		return err
	}
	return l.keepDaily(context.Background(), time.Now())
}

// scrub clears its mark last, so a kill at any point has it all done again.
func (l *Log) scrub() (removedBackups bool, err error) {
	l.writing.Lock()
	defer l.writing.Unlock()
	if l.Broken() != nil || l.mend() != nil { // no new backup could take the place of the old ones
		return false, nil
	}
	var due bool
	if err := l.db.pool.QueryRow(`SELECT count(*) > 0 FROM meta WHERE key = 'scrub'`).Scan(&due); err != nil || !due {
		return false, err
	}
	l.file.Lock()
	defer l.file.Unlock()
	fresh, err := l.db.rewrite(l.path(databaseFile), "")
	if fresh != nil {
		l.db = fresh
	}
	if err != nil {
		l.ailing = l.ailing || fresh == nil
		return false, cmp.Or(Writable(l.dir), err)
	}
	kept := Backups(l.dir)
	if err := removeBackups(kept); err != nil {
		return false, err
	}
	return len(kept) > 0, l.db.exec(`DELETE FROM meta WHERE key = 'scrub'`)
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
