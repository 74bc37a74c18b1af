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
	"max/audit/settings"
	"max/spendgate"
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
	for moved := true; moved || !d.retire(d); {
		ctx, cancel := context.WithCancel(d.ctx)
		d.mu.Lock()
		stale := d.stale
		d.stale, d.announced, d.interrupt = false, false, cancel
		d.mu.Unlock()
		var err error
		if stale {
			d.journal, err = d.load(d.ctx, d.id)
		}
		if moved = err == nil && d.ctx.Err() == nil; moved {
			moved, err = d.next(ctx)
		}
		cancel()
		if errors.Is(err, errMovedOn) {
			moved = true
		} else if err != nil {
			if moved = false; d.ctx.Err() == nil && !errors.Is(err, ErrUnknown) {
				slog.Warn("a run cannot go on for now", "run", d.id, "error", err)
			}
		}
	}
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
		return true, d.end(j.visit, Failed, fmt.Sprintf("I couldn't finish: this version of MAX has no step %s in %s. Ask me again.", j.Step, j.Workflow))
	case j.visits[s.Name] >= s.visits:
		return true, d.end(j.visit, Failed, fmt.Sprintf("I gave up: the step %s has reached its limit of %d.", s.Name, s.visits))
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
	switch next = cmp.Or(next, s.Next[0]); {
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
	e := event{Kind: kindStep, Next: next, Patch: patch, Input: c.Input, Output: c.Output, Report: c.Report, MS: since(start)}
	entry := d.entry("run.step", "finished "+s.Name)
	entry.Interim = true
	if err != nil {
		entry = d.entry("run.step", "failed at "+s.Name)
		if e.Patch, e.Error, e.Next, entry.Why = nil, err.Error(), cmp.Or(s.OnError, End), err.Error(); attempts < s.retries {
			e.Kind, e.Next = kindRetry, ""
		}
	}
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

// countDown keeps its deadline in memory only, so a restart offers the whole window again.
func (d *runDriver) countDown(ctx context.Context) error {
	until := d.until
	if until.IsZero() {
		until = time.Now().Add(time.Duration(settings.Countdown.Number(d.log) * float64(time.Second)))
		d.setCountdown(until, false)
		d.notify()
	}
	if d.setCountdown(until, true); !sleep(ctx, time.Until(until)) {
		return nil
	}
	entry := d.entry("run.keep", "keeps its changes")
	entry.Why = "Nobody stopped it during the countdown"
	return d.add(d.journal.visit, entry, event{Kind: kindKeep})
}

func (d *runDriver) setCountdown(until time.Time, announced bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.until, d.announced = until, announced; announced {
		d.changed.Broadcast()
	}
}

func (d *runDriver) revert(change Change) error {
	visit, e := d.journal.visit, event{Kind: kindReverted, Target: change.Seq}
	entry := audit.Entry{Actor: audit.Max, Action: audit.ActionUndo, What: fmt.Sprintf("Undid row %d: %s", change.Seq, change.What),
		Why: "The person stopped or rewound the run " + d.id}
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

// collect takes the result of a paid call from the gate, once there is one.
func (d *runDriver) collect(id string) (bool, error) {
	request, err := d.config.Gate.Get(id)
	if err == nil && request.Status.Open() {
		return false, nil
	}
	e := d.journal.answering(Answer{Verdict: Approve})
	switch {
	case err != nil:
		e.Error = err.Error()
	case request.Status == spendgate.Answered:
		e.Output = string(encode(request.Response()))
	default:
		e.Error = "the cloud request " + cmp.Or(map[spendgate.Status]string{spendgate.Failed: "failed: " + request.Problem}[request.Status], "was "+string(request.Status))
	}
	if request.Charge != nil {
		e.Micros = int64(request.Charge.Amount)
	}
	return true, d.add(d.journal.visit, d.entry("run.answer", "has the result of the request "+id), e)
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
		if applied = true; e.Kind != kindChange {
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
	return audit.Entry{Actor: audit.Max, Action: action, What: "The run " + d.id + " " + did, Why: "It follows its workflow"}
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
