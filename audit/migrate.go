package audit

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// A released migration is never edited: a change to the format is a new, higher number.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

var migrations, _ = fs.Sub(migrationFiles, "migrations")

// openMigrated opens the file at the newest format. It names the migrations that upgraded
// existing data, which are none for a new file.
func openMigrated(path string) (*database, []string, error) {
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
			return db, nil, fmt.Errorf("%s was written by a newer MAX (migration %s); update MAX to open it", path, name)
		}
	}
	pending := slices.DeleteFunc(known, func(name string) bool { return slices.Contains(applied, name) })
	if len(pending) == 0 {
		return db, nil, nil
	}
	var script strings.Builder
	script.WriteString(`CREATE TABLE IF NOT EXISTS migrations (name VARCHAR NOT NULL)`)
	for _, name := range pending {
		statements, err := fs.ReadFile(migrations, name)
		if err != nil {
			return db, nil, err
		}
		fmt.Fprintf(&script, ";\n%s\n;INSERT INTO migrations VALUES (%s)", statements, quote(name))
	}
	if db, err = db.rewrite(path, script.String()); err != nil {
		return db, nil, fmt.Errorf("cannot upgrade the database, which is unchanged: %w", err)
	}
	if len(applied) == 0 {
		pending = nil
	}
	return db, pending, nil
}

func appliedMigrations(db *database) (names []string, err error) {
	var exists bool
	err = db.pool.QueryRow(`SELECT count(*) > 0 FROM duckdb_tables() WHERE table_name = 'migrations'`).Scan(&exists)
	if err != nil || !exists {
		return nil, err
	}
	var name string
	err = Each(db.pool, `SELECT name FROM migrations`, nil, []any{&name}, func() error {
		names = append(names, name)
		return nil
	})
	return names, err
}
