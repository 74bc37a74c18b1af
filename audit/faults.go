package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"max/internal/problem"
)

// tidy completes or removes what a kill left half done. The caller holds the folder's lock.
func tidy(dir string) error {
	if err := finishRestore(dir); err != nil {
		return fmt.Errorf("cannot finish a restore: %w", err)
	}
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		digits, ok := strings.CutPrefix(file.Name(), noteFile)
		if ok && digits != "" && strings.Trim(digits, "0123456789") == "" {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
	return errors.Join(os.RemoveAll(filepath.Join(dir, scratchFolder)), removeDraft(filepath.Join(dir, databaseFile)))
}

// Writable tries a write about the size of a database block, and says why it fails.
func Writable(dir string) error {
	probe, err := os.OpenFile(filepath.Join(dir, ".probe"), os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0o600)
	if err == nil {
		_, err = probe.Write(make([]byte, 1<<20))
		err = cmp.Or(err, probe.Close())
		_ = os.Remove(probe.Name())
	}
	switch err = withoutPath(err); {
	case err == nil:
		return nil
	case errors.Is(err, errDiskFull):
		return fmt.Errorf("the disk that holds %s is full, so MAX can save nothing; free some space", dir)
	}
	return fmt.Errorf("cannot write to the data folder %s: %w; make it writable, or set MAX_HOME to another", dir, err)
}

// Diagnose gives the cause of a failure to use the data folder, and the next step. It tells a
// full or read-only disk from a damaged database by trying a write.
func Diagnose(dir string, err error) error {
	_, fromDatabase := errors.AsType[*duckdb.Error](err)
	if _, fromDisk := errors.AsType[*fs.PathError](err); !fromDatabase && !fromDisk {
		return err
	}
	if cause := Writable(dir); cause != nil {
		return cause
	}
	if !fromDatabase || errors.Is(err, errUpgrade) {
		return err
	}
	path := filepath.Join(dir, databaseFile)
	for _, name := range []string{path, path + ".wal"} {
		if file, err := os.OpenFile(name, os.O_RDWR, 0); err == nil {
			_ = file.Close()
		} else if !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%w; let your user read and write it", err)
		}
	}
	damaged := problem.New("damaged_data", "the database %s cannot be read and seems damaged (%w)", path, err).
		With("path", path)
	if kept := dailies(dir); len(kept) > 0 {
		return damaged.With("backup", kept[0].Path).
			Advise("to go back to the newest daily backup, run: max restore \"%s\"", kept[0].Path)
	}
	return damaged.Advise("`max restore FILE` puts a backup in its place, and keeps the damaged file")
}

// failed explains a failed commit, and notes whether the disk or the database is to blame.
func (l *Log) failed(err error) error {
	if _, fromDatabase := errors.AsType[*duckdb.Error](err); !fromDatabase || l.db.alive() && Writable(l.dir) == nil {
		return err
	}
	l.ailing = true
	return Diagnose(l.dir, err)
}

// Mend returns what keeps commits from being saved, and recovers once that is gone, as the next
// commit would. It waits for the writer, and costs nothing else while all is well.
func (l *Log) Mend() error {
	l.writing.Lock()
	defer l.writing.Unlock()
	return l.mend()
}

// mend opens the database again, as DuckDB shuts down when the disk fails it during a checkpoint.
func (l *Log) mend() error {
	if !l.ailing {
		return nil
	}
	err := Writable(l.dir)
	if err == nil {
		err = l.reopen()
	}
	if err == nil {
		_, err = l.check(context.Background()) // a commit that was reported as failed may have been saved
	}
	l.ailing = err != nil
	return Diagnose(l.dir, err)
}

// Inspect reads every value of every table, which has DuckDB check each block's sum.
func (l *Log) Inspect(ctx context.Context) error {
	return Diagnose(l.dir, l.Read(ctx, func(q Querier) error {
		tables, err := names(q, `SELECT table_name FROM duckdb_tables() WHERE database_name = 'store'`)
		for _, table := range tables {
			if err == nil {
				err = q.QueryRow(fmt.Sprintf(`SELECT max(hash(whole)) FROM %q AS whole`, table)).Scan(new(any))
			}
		}
		return err
	}))
}

func (l *Log) reopen() error {
	l.file.Lock()
	defer l.file.Unlock()
	_ = l.db.close()
	fresh, err := openDatabase(l.path(databaseFile))
	if fresh != nil {
		l.db = fresh
	}
	var saved records
	if err == nil {
		err = saved.load(l.db.pool)
	}
	if err != nil {
		return err
	}
	l.records.mu.Lock()
	defer l.records.mu.Unlock()
	l.records.kinds = saved.kinds
	return nil
}
