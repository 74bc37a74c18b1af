package connections

import (
	"cmp"
	"context"
	"sync"
	"time"
)

const (
	refreshLimit = 10 * time.Minute
	glance       = 15 * time.Second // how often the connections are looked over
	firstRetry   = time.Minute
)

// Refresh brings one connection's copy up to date now.
func (s *Service) Refresh(ctx context.Context, id string) (Counts, error) {
	lock := s.lockOf(id)
	lock.Lock()
	defer lock.Unlock()
	counts, err := s.refresh(ctx, id)
	if _, gone := s.Get(id); gone == nil && ctx.Err() == nil {
		s.states.note(id, time.Now(), err)
	}
	return counts, err
}

func (s *Service) lockOf(id string) *sync.Mutex {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.refreshing[id] == nil {
		s.refreshing[id] = &sync.Mutex{}
	}
	return s.refreshing[id]
}

func (s *Service) refresh(ctx context.Context, id string) (Counts, error) {
	ctx, cancel := context.WithTimeout(ctx, refreshLimit)
	defer cancel()
	link, err := s.Link(ctx, id)
	if err != nil {
		return Counts{}, err
	}
	kind, err := s.Kind(link.Kind)
	if err != nil {
		return Counts{}, err
	}
	mirror := &Copy{ctx: ctx, service: s, of: link.Connection}
	if mirror.Tags, err = s.tags(ctx, id); err != nil {
		return Counts{}, err
	}
	if last := s.states.get(id); last.MarkOf == link.Version {
		mirror.Mark = last.Mark
	}
	err = Explain(kind.Refresh(ctx, link, mirror))
	err = cmp.Or(err, mirror.commit())
	if after, gone := s.Get(id); err == nil && gone == nil && mirror.Mark != "" {
		s.states.mark(after, mirror.Mark)
	}
	return mirror.counts, err
}

// Behind starts brief work that a commit calls for, such as sending what an undo has changed.
func (s *Service) Behind(limit time.Duration, work func(context.Context)) {
	s.behind.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), limit)
		defer cancel()
		work(ctx)
	})
}

// Wait returns when all that Behind started has ended. Call it before the log is closed.
func (s *Service) Wait() { s.behind.Wait() }

// Idle waits while a turn is on. A refresh calls it between pieces of heavy work.
func (c *Copy) Idle() error { return c.service.idle(c.ctx) }

// Run refreshes each connection at its kind's pace, until ctx ends. Only the resident MAX runs it.
// changed is called after each refresh.
func (s *Service) Run(ctx context.Context, changed func()) {
	var running sync.WaitGroup
	defer running.Wait()
	var busy sync.Map
	s.warm(ctx)
	for tick := time.Tick(glance); ; {
		for _, c := range s.All() {
			if !s.due(c, time.Now()) {
				continue
			}
			if _, already := busy.LoadOrStore(c.ID, true); already {
				continue
			}
			running.Go(func() { // a slow server holds up no other
				defer busy.Delete(c.ID)
				if s.idle(ctx) == nil {
					_, _ = s.Refresh(ctx, c.ID) // its state has the error
					s.warm(ctx)
					changed()
				}
			})
		}
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
}

// due tries again soon after the network was down. After any other fault it waits longer than
// usual, since a server may lock an account whose wrong password keeps coming.
func (s *Service) due(c Connection, now time.Time) bool {
	state, wait := s.states.get(c.ID), s.kinds[c.Kind].Every
	switch {
	case state.Fault == nil:
	case state.Offline:
		wait = min(wait, firstRetry)
	default:
		wait = max(wait, 30*firstRetry)
	}
	return now.Sub(state.Tried) >= wait || now.Before(state.Tried)
}

// warm builds the views between turns, so that no question waits for one.
func (s *Service) warm(ctx context.Context) {
	for _, build := range s.views {
		if s.idle(ctx) == nil {
			build(ctx)
		}
	}
}
