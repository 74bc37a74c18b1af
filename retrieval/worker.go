package retrieval

import (
	"context"
	"time"
)

// worker runs one kind of background work: at its start, when woken, and after the rest that
// its last pass asked for. Wakes during a pass make one more pass. Library.mu guards its fields.
type worker struct {
	library            *Library
	pass               func(context.Context) (rest time.Duration)
	bell               chan struct{}
	started, due, busy bool
}

func (w *worker) init(l *Library, pass func(context.Context) time.Duration) {
	w.library, w.pass, w.bell = l, pass, make(chan struct{}, 1)
}

func (w *worker) idle() bool { return !w.started || !w.due && !w.busy }

func (w *worker) wake() {
	w.library.mu.Lock()
	defer w.library.mu.Unlock()
	w.due = true
	select {
	case w.bell <- struct{}{}:
	default:
	}
}

func (w *worker) start() {
	l := w.library
	l.mu.Lock()
	defer l.mu.Unlock()
	if !w.started && l.ctx.Err() == nil {
		w.started, w.due = true, true
		l.work.Go(w.run)
	}
}

func (w *worker) run() {
	l := w.library
	for l.ctx.Err() == nil {
		l.change(func() {
			w.due, w.busy = false, true
			select {
			case <-w.bell:
			default:
			}
		})
		rest := w.pass(l.ctx)
		l.change(func() { w.busy = false })
		select {
		case <-w.bell:
		case <-time.After(rest):
		case <-l.ctx.Done():
		}
	}
}
