package runs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"max/audit"
	"max/audit/settings"
)

// countDown keeps its deadline in memory only, so a restart offers the whole window again.
func (d *runDriver) countDown(ctx context.Context) error {
	until := d.until
	if until.IsZero() {
		until = time.Now().Add(time.Duration(settings.Countdown.Number(d.log) * float64(time.Second)))
		d.setCountdown(until, false)
		d.notify()
	}
	d.setCountdown(until, true)
	if !sleep(ctx, time.Until(until)) {
		return nil
	}
	entry := d.entry("run.keep", "keeps its changes")
	entry.Why = "Nobody stopped it during the countdown"
	return d.add(d.journal.visit, entry, event{Kind: kindKeep})
}

func (d *runDriver) setCountdown(until time.Time, announced bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.until, d.announced = until, announced
	if announced {
		d.changed.Broadcast()
	}
}

// CountingDown reports whether "stop" would now reverse a run's changes.
func (r *Runner) CountingDown() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, d := range r.drivers {
		if !d.until.IsZero() {
			return true
		}
	}
	return false
}

func (d *runDriver) revert(change Change) error {
	visit, e := d.journal.visit, event{Kind: kindReverted, Target: change.Seq}
	entry := audit.Entry{
		Actor:  audit.Max,
		Action: audit.ActionUndo,
		What:   fmt.Sprintf("Undid row %d: %s", change.Seq, change.What),
		Why:    "The person stopped or rewound the run " + d.id,
	}
	var refused error
	err := d.commit(visit, entry, func(tx *audit.Tx, _ *journal) (event, error) {
		refused = tx.Undo(change.Seq)
		return e, refused
	})
	if refused == nil {
		return err
	}
	if !errors.Is(refused, audit.ErrAlreadyUndone) {
		e.Error = refused.Error()
	}
	entry = d.entry("run.step", fmt.Sprintf("did not undo row %d", change.Seq))
	entry.Why = refused.Error()
	return d.add(visit, entry, e)
}

func (j *journal) stopped() string {
	report := "Stopped."
	if slices.ContainsFunc(j.Changes, func(c Change) bool { return c.Reversed }) {
		report = "Stopped, and I've reversed my changes."
	}
	if slices.ContainsFunc(j.events, func(e event) bool { return e.Lasting }) {
		report += " What outside tools have already done stays as it is."
	}
	for _, c := range j.Changes {
		if c.Problem != "" {
			report += fmt.Sprintf(" This one stays, because %s: %s", c.Problem, c.What)
		}
	}
	return report
}
