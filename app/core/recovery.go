package core

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"max/audit"
	"max/internal/heartbeat"
)

// The parts of the data folder that can have a fault.
const (
	PartStorage = "storage"
	PartBackup  = "backup"
)

const (
	// The longest that anything may hold the writer. Rewriting a database of many gigabytes comes closest.
	writerLimit = 5 * time.Minute
	// The day's backup waits this long after the start, and is then looked for, or tried again, this often.
	backupDelay, backupRetry = 5 * time.Second, time.Minute
)

func (c *Core) openRecovery() error {
	c.whileResident(func(ctx context.Context) {
		heartbeat.Watch(ctx, PartStorage, writerLimit, func() { c.setFault(PartStorage, c.Log.Mend()) })
	})
	c.whileResident(c.keepDailyBackup)
	c.onDoctor(func(ctx context.Context) []Check {
		check := Check{Name: "database", OK: true, Detail: fmt.Sprintf("reads whole and can be written; backups kept: %d", len(c.Backups()))}
		err := audit.Writable(c.Log.Dir())
		if err == nil {
			err = c.Log.Inspect(ctx)
		}
		if err != nil {
			check.OK, check.Detail = false, err.Error()
		}
		return []Check{check}
	})
	return nil
}

// Backups lists the backups in the data folder, newest first. Log.Backup writes one elsewhere.
func (c *Core) Backups() []audit.Kept { return audit.Backups(c.Log.Dir()) }

func (c *Core) keepDailyBackup(ctx context.Context) {
	for wait := backupDelay; sleep(ctx, wait); wait = backupRetry {
		err := c.Foreground.Behind(ctx, func(ctx context.Context) error { return c.Log.KeepDaily(ctx, time.Now()) })
		if err != nil {
			err = fmt.Errorf("today's backup is not made yet: %w", err)
		}
		if ctx.Err() == nil {
			c.setFault(PartBackup, err)
		}
	}
}

// LogRestart records that the supervisor started MAX again.
func (c *Core) LogRestart(cause string) {
	_, err := c.Log.Commit(audit.Entry{Actor: audit.Max, Action: "supervisor.restart", What: "Restarted after a crash (" + cause + ")",
		Why: "The last run ended with " + cause, Data: map[string]string{"cause": cause}}, nil)
	if err != nil {
		slog.Warn("a restart was not logged", "cause", cause, "error", err)
	}
}
