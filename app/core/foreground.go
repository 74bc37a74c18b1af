package core

import (
	"context"
	"sync"
)

// Foreground tells background work when a turn needs the CPU. The zero value is idle.
type Foreground struct {
	mu      sync.Mutex
	turns   int
	idle    chan struct{} // closed when the last turn ends
	yielded map[*context.CancelFunc]struct{}
}

// Enter marks a turn as on until leave is called.
func (f *Foreground) Enter() (leave func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.turns++
	if f.turns == 1 {
		f.idle = make(chan struct{})
	}
	for cancel := range f.yielded {
		(*cancel)()
	}
	return sync.OnceFunc(func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.turns--
		if f.turns == 0 {
			close(f.idle)
			f.idle = nil
		}
	})
}

// Wait blocks while a turn is on. Its error is the context's.
func (f *Foreground) Wait(ctx context.Context) error {
	f.mu.Lock()
	idle := f.idle
	f.mu.Unlock()
	if idle != nil {
		select {
		case <-idle:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// Behind runs work that cannot pause, such as a model call, only between turns: a turn cancels
// it, and it starts again afterwards. It returns the error of the run that was not cut short.
func (f *Foreground) Behind(ctx context.Context, work func(context.Context) error) error {
	for f.Wait(ctx) == nil {
		attempt, cancel := context.WithCancel(ctx)
		f.mu.Lock()
		if f.yielded == nil {
			f.yielded = map[*context.CancelFunc]struct{}{}
		}
		f.yielded[&cancel] = struct{}{}
		if f.turns > 0 {
			cancel()
		}
		f.mu.Unlock()

		err := work(attempt)
		cut := attempt.Err() != nil

		f.mu.Lock()
		delete(f.yielded, &cancel)
		f.mu.Unlock()
		cancel()
		if err == nil || !cut {
			return err
		}
	}
	return ctx.Err()
}
