package api

import (
	"time"

	"max/audit"
)

// Backups lists the backups that MAX keeps and the person's own, newest first.
func (a *API) Backups() []audit.Kept { return a.core.Log.AllBackups() }

// BackUp asks where to write a backup, and returns that path.
func (a *API) BackUp() (string, error) {
	path, err := a.shell.SaveAs("Back up MAX", "max-"+time.Now().Format(time.DateOnly)+audit.BackupSuffix)
	if path == "" || err != nil {
		return "", err
	}
	return path, a.core.Log.Backup(a.ctx, path)
}
