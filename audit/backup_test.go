package audit

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func backUp(t *testing.T, l *Log) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "it's mine.bak")
	check(t, l.Backup(t.Context(), file))
	return file
}

// unzipped is all that a backup holds, end to end.
func unzipped(file string) []byte {
	archive := must(zip.OpenReader(file))
	defer archive.Close()
	var all bytes.Buffer
	for _, entry := range archive.File {
		must(io.Copy(&all, must(entry.Open())))
	}
	return all.Bytes()
}

func TestABackupAmidCommitsIsOneMomentAndRestoresElsewhere(t *testing.T) {
	l := open(t, t.TempDir())
	check(t, os.CopyFS(l.path(framesFolder), migrations))
	var writer sync.WaitGroup
	done := make(chan struct{})
	put(l, "first", "thing")
	writer.Go(func() {
		for i := 0; ; i++ {
			select {
			case <-done:
				return
			default:
				put(l, fmt.Sprint(i), "thing")
			}
		}
	})
	file := backUp(t, l)
	close(done)
	writer.Wait()
	if private, _ := l.readKeys(); bytes.Contains(unzipped(file), []byte(private)) {
		t.Error("the backup holds the signing key")
	}

	dir := filepath.Join(t.TempDir(), "new")
	restored := must(Restore(t.Context(), dir, file, CommandLine))
	other := open(t, dir)
	incomplete := len(things.All(other)) != int(restored.Rows) || other.Seq() != restored.Rows+1
	if other.Broken() != nil || incomplete || restored.Replaced != "" {
		t.Fatalf("%+v gave %d things, %d rows and the break %v",
			restored, len(things.All(other)), other.Seq(), other.Broken())
	}
	must(os.Stat(other.path("frames/0001_log.sql")))
}

func TestARestoreCanBeTakenBack(t *testing.T) {
	l := open(t, t.TempDir())
	put(l, "a", "apple")
	file := backUp(t, l)
	put(l, "b", "banana")
	if _, err := Restore(t.Context(), l.dir, file, CommandLine); !errors.Is(err, ErrBusy) {
		t.Fatal("over an open folder:", err)
	}
	for _, want := range [][]string{{"apple"}, {"apple", "banana"}} {
		check(t, l.Close())
		file = must(Restore(t.Context(), l.dir, file, CommandLine)).Replaced
		if l = open(t, l.dir); l.Broken() != nil || !slices.Equal(things.All(l), want) {
			t.Fatalf("got %v and the break %v, want %v", things.All(l), l.Broken(), want)
		}
	}
}

func TestADamagedBackupChangesNothing(t *testing.T) {
	l := filled(t, 3)
	whole := must(os.ReadFile(backUp(t, l)))
	check(t, l.db.exec(`UPDATE audit_text SET body = '{}' WHERE seq = 2`))
	forged := backUp(t, l)
	check(t, l.Close())
	before := must(os.ReadFile(l.path(databaseFile)))
	refused := func(t fataler, file string, err error) {
		if err == nil || !strings.Contains(err.Error(), "nothing was changed") || len(Backups(l.dir)) > 0 ||
			!bytes.Equal(before, must(os.ReadFile(l.path(databaseFile)))) {
			t.Fatal(file, err)
		}
	}
	_, err := Restore(t.Context(), l.dir, forged, CommandLine)
	refused(t, forged, err)

	file := filepath.Join(t.TempDir(), "damaged")
	rapid.Check(t, func(t *rapid.T) {
		damaged := slices.Clone(whole)
		if rapid.IntRange(0, 9).Draw(t, "kind") < 8 {
			damaged = damaged[:rapid.IntRange(0, len(whole)-1).Draw(t, "cut")]
		} else {
			copy(damaged[rapid.IntRange(1000, len(whole)-1000).Draw(t, "at"):], "damaged here")
		}
		check(t, os.WriteFile(file, damaged, 0o600))
		_, err := Restore(t.Context(), l.dir, file, CommandLine)
		refused(t, file, err)
	})
}

func TestThePersonsOwnBackupsAreListedWhileTheyExist(t *testing.T) {
	l := must(Open(t.TempDir()))
	defer l.Close()
	gone, file := backUp(t, l), backUp(t, l)
	check(t, os.Remove(gone))
	if all := l.AllBackups(); len(all) != 1 || all[0].Path != file || all[0].Kind != Own {
		t.Errorf("%+v", all)
	}
	if kept := Backups(l.dir); kept != nil {
		t.Errorf("forgetting would delete %+v", kept)
	}
}

func TestABackupReplacesOnlyABackup(t *testing.T) {
	l := filled(t, 1)
	check(t, l.Backup(t.Context(), backUp(t, l)))
	for _, file := range []string{l.path(keyFile), l.dir, filepath.Join(l.dir, "no", "folder")} {
		if l.Backup(t.Context(), file) == nil {
			t.Error("wrote", file)
		}
	}
}

func TestSevenDailyBackupsAreKeptAndForgettingReachesThem(t *testing.T) {
	const secret = "the code is tangerine"
	l := open(t, t.TempDir())
	seq := put(l, "a", secret)
	for _, daysAgo := range []int{8, 7, 6, 5, 4, 3, 2, 1, 1} {
		check(t, l.KeepDaily(t.Context(), time.Now().AddDate(0, 0, -daysAgo)))
	}
	kept := Backups(l.dir)
	if len(kept) != dailiesKept || !bytes.Contains(unzipped(kept[0].Path), []byte(secret)) {
		t.Fatalf("kept %v", kept)
	}
	check(t, l.Close())
	must(Restore(t.Context(), l.dir, kept[0].Path, CommandLine))
	l = open(t, l.dir)
	must(l.Commit(Entry{Actor: CommandLine, Action: "thing.forget"}, func(tx *Tx) error {
		return errors.Join(things.Delete(tx, "a"), tx.Erase(seq))
	}))
	check(t, l.Close())
	if kept = Backups(l.dir); len(kept) != 1 || bytes.Contains(unzipped(kept[0].Path), []byte(secret)) {
		t.Fatalf("after forgetting: %v", kept)
	}
	must(Restore(t.Context(), t.TempDir(), kept[0].Path, CommandLine))
}

func TestADamagedDatabaseNamesTheBackupThatMendsIt(t *testing.T) {
	l := filled(t, 3)
	check(t, l.KeepDaily(t.Context(), time.Now()))
	check(t, l.Inspect(t.Context()))
	check(t, l.Close())
	daily, whole := Backups(l.dir)[0].Path, must(os.ReadFile(l.path(databaseFile)))
	blotted := slices.Clone(whole)
	for at := 20_000; at < len(blotted); at += 100_000 {
		blotted[at]++
	}
	for name, damaged := range map[string][]byte{
		"empty":   nil,
		"cut":     whole[:len(whole)/8],
		"blotted": blotted,
		"text":    []byte("hello"),
	} {
		check(t, os.WriteFile(l.path(databaseFile), damaged, 0o600))
		if _, err := Open(l.dir); err == nil || !strings.Contains(err.Error(), `max restore "`+daily) {
			t.Fatal(name, err)
		}
		replaced := must(zip.OpenReader(must(Restore(t.Context(), l.dir, daily, CommandLine)).Replaced))
		if !bytes.Equal(must(fs.ReadFile(replaced, databaseFile)), damaged) {
			t.Error(name, "was not kept as it was")
		}
		check(t, replaced.Close())
		mended := open(t, l.dir)
		if mended.Broken() != nil || mended.Seq() != 4 {
			t.Fatal(name, mended.Broken(), mended.Seq())
		}
		check(t, mended.Close())
	}
}

func TestACommitOpensADatabaseThatShutDown(t *testing.T) {
	l := filled(t, 1)
	if l.db.exec(`SET debug_checkpoint_abort = 'before_header'; CHECKPOINT store`) == nil {
		t.Fatal("the checkpoint did not fail")
	}
	if _, err := l.Commit(Entry{Actor: Max, Action: "thing.put"}, nil); err == nil {
		t.Fatal("it committed")
	}
	if seq := put(l, "b", "banana"); seq != 2 || must(l.Verify(t.Context())).Break != nil {
		t.Fatal(seq, l.Broken())
	}
}
