package audit

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/duckdb/duckdb-go/v2"
)

const databaseFile = "max.duckdb"

// DuckDB would otherwise download extensions on demand and take 80% of the machine's memory.
const engineOptions = "?autoinstall_known_extensions=false&autoload_known_extensions=false&memory_limit=512MB"

// database is one open file. Only writer ever changes it.
type database struct {
	pool   *sql.DB
	writer *sql.Conn
}

// openDatabase attaches the file by a quoted name, as the driver would read a path as a URL.
func openDatabase(path string) (*database, error) {
	if strings.Contains(path, "?") { // DuckDB would look for its write-ahead log in the wrong place
		return nil, fmt.Errorf("the database cannot be kept in %s; set MAX_HOME to a path without a question mark", path)
	}
	prepare := fmt.Sprintf(`SET temp_directory = %s; ATTACH %s AS store;`, quote(path+".tmp"), quote(path))
	connector, err := duckdb.NewConnector(engineOptions, func(conn driver.ExecerContext) error {
		_, err := conn.ExecContext(context.Background(), prepare+`USE store`, nil)
		return err
	})
	if err != nil {
		return nil, err
	}
	db := &database{pool: sql.OpenDB(connector)}
	if db.writer, err = db.pool.Conn(context.Background()); err != nil {
		_ = db.pool.Close()
		return nil, fmt.Errorf("cannot open the database %s: %w; restore it from a backup", path, err)
	}
	prepare = "" // later connections find the file attached
	return db, os.Chmod(path, 0o600)
}

func (db *database) exec(query string, args ...any) error {
	_, err := db.writer.ExecContext(context.Background(), query, args...)
	return err
}

func (db *database) close() error {
	_ = db.writer.Close()
	return db.pool.Close()
}

// rewrite copies the live data to a new file, applies change to the copy and puts it in the
// old file's place. A kill at any point leaves one whole file or the other. The database it
// returns is open even beside an error, unless it is nil.
func (db *database) rewrite(path string, change string) (*database, error) {
	draft := path + ".new"
	for _, stale := range []string{draft, draft + ".wal"} {
		if err := os.Remove(stale); err != nil && !errors.Is(err, os.ErrNotExist) {
			return db, err
		}
	}
	err := db.exec(fmt.Sprintf(`CHECKPOINT store; ATTACH %s AS draft; COPY FROM DATABASE store TO draft;
		USE draft; %s; CHECKPOINT draft`, quote(draft), change))
	if err = errors.Join(err, db.close()); err == nil {
		err = os.Rename(draft, path)
	}
	fresh, reopened := openDatabase(path)
	return fresh, errors.Join(err, reopened)
}

// Scrub rewrites the file if anything was erased since the last time, as DuckDB keeps deleted
// bytes until then. It stops reads and commits for as long as copying the data takes.
func (l *Log) Scrub() error {
	l.writing.Lock()
	defer l.writing.Unlock()
	var due bool
	if err := l.db.pool.QueryRow(`SELECT count(*) > 0 FROM meta WHERE key = 'scrub'`).Scan(&due); err != nil || !due {
		return err
	}
	l.file.Lock()
	defer l.file.Unlock()
	fresh, err := l.db.rewrite(l.path(databaseFile), `DELETE FROM meta WHERE key = 'scrub'`)
	if fresh != nil {
		l.db = fresh
	}
	return err
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
