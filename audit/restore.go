package audit

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// restoringFolder holds verified data on its way in. Its arrival is the moment of the restore.
const restoringFolder = "restoring"

// Restored is the outcome of a restore.
type Restored struct {
	Made time.Time `json:"made"`
	Rows int64     `json:"rows"`
	// Replaced is a backup of what was there before, if anything was.
	Replaced string `json:"replaced,omitempty"`
}

// Restore puts a backup's data in dir, which must not be open and may be damaged. Nothing is
// replaced until the backup has opened and its chain has verified. A kill at any point leaves
// the old data or the new.
func Restore(ctx context.Context, dir, file, actor string) (Restored, error) {
	archive, described, err := openBackup(file)
	if err != nil {
		return Restored{}, unusable(file, err)
	}
	defer archive.Close()
	lock := flock.New(filepath.Join(dir, "max.lock"))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return Restored{}, Diagnose(dir, err)
	}
	if locked, err := lock.TryLock(); !locked {
		return Restored{}, Diagnose(dir, cmp.Or(err, ErrBusy))
	}
	defer lock.Close()
	if err := tidy(dir); err != nil {
		return Restored{}, err
	}
	staged, err := newScratch(dir)
	if err != nil {
		return Restored{}, Diagnose(dir, err)
	}
	defer func() { _ = os.RemoveAll(staged) }()
	if err := unpack(&archive.Reader, described.seal, staged); err != nil {
		return Restored{}, cmp.Or(Writable(dir), unusable(file, err))
	}
	l, err := Open(staged)
	if err != nil {
		return Restored{}, cmp.Or(Writable(dir), unusable(file, err))
	}
	restored := Restored{Made: described.Made, Rows: l.Seq()}
	if broken := l.Broken(); broken != nil {
		err = unusable(file, fmt.Errorf("its audit log is broken at row %d: %s", broken.Seq, broken.Reason))
	} else if restored.Replaced, err = l.succeed(dir, described, actor); err != nil {
		err = fmt.Errorf("nothing was restored: %w; check the free space in %s", err, dir)
	}
	if err := cmp.Or(err, l.Close(), ctx.Err()); err != nil {
		return Restored{}, err
	}
	if err := replace(staged, filepath.Join(dir, restoringFolder)); err != nil {
		return Restored{}, err
	}
	return restored, finishRestore(dir)
}

func unusable(file string, cause error) error {
	return fmt.Errorf("%s is not a whole MAX backup (%w), so nothing was changed; try another", file, cause)
}

// unpack lays a backup out as a data folder. Its key can verify and cannot sign.
func unpack(archive *zip.Reader, signed seal, dir string) error {
	if err := os.Mkdir(filepath.Join(dir, framesFolder), 0o700); err != nil {
		return err
	}
	for _, entry := range archive.File {
		name := entry.Name
		frame := path.Dir(name) == framesFolder && fs.ValidPath(name) && !strings.ContainsAny(name, `\:`)
		if name != databaseFile && name != databaseFile+".wal" && !frame {
			continue
		}
		if err := extract(entry, filepath.Join(dir, name)); err != nil {
			return fmt.Errorf("%s: %w", name, withoutPath(err))
		}
	}
	if _, err := os.Stat(filepath.Join(dir, databaseFile)); err != nil {
		return errors.New("it holds no database")
	}
	return cmp.Or(os.WriteFile(filepath.Join(dir, noteFile), []byte(signed.Note), 0o600),
		os.WriteFile(filepath.Join(dir, keyFile), []byte("none\n"+signed.Key), 0o600))
}

// extract fails if the entry does not match its checksum.
func extract(entry *zip.File, file string) error {
	from, err := entry.Open()
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(file, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return cmp.Or(err, to.Sync(), to.Close())
}

// succeed readies l to take the place of the data in dir: it keeps that data as it is, damaged
// or not, takes over its signing key, and records the restore.
func (l *Log) succeed(dir string, from manifest, actor string) (kept string, err error) {
	old := &Log{dir: dir}
	before := old.readSeal()
	what := fmt.Sprintf("Restored a backup of %s that ends at row %d", from.Made.Local().Format(time.DateTime), l.Seq())
	if _, err := os.Stat(old.path(databaseFile)); err == nil {
		if kept, err = keptPath(dir, Replaced, time.Now().Format("2006-01-02-150405.000")); err != nil {
			return "", err
		}
		if err := pack(kept, old.path(scratchFolder), before, dir, dir); err != nil {
			return "", err
		}
		what += ", and kept what it replaced as " + filepath.Base(kept)
	}
	if keys, err := os.ReadFile(old.path(keyFile)); err == nil {
		if err := atomic.WriteFile(l.path(keyFile), bytes.NewReader(keys)); err != nil {
			return "", err
		}
	}
	seq, err := l.Commit(Entry{Actor: actor, Action: "store.restore", What: what, Why: "The person restored a backup",
		Data: map[string]string{"backup_key": from.Key, "backup_note": from.Note, "replaced_note": before.Note}}, nil)
	if err != nil {
		return "", err
	}
	return kept, l.sign(seq, l.head) // unlike any other note, this one may not lag: the key has changed
}

// finishRestore moves in what is left in restoringFolder. It can be cut short and run again.
func finishRestore(dir string) error {
	from := filepath.Join(dir, restoringFolder)
	// With each name go the files that belong to the old one. The search index is built again.
	for _, names := range [][]string{
		{databaseFile, databaseFile + ".wal", "cache"},
		{databaseFile + ".wal"},
		{noteFile},
		{keyFile},
		{framesFolder},
	} {
		if _, err := os.Stat(filepath.Join(from, names[0])); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		for _, old := range names {
			if err := os.RemoveAll(filepath.Join(dir, old)); err != nil {
				return err
			}
		}
		if err := replace(filepath.Join(from, names[0]), filepath.Join(dir, names[0])); err != nil {
			return err
		}
	}
	return os.RemoveAll(from)
}
