package audit

import (
	"bytes"
	"context"
	"database/sql/driver"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

const things = Table[string]("thing")

type fataler interface {
	Helper()
	Fatal(...any)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Log {
	t.Helper()
	l := must(Open(dir))
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func reopen(t *testing.T, l *Log) *Log {
	t.Helper()
	check(t, l.Close())
	return open(t, l.dir)
}

func put(l *Log, id, value string) int64 {
	return must(l.Commit(Entry{Actor: CommandLine, Action: "thing.put", What: "Put " + value, Why: "asked"},
		func(tx *Tx) error { return things.Put(tx, id, value) }))
}

func undo(l *Log, seq int64) (int64, error) {
	row, err := l.Undo(context.Background(), CommandLine, seq)
	return row.Seq, err
}

func TestAChangeAndItsRowSurviveReopeningInAnotherZone(t *testing.T) {
	l := open(t, filepath.Join(t.TempDir(), "it's 100% my data#"))
	put(l, "a", "apple")
	at := must(l.Rows(t.Context(), Filter{}))[0].At

	defer func(zone *time.Location) { time.Local = zone }(time.Local)
	time.Local = time.FixedZone("far", 13*3600)
	l = reopen(t, l)
	rows := must(l.Rows(t.Context(), Filter{}))
	if l.Broken() != nil || len(rows) != 1 || rows[0].What != "Put apple" ||
		!rows[0].Undoable || !rows[0].At.Equal(at) {
		t.Fatalf("break %v, rows %+v", l.Broken(), rows)
	}
	if got := things.All(l); !slices.Equal(got, []string{"apple"}) {
		t.Fatal(got)
	}
}

func TestAFailedChangeLeavesNothing(t *testing.T) {
	l := open(t, t.TempDir())
	fault := errors.New("no")
	_, err := l.Commit(Entry{Actor: Max, Action: "thing.put"}, func(tx *Tx) error {
		check(t, things.Put(tx, "a", "apple"))
		check(t, tx.Append("records", [][]driver.Value{{"thing", "b", `"pear"`}}))
		return fault
	})
	if !errors.Is(err, fault) || len(things.All(l)) != 0 {
		t.Fatal(err, things.All(l))
	}
	if l = reopen(t, l); len(things.All(l)) != 0 || put(l, "a", "plum") != 1 {
		t.Fatal("the failed change left a trace")
	}
}

func TestOnlyTheWriterWrites(t *testing.T) {
	l := open(t, t.TempDir())
	put(l, "a", "apple")
	err := l.Read(t.Context(), func(q Querier) error { return q.QueryRow(`DELETE FROM records`).Scan(new(int)) })
	if err == nil {
		t.Error("a reader deleted records")
	}
	if _, err := Open(l.dir); !errors.Is(err, ErrBusy) {
		t.Errorf("a second open: %v", err)
	}
}

func TestUndoGoesBackAndRefusesToLoseLaterChanges(t *testing.T) {
	l := open(t, t.TempDir())
	first, second := put(l, "a", "apple"), put(l, "a", "pear")
	if _, err := undo(l, first); !errors.Is(err, ErrChangedSince) {
		t.Fatal(err)
	}
	var undos []int64
	for _, want := range []int64{second, first} {
		if got := must(l.LastChange(t.Context())).Seq; got != want {
			t.Fatalf("last change %d, want %d", got, want)
		}
		undos = append(undos, must(undo(l, want)))
	}
	if _, err := l.LastChange(t.Context()); !errors.Is(err, ErrNothingToUndo) || len(things.All(l)) != 0 {
		t.Fatal(err, things.All(l))
	}
	if _, err := undo(l, first); !errors.Is(err, ErrAlreadyUndone) {
		t.Fatal(err)
	}
	must(undo(l, undos[1]))
	if got, _ := things.Get(l, "a"); got != "apple" || must(l.LastChange(t.Context())).Seq != first {
		t.Fatalf("after a redo: %q", got)
	}
}

func TestErasedTextLeavesTheFileAndTheChainVerifies(t *testing.T) {
	const secret = "zq-the-key-is-under-the-gnome"
	l := open(t, t.TempDir())
	put(l, "kept", "apple")
	seq := put(l, "a", secret)
	must(l.Commit(Entry{Actor: Voice, Action: "memory.forget"}, func(tx *Tx) error {
		return errors.Join(things.Delete(tx, "a"), tx.Erase(seq))
	}))
	if _, err := l.LastChange(t.Context()); !errors.Is(err, ErrNothingToUndo) {
		t.Errorf("undo after forgetting would reach an older change: %v", err)
	}
	check(t, l.Scrub())
	for _, file := range must(os.ReadDir(l.dir)) {
		if bytes.Contains(must(os.ReadFile(l.path(file.Name()))), []byte(secret)) {
			t.Errorf("%s still holds the text", file.Name())
		}
	}
	put(l, "later", "pear")
	l = reopen(t, l)
	rows := must(l.Rows(t.Context(), Filter{}))
	if l.Broken() != nil || !rows[1].Erased || !slices.Equal(rows[2].Voids, []int64{seq}) {
		t.Fatalf("break %v, rows %+v", l.Broken(), rows)
	}
}

func withMigration(t *testing.T, statements string) {
	released := migrations
	newer := fstest.MapFS{"9999_test.sql": {Data: []byte(statements)}}
	for _, name := range must(fs.Glob(released, "*.sql")) {
		newer[name] = &fstest.MapFile{Data: must(fs.ReadFile(released, name))}
	}
	migrations = newer
	t.Cleanup(func() { migrations = released })
}

func TestMigrations(t *testing.T) {
	l := open(t, t.TempDir())
	put(l, "a", "apple")
	check(t, l.Close())

	t.Run("a failed one changes nothing", func(t *testing.T) {
		withMigration(t, `DELETE FROM records; SELECT no_such_column`)
		if _, err := Open(l.dir); err == nil {
			t.Fatal("opened")
		}
	})
	t.Run("a new one keeps the data, is logged, and survives a kill", func(t *testing.T) {
		withMigration(t, `ALTER TABLE meta ADD COLUMN note VARCHAR`)
		upgraded := open(t, l.dir)
		killed := t.TempDir()
		check(t, os.CopyFS(killed, os.DirFS(l.dir)))
		for _, l := range []*Log{upgraded, open(t, killed)} {
			rows := must(l.Rows(t.Context(), Filter{Action: "store."}))
			if l.Broken() != nil || len(rows) != 1 || len(things.All(l)) != 1 {
				t.Fatalf("break %v, rows %+v, things %v", l.Broken(), rows, things.All(l))
			}
		}
	})
	if _, err := Open(l.dir); err == nil || !strings.Contains(err.Error(), "newer MAX") {
		t.Fatalf("opening newer data: %v", err)
	}
}
