package audit

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	backupsFolder = "backups"
	// BackupSuffix ends the names of the backups that MAX keeps or suggests.
	BackupSuffix = ".maxbackup"
	dailiesKept  = 7
)

// The kinds of backup.
const (
	Daily    = "daily"
	Replaced = "replaced" // what a restore replaced
	Own      = "own"      // one that the person asked for, in a place of their choice
)

// Kept is a backup on disk.
type Kept struct {
	Path  string    `json:"path"`
	Kind  string    `json:"kind"`
	Made  time.Time `json:"made"`
	Bytes int64     `json:"bytes"`
}

// Backups lists the backups that MAX keeps in a data folder, newest first.
func Backups(dir string) (kept []Kept) {
	folder := filepath.Join(dir, backupsFolder)
	files, _ := os.ReadDir(folder) // there may be none yet
	for _, file := range files {
		kind, _, _ := strings.Cut(file.Name(), "-")
		isBackup := (kind == Daily || kind == Replaced) && strings.HasSuffix(file.Name(), BackupSuffix)
		if info, err := file.Info(); err == nil && isBackup {
			kept = append(kept, Kept{
				Path:  filepath.Join(folder, file.Name()),
				Kind:  kind,
				Made:  info.ModTime(),
				Bytes: info.Size(),
			})
		}
	}
	slices.SortFunc(kept, func(a, b Kept) int { return b.Made.Compare(a.Made) })
	return kept
}

func dailies(dir string) []Kept {
	return slices.DeleteFunc(Backups(dir), func(k Kept) bool { return k.Kind != Daily })
}

func keptPath(dir, kind, stamp string) (string, error) {
	folder := filepath.Join(dir, backupsFolder)
	return filepath.Join(folder, kind+"-"+stamp+BackupSuffix), os.MkdirAll(folder, 0o700)
}

func removeBackups(kept []Kept) (err error) {
	for _, k := range kept {
		err = errors.Join(err, os.Remove(k.Path))
	}
	return err
}

// KeepDaily makes the backup of now's day unless it exists, and then keeps only the newest seven.
// An empty or broken log gets none, so that it never pushes out a good one.
func (l *Log) KeepDaily(ctx context.Context, now time.Time) error {
	l.keeping.Lock()
	defer l.keeping.Unlock()
	return l.keepDaily(ctx, now)
}

func (l *Log) keepDaily(ctx context.Context, now time.Time) error {
	if l.Seq() == 0 || l.Broken() != nil {
		return nil
	}
	file, err := keptPath(l.dir, Daily, now.Format(time.DateOnly))
	if _, missing := os.Stat(file); err != nil || missing == nil {
		return err
	}
	if err := l.backup(ctx, file, l.path(scratchFolder)); err != nil {
		return err
	}
	older := slices.DeleteFunc(dailies(l.dir), func(k Kept) bool { return k.Path == file })
	return removeBackups(older[min(len(older), dailiesKept-1):])
}
