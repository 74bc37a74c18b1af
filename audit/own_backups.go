package audit

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"

	"github.com/natefinch/atomic"
)

// ownBackupsFile lists where the person's own backups went. It is no table, because a backup must
// work while nothing can be committed, and a restore must not shorten the list.
const (
	ownBackupsFile = "own-backups.json"
	ownListed      = 20
)

// AllBackups lists the backups that MAX keeps and the person's own that are still in their places,
// newest first.
func (l *Log) AllBackups() []Kept {
	all := Backups(l.dir)
	for _, path := range l.ownBackups() {
		listed := slices.ContainsFunc(all, func(k Kept) bool { return k.Path == path })
		if info, err := os.Stat(path); err == nil && !listed {
			all = append(all, Kept{Path: path, Kind: Own, Made: info.ModTime(), Bytes: info.Size()})
		}
	}
	slices.SortFunc(all, func(a, b Kept) int { return b.Made.Compare(a.Made) })
	return all
}

func (l *Log) ownBackups() (paths []string) {
	stored, _ := os.ReadFile(l.path(ownBackupsFile)) // there may be none yet
	_ = json.Unmarshal(stored, &paths)
	return paths
}

func (l *Log) noteOwnBackup(file string) {
	others := slices.DeleteFunc(l.ownBackups(), func(path string) bool { return path == file })
	encoded, _ := json.Marshal(append(others[max(0, len(others)+1-ownListed):], file))
	_ = atomic.WriteFile(l.path(ownBackupsFile), bytes.NewReader(encoded)) // the data's disk may be full
}
