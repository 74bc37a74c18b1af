package core

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"max/audit"
	"max/internal/heartbeat"
	"max/internal/onnx"
	"max/tiers/actions"
	"max/tiers/runs"
)

const (
	// The longest that anything may hold the writer. Rewriting a database of many gigabytes comes closest.
	writerLimit = 5 * time.Minute
	// The day's backup waits this long after the start, and is then looked for, or tried again, this often.
	backupDelay, backupRetry = 5 * time.Second, time.Minute
	// How often old runs are looked for.
	pruneEvery = 6 * time.Hour
	// How long after a commit the database's memory is given back, and how far the heap may grow, in percent.
	shedDelay, heapHeadroom = 2 * time.Second, 25
)

func watchStorage(ctx context.Context, log *audit.Log, health *Health) {
	heartbeat.Watch(ctx, PartStorage, writerLimit, func() { health.set(PartStorage, log.Mend()) })
}

func keepDailyBackup(ctx context.Context, log *audit.Log, foreground *Foreground, health *Health) {
	for wait := backupDelay; sleep(ctx, wait); wait = backupRetry {
		err := foreground.Behind(ctx, func(ctx context.Context) error { return log.KeepDaily(ctx, time.Now()) })
		if err != nil {
			err = fmt.Errorf("today's backup is not made yet: %w", err)
		}
		if ctx.Err() == nil {
			health.set(PartBackup, err)
			shed(log) // a backup reads every block, and searches add to them without a commit
		}
	}
}

func scrubAfterErasures(ctx context.Context, log *audit.Log, foreground *Foreground) {
	scrub := func() {
		if err := log.Scrub(); err != nil {
			slog.Warn("cannot remove erased bytes from the database yet", "error", err)
		}
	}
	afterCommits(ctx, log, foreground, scrub, func(row audit.Row) bool { return row.Erases })
}

// keepLean has a resident MAX give back the memory that it is done with.
func keepLean(ctx context.Context, log *audit.Log, foreground *Foreground) {
	// Most of the heap is indexes and models' tables, which stay. By default Go would take as much again.
	defer debug.SetGCPercent(debug.SetGCPercent(heapHeadroom))
	afterCommits(ctx, log, foreground, func() {
		if sleep(ctx, shedDelay) && foreground.Wait(ctx) == nil {
			shed(log)
		}
	}, func(audit.Row) bool { return true })
}

func shed(log *audit.Log) {
	if err := log.Shed(); err != nil {
		slog.Warn("cannot give back the database's memory", "error", err)
	}
	onnx.TrimHeap()
}

// keepRuns resumes the runs that were cut short, and prunes old ones.
func keepRuns(ctx context.Context, runner *runs.Runner) {
	if err := runner.Resume(ctx); err != nil && ctx.Err() == nil {
		slog.Warn("cannot resume the runs", "error", err)
	}
	for due := true; due; due = sleep(ctx, pruneEvery) {
		if err := runner.Prune(ctx, time.Now()); err != nil && ctx.Err() == nil {
			slog.Warn("cannot delete the steps of old runs", "error", err)
		}
	}
}

// settleEffects finds out what came of the deeds that a crash cut short, and returns what to tell the person.
func settleEffects(ctx context.Context, registry *actions.Registry) []string {
	notices, err := registry.Recover(ctx)
	if err != nil {
		slog.Warn("cannot record the result of a deed that was cut short", "error", err)
	}
	return notices
}

// afterCommits calls work at the start and after matching commits, each time once no turn is on.
func afterCommits(
	ctx context.Context, log *audit.Log, foreground *Foreground, work func(), matches func(audit.Row) bool,
) {
	due := make(chan struct{}, 1)
	defer log.Watch(func(row audit.Row) {
		if matches(row) {
			select {
			case due <- struct{}{}:
			default:
			}
		}
	})()
	for foreground.Wait(ctx) == nil {
		work()
		select {
		case <-due:
		case <-ctx.Done():
		}
	}
}

// LogRestart records that the supervisor started MAX again.
func LogRestart(log *audit.Log, cause string) {
	entry := audit.Entry{
		Actor:  audit.Max,
		Action: "supervisor.restart",
		What:   "Restarted after a crash (" + cause + ")",
		Why:    "The last run ended with " + cause,
		Data:   map[string]string{"cause": cause},
	}
	if _, err := log.Commit(entry, nil); err != nil {
		slog.Warn("a restart was not logged", "cause", cause, "error", err)
	}
}
