package audit

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"time"

	"max/internal/problem"
)

// A backup is a zip file of the manifest, the database and the frames. docs/recovery.md specifies it.
const (
	backupFormat = "max backup v1"
	manifestFile = "manifest.json"
	framesFolder = "frames"
	draftPrefix  = ".max-backup-"
	// scratchFolder holds copies while they are made. It is emptied at every start.
	scratchFolder = "scratch"
	leastForCopy  = 8 << 20 // bytes, for the blocks that even an empty database has
)

// manifest has the signed note and the public key, and never the private one.
type manifest struct {
	Format string    `json:"format"`
	Made   time.Time `json:"made"`
	seal
}

// Backup writes one moment of the data to a file, while commits go on. It replaces an existing
// file only if that is a backup too.
func (l *Log) Backup(ctx context.Context, file string) error {
	if info, err := os.Stat(file); err == nil && (info.Size() > 0 || !info.Mode().IsRegular()) {
		old, _, err := openBackup(file)
		if err != nil {
			return fmt.Errorf("%s exists and is not a MAX backup; give the name of a new file", file)
		}
		_ = old.Close()
	}
	if err := l.backup(ctx, file, filepath.Dir(file)); err != nil {
		return err
	}
	l.noteOwnBackup(file)
	return nil
}

// backup drafts the file in drafts, which must be on the same disk.
func (l *Log) backup(ctx context.Context, file, drafts string) error {
	if broken := l.Broken(); broken != nil { // it could not be restored
		return broken
	}
	copied, err := l.roomForCopy(drafts)
	if err != nil {
		return Diagnose(l.dir, err)
	}
	defer func() { _ = os.RemoveAll(copied) }()
	signed, err := l.snapshot(ctx, filepath.Join(copied, databaseFile))
	if err != nil {
		return problem.New("backup_failed", "cannot copy the database: %w", err).
			With("folder", filepath.Dir(copied)).
			Advise("check the free space in %s, then run `max doctor`", filepath.Dir(copied))
	}
	if err := pack(file, drafts, signed, copied, l.dir); err != nil {
		return fmt.Errorf("cannot write %s: %w; choose a folder that exists, has room and can be written to", file, err)
	}
	return nil
}

// roomForCopy makes a folder for the copy of the database. It is on the data's own disk unless that
// lacks the room, because the backup's may be a network drive, on which DuckDB cannot lock a file.
func (l *Log) roomForCopy(elsewhere string) (string, error) {
	needed := uint64(leastForCopy)
	for _, name := range []string{databaseFile, databaseFile + ".wal"} {
		if info, err := os.Stat(l.path(name)); err == nil {
			needed += 2 * uint64(info.Size()) // the copy has a write-ahead log of its own
		}
	}
	if free, err := freeSpace(l.dir); err == nil && free < needed {
		if folder, err := os.MkdirTemp(elsewhere, draftPrefix); err == nil {
			return folder, nil
		}
	}
	return newScratch(l.dir)
}

func newScratch(dir string) (string, error) {
	scratch := filepath.Join(dir, scratchFolder)
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(scratch, "")
}

// snapshot copies the live rows, and so no erased bytes, to a new database file. It holds the
// writer only until its transaction has begun, so that the seal is of the same moment.
func (l *Log) snapshot(ctx context.Context, file string) (seal, error) {
	l.writing.Lock()
	resume := sync.OnceFunc(l.writing.Unlock)
	defer resume()
	l.file.RLock()
	defer l.file.RUnlock()
	conn, err := l.db.pool.Conn(ctx)
	if err != nil {
		return seal{}, err
	}
	defer func() { _ = conn.Close() }()
	name := "copy" + NewID()
	if _, err := conn.ExecContext(ctx, fmt.Sprintf(`ATTACH %s AS %s`, quote(file), name)); err != nil {
		return seal{}, err
	}
	defer func() {
		_, _ = conn.ExecContext(context.WithoutCancel(ctx), `ROLLBACK`) // fails after the commit
		_, _ = conn.ExecContext(context.WithoutCancel(ctx), `DETACH `+name)
	}()
	if _, err := conn.ExecContext(ctx, `BEGIN; SELECT count(*) FROM store.meta`); err != nil {
		return seal{}, err
	}
	signed := l.readSeal()
	resume()
	statements := []string{
		`COPY FROM DATABASE store TO %s`,
		`DELETE FROM %s.meta WHERE key = 'scrub'`,
		`COMMIT; CHECKPOINT %s`,
	}
	for _, statement := range statements {
		if _, err := conn.ExecContext(ctx, fmt.Sprintf(statement, name)); err != nil {
			return seal{}, err
		}
	}
	return signed, nil
}

// pack zips the database files in one folder and the frames in another.
func pack(file, drafts string, signed seal, databases, home string) (err error) {
	draft, err := os.CreateTemp(drafts, draftPrefix)
	if err != nil {
		return withoutPath(err)
	}
	defer func() {
		_ = draft.Close()
		if err != nil {
			_ = os.Remove(draft.Name())
		}
	}()
	archive := zip.NewWriter(draft)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	now := time.Now()
	add := func(name string, content io.Reader) error {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: now})
		if err == nil {
			_, err = io.Copy(entry, content)
		}
		return withoutPath(err)
	}
	described, err := json.Marshal(manifest{backupFormat, now, signed})
	if err == nil {
		err = add(manifestFile, bytes.NewReader(described))
	}
	addFile := func(dir, name string) error {
		content, err := os.Open(filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) { // no write-ahead log, or a frame that was just removed
			return nil
		} else if err != nil {
			return err
		}
		defer content.Close()
		return add(name, content)
	}
	frames, _ := os.ReadDir(filepath.Join(home, framesFolder)) // there may be none
	for _, name := range []string{databaseFile, databaseFile + ".wal"} {
		if err == nil {
			err = addFile(databases, name)
		}
	}
	for _, frame := range frames {
		if err == nil && frame.Type().IsRegular() {
			err = addFile(home, path.Join(framesFolder, frame.Name()))
		}
	}
	if err != nil {
		return err
	}
	if err := cmp.Or(archive.Close(), draft.Sync(), draft.Close()); err != nil {
		return withoutPath(err)
	}
	return replace(draft.Name(), file)
}

// withoutPath leaves out the name of a temporary file, which would only confuse.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func openBackup(file string) (*zip.ReadCloser, manifest, error) {
	var m manifest
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, m, withoutPath(err)
	}
	described, err := archive.Open(manifestFile)
	if err == nil {
		err = json.NewDecoder(io.LimitReader(described, 1<<20)).Decode(&m)
	}
	if err == nil && m.Format != backupFormat {
		err = fmt.Errorf("its format is %q, which may need a newer MAX", m.Format)
	}
	if err != nil {
		return nil, m, errors.Join(err, archive.Close())
	}
	return archive, m, nil
}
