package tiers

import (
	"context"
	"sync"
	"time"

	"max/tiers/actions"
)

// stream runs a turn's slow work, and keeps its reply as it grows. So a model can start before
// anyone may hear it, and the reply can be read from the start more than once.
type stream struct {
	grown *sync.Cond
	parts []string
	done  bool

	// These are valid once chunks has returned.
	plans          []actions.Plan // what is left to commit
	first, elapsed time.Duration
}

// startStream starts the model now, if it alone is to answer. Otherwise it returns nil.
func (d decision) startStream(ctx context.Context) *stream {
	if len(d.plans) != 1 || !d.plans[0].Streams() {
		return nil
	}
	return startStream(ctx, d.plans)
}

func startStream(ctx context.Context, plans []actions.Plan) *stream {
	s, start := &stream{grown: sync.NewCond(&sync.Mutex{})}, time.Now()
	say := func(text string) {
		if len(plans) > 1 {
			return // the parts are said together, after their commit
		}
		s.update(func() {
			if len(s.parts) == 0 {
				s.first = time.Since(start)
			}
			s.parts = append(s.parts, text)
		})
	}
	go func() {
		var left []actions.Plan
		for _, plan := range plans {
			left = append(left, plan.Run(ctx, say))
		}
		s.update(func() { s.plans, s.elapsed, s.done = left, time.Since(start), true })
	}()
	return s
}

func (s *stream) update(change func()) {
	s.grown.L.Lock()
	defer s.grown.L.Unlock()
	change()
	s.grown.Broadcast()
}

// chunks yields the reply from its start, and waits for each part still to come.
func (s *stream) chunks(yield func(string) bool) {
	for i := 0; ; i++ {
		s.grown.L.Lock()
		for i == len(s.parts) && !s.done {
			s.grown.Wait()
		}
		parts := s.parts
		s.grown.L.Unlock()
		if i == len(parts) || !yield(parts[i]) {
			return
		}
	}
}
