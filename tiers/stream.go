package tiers

import (
	"context"
	"sync"
	"time"

	"max/tiers/skill"
)

// stream keeps a generated reply as it grows, so that it can start before anyone may hear it
// and be read from the start more than once.
type stream struct {
	grown   *sync.Cond
	parts   []string
	done    bool
	answer  skill.Answer // valid once chunks has returned
	first   time.Duration
	elapsed time.Duration
}

func startStream(ctx context.Context, generate func(context.Context, func(string)) skill.Answer) *stream {
	s := &stream{grown: sync.NewCond(&sync.Mutex{})}
	update := func(change func()) {
		s.grown.L.Lock()
		defer s.grown.L.Unlock()
		change()
		s.grown.Broadcast()
	}
	go func() {
		start := time.Now()
		answer := generate(ctx, func(text string) {
			update(func() {
				if s.parts = append(s.parts, text); len(s.parts) == 1 {
					s.first = time.Since(start)
				}
			})
		})
		update(func() { s.answer, s.done, s.elapsed = answer, true, time.Since(start) })
	}()
	return s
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

// times gives the milliseconds to the first part and to the end, once chunks has returned.
func (s *stream) times() (first, total int) {
	return int(s.first.Milliseconds()), int(s.elapsed.Milliseconds())
}
