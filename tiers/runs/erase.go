package runs

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/audit/settings"
)

// Prune deletes the steps of runs that ended longer ago than the retention setting allows.
func (r *Runner) Prune(ctx context.Context, now time.Time) error {
	const old = `(SELECT run FROM run_events GROUP BY run HAVING ` + ended + ` AND max(at_ns) < ?)`
	days := settings.RunRetention.Number(r.log)
	cutoff := now.Add(-time.Duration(days * 24 * float64(time.Hour))).UnixNano()
	var count int
	err := r.log.Read(ctx, func(q audit.Querier) error {
		return q.QueryRow(`SELECT count(*) FROM `+old, cutoff).Scan(&count)
	})
	if err != nil || count == 0 {
		return err
	}
	entry := audit.Entry{
		Actor:  audit.Max,
		Action: "run.prune",
		What:   fmt.Sprintf("Deleted the steps of ended runs: %d", count),
		Why:    fmt.Sprintf("%s is %g", settings.RunRetention.Key, days),
	}
	_, err = r.log.Commit(entry, func(tx *audit.Tx) error {
		return tx.Exec(`DELETE FROM run_events WHERE run IN `+old, cutoff)
	})
	return err
}

// Forget deletes every run that holds matching text, finished or not, as part of the caller's commit.
// The caller erases the audit rows that match.
func (r *Runner) Forget(tx *audit.Tx, matches func(text string) bool) error {
	runs, err := read(tx, `true`)
	if err != nil {
		return err
	}
	for _, j := range runs {
		if !slices.ContainsFunc(j.events, func(e event) bool { return matches(texts(decode(encode(e)))) }) {
			continue
		}
		r.touch(tx, j.ID, true)
		if err := r.withdraw(tx, j); err != nil {
			return err
		}
		if err := tx.Exec(`DELETE FROM run_events WHERE run = ?`, j.ID); err != nil {
			return err
		}
		if err := tx.Erase(); err != nil { // so that the bytes leave the file
			return err
		}
	}
	return nil
}

// texts joins the strings in a JSON value.
func texts(value any) string {
	var all strings.Builder
	switch v := value.(type) {
	case string:
		return v + "\n"
	case []any:
		for _, item := range v {
			all.WriteString(texts(item))
		}
	case map[string]any:
		for _, item := range v {
			all.WriteString(texts(item))
		}
	}
	return all.String()
}
