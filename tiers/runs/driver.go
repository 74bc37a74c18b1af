package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"max/audit"
)

// retryPause grows with each failed attempt.
const retryPause = 100 * time.Millisecond

// runDriver is the one goroutine that moves a run on. It ends when the run rests.
type runDriver struct {
	*Runner
	id string

	own     sync.Mutex // parallel branches share the journal
	journal *journal

	// Guarded by Runner.mu.
	stale     bool // the database may have events that the journal lacks
	interrupt context.CancelFunc
	until     time.Time // of the countdown
	announced bool      // the countdown
}

func (d *runDriver) drive() {
	for {
		moved, err := d.turn()
		switch {
		case errors.Is(err, errMovedOn):
			continue
		case err == nil && moved:
			continue
		case err != nil && d.ctx.Err() == nil && !errors.Is(err, ErrUnknown):
			slog.Warn("a run cannot go on for now", "run", d.id, "error", err)
		}
		if d.retire(d) {
			return
		}
	}
}

// turn brings the journal up to date, and does the next thing in a way that a person can interrupt.
func (d *runDriver) turn() (moved bool, err error) {
	ctx, cancel := context.WithCancel(d.ctx)
	defer cancel()
	d.mu.Lock()
	stale := d.stale
	d.stale, d.announced, d.interrupt = false, false, cancel
	d.mu.Unlock()
	if stale {
		d.journal, err = d.load(d.ctx, d.id)
	}
	if err != nil || d.ctx.Err() != nil {
		return false, err
	}
	return d.next(ctx)
}

// next does the one thing that the journal calls for, and reports whether there was one.
func (d *runDriver) next(ctx context.Context) (bool, error) {
	j := d.journal
	if j.Status != Countdown {
		d.setCountdown(time.Time{}, false)
	}
	change, reverting := j.toRevert()
	switch {
	case reverting:
		return true, d.revert(change)
	case j.Status == Stopping:
		return true, d.end(j.visit, Cancelled, j.stopped())
	case j.Status == Countdown:
		return true, d.countDown(ctx)
	case j.Status == Waiting && j.Question.Kind == Payment:
		return d.collect(j.Question.ID)
	case j.Status != Running:
		return false, nil
	case j.Step == End && j.failure != "":
		return true, d.end(j.visit, Failed, cmp.Or(j.Report, "I couldn't finish: "+j.failure+"."))
	case j.Step == End:
		return true, d.end(j.visit, Done, j.Report)
	}
	var s step
	if w := d.workflows[j.Workflow]; w != nil {
		s = w.steps[j.Step]
	}
	switch {
	case s.do == nil:
		const missing = "I couldn't finish: this version of MAX has no step %s in %s. Ask me again."
		return true, d.end(j.visit, Failed, fmt.Sprintf(missing, j.Step, j.Workflow))
	case j.visits[s.Name] >= s.visits:
		const spent = "I gave up: the step %s has reached its limit of %d."
		return true, d.end(j.visit, Failed, fmt.Sprintf(spent, s.Name, s.visits))
	}
	return true, d.attempt(ctx, s)
}

func (d *runDriver) attempt(ctx context.Context, s step) error {
	attempts := d.journal.attempts
	if attempts > 0 && !sleep(ctx, time.Duration(attempts)*retryPause) {
		return nil
	}
	c := &Context{Context: ctx, driver: d, visit: d.journal.visit, step: s.Name}
	if s.timeout > 0 {
		var cancel context.CancelFunc
		c.Context, cancel = context.WithTimeout(ctx, s.timeout)
		defer cancel()
	}
	start := time.Now()
	patch, next, err := s.do(c, encode(d.journal.state))
	next = cmp.Or(next, s.Next[0])
	switch {
	case errors.Is(err, ErrPaused):
		if d.journal.Status == Waiting {
			d.notify()
		}
		return nil
	case err != nil && ctx.Err() != nil, errors.Is(err, errMovedOn):
		return nil
	case err != nil && c.Err() != nil:
		err = fmt.Errorf("%s took longer than %s", s.Name, s.timeout)
	case err == nil && !slices.Contains(s.Next, next):
		err = fmt.Errorf("%s has no edge to %q", s.Name, next)
	}
	e := event{Kind: kindStep, Input: c.Input, Output: c.Output, Report: c.Report, MS: since(start)}
	if err == nil {
		e.Next, e.Patch = next, patch
		entry := d.entry("run.step", "finished "+s.Name)
		entry.Interim = true
		return c.record(entry, "", e, nil)
	}
	e.Error, e.Next = err.Error(), cmp.Or(s.OnError, End)
	if attempts < s.retries {
		e.Kind, e.Next = kindRetry, ""
	}
	entry := d.entry("run.step", "failed at "+s.Name)
	entry.Why = e.Error
	return c.record(entry, "", e, nil)
}

func (d *runDriver) end(visit int, status Status, report string) error {
	entry := d.entry("run.end", "is "+string(status))
	entry.Why = report
	err := d.add(visit, entry, event{Kind: kindEnd, Status: status, Report: report})
	if err == nil && d.journal.Status != Countdown {
		d.notify()
	}
	return err
}

func (d *runDriver) add(visit int, entry audit.Entry, e event) error {
	return d.commit(visit, entry, func(*audit.Tx, *journal) (event, error) { return e, nil })
}

// commit stores one event, unless a person has ended the visit that it belongs to.
func (d *runDriver) commit(visit int, entry audit.Entry, change func(*audit.Tx, *journal) (event, error)) error {
	d.own.Lock()
	defer d.own.Unlock()
	applied := false
	_, err := d.log.Commit(entry, func(tx *audit.Tx) error {
		d.mu.Lock()
		_, touched := d.touched[d.id]
		stale := d.stale
		d.mu.Unlock()
		if touched || stale {
			fresh, err := readOne(tx, d.id)
			if err != nil {
				return errors.Join(err, errMovedOn)
			}
			d.journal = fresh
		}
		if d.journal.visit != visit {
			return errMovedOn
		}
		e, err := change(tx, d.journal)
		if err != nil {
			return err
		}
		applied = true
		if e.Kind != kindChange {
			tx.Irreversible() // undoing one row would leave the run and the rest at odds
		}
		return d.journal.add(tx, e)
	})
	if err != nil && applied {
		if stored, err := d.load(context.Background(), d.id); err == nil {
			d.journal = stored
		}
	}
	return err
}

func (d *runDriver) with(f func(*journal)) {
	d.own.Lock()
	defer d.own.Unlock()
	f(d.journal)
}

func (d *runDriver) entry(action, did string) audit.Entry {
	return audit.Entry{
		Actor:  audit.Max,
		Action: action,
		What:   "The run " + d.id + " " + did,
		Why:    "It follows its workflow",
	}
}

func (d *runDriver) notify() {
	if d.config.Notify != nil && d.follower(d.id) == nil {
		d.config.Notify(d.summary(d.journal))
	}
}

func since(start time.Time) float64 { return float64(time.Since(start).Microseconds()) / 1000 }

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
