package core

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

// Lifetime runs the parts' background work, and ends them in order.
type Lifetime struct {
	ctx      context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup
	resident []func(context.Context)
	closers  []func()
	last     func() error
}

// newLifetime takes what is to be closed last.
func newLifetime(last func() error) *Lifetime {
	ctx, stop := context.WithCancel(context.Background())
	return &Lifetime{ctx: ctx, stop: stop, last: last}
}

// Reside starts the work that goes on for as long as MAX does: ringing, reading, keeping the
// model warm. A one-off command does not call it.
func (l *Lifetime) Reside() {
	for _, work := range l.resident {
		l.Go(work)
	}
}

// Go runs work in the background. Close cancels its context and waits for it.
func (l *Lifetime) Go(work func(context.Context)) { l.running.Go(func() { work(l.ctx) }) }

func (l *Lifetime) whileResident(work ...func(context.Context)) {
	l.resident = append(l.resident, work...)
}

// onClose registers clean-up, which runs in reverse order once background work has ended.
func (l *Lifetime) onClose(f func()) { l.closers = append(l.closers, f) }

// Close stops all work and releases the data folder.
func (l *Lifetime) Close() error {
	l.stop()
	l.running.Wait()
	for _, f := range slices.Backward(l.closers) {
		f()
	}
	return l.last()
}

func (l *Lifetime) abandon(cause error) error { return errors.Join(cause, l.Close()) }

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
