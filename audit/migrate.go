package audit

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A released migration is never edited: a change to the format is a new, higher number.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

var migrations, _ = fs.Sub(migrationFiles, "migrations")

var errUpgrade = errors.New("cannot upgrade the database, which is unchanged")

// openMigrated opens the file at the newest format. It names the migrations that upgraded
// existing data and have no audit row yet.
func openMigrated(path string) (*database, []string, error) {
	if err := tidy(filepath.Dir(path)); err != nil {
		return nil, nil, err
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(path); err != nil {
			return nil, nil, err
		}
	}
	db, err := openDatabase(path)
	if err != nil {
		return nil, nil, err
	}
	applied, err := appliedMigrations(db)
	if err != nil {
		return db, nil, err
	}
	known, err := fs.Glob(migrations, "*.sql")
	if err != nil {
		return db, nil, err
	}
	for _, name := range applied {
		if !slices.Contains(known, name) {
			return db, nil, fmt.Errorf("%s was written by a newer MAX (migration %s); update MAX to open it",
				path, name)
		}
	}
	pending := slices.DeleteFunc(known, func(name string) bool { return slices.Contains(applied, name) })
	if len(pending) > 0 {
		script, err := upgrade(pending, len(applied) > 0)
		if err != nil {
			return db, nil, err
		}
		if db, err = db.rewrite(path, script); err != nil {
			return db, nil, fmt.Errorf("%w: %w", errUpgrade, err)
		}
	}
	unlogged, err := names(db.pool, `SELECT split_part(value, ' ', 2) AS name FROM meta WHERE key = 'upgraded'
		AND split_part(value, ' ', 1)::BIGINT >=
			(SELECT coalesce(max(seq), 0) FROM audit_rows WHERE action = 'store.migrate') ORDER BY name`)
	return db, unlogged, err
}

// upgrade is the script of the pending migrations. In data that existed, each notes the row it
// came after, so that a kill before its own audit row only delays that row.
func upgrade(pending []string, existed bool) (string, error) {
	var script strings.Builder
	script.WriteString(`CREATE TABLE IF NOT EXISTS migrations (name VARCHAR NOT NULL)`)
	for _, name := range pending {
		statements, err := fs.ReadFile(migrations, name)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&script, ";\n%s\n;INSERT INTO migrations VALUES (%s)", statements, quote(name))
		if existed {
			fmt.Fprintf(&script, ";INSERT INTO meta (key, value) SELECT 'upgraded', "+
				"concat_ws(' ', coalesce(max(seq), 0), %s) FROM audit_rows", quote(name))
		}
	}
	return script.String(), nil
}

func appliedMigrations(db *database) ([]string, error) {
	var exists bool
	err := db.pool.QueryRow(`SELECT count(*) > 0 FROM duckdb_tables() WHERE table_name = 'migrations'`).Scan(&exists)
	if err != nil || !exists {
		return nil, err
	}
	return names(db.pool, `SELECT name FROM migrations`)
}

func names(q Querier, query string) (found []string, err error) {
	var name string
	err = Each(q, query, nil, []any{&name}, func() error {
		found = append(found, name)
		return nil
	})
	return found, err
}
