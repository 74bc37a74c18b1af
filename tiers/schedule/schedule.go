// Package schedule rings what is due: timers, alarms and reminders. It goes by the wall clock,
// so it is right after sleep, a restart or a change of the clock.
package schedule

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"max/audit"
	"max/internal/phrase"
)

const (
	// Go's timers stand still while the PC sleeps, so the wall clock is read this often
	// while anything is waiting.
	glance = time.Second
	// A ringing this far behind says that it is late.
	lateAfter = 5 * time.Second
)

// Due is something that will ring.
type Due struct {
	ID     string
	At     time.Time
	Action string // of its audit row, such as "timer.ring"
	Title  string // of its notification, such as "Timer"
	Text   string // what is said
	// Compose, if set, words what is said in place of Text. It runs as it rings, outside any commit.
	Compose func(now time.Time) string
	// Thing is kept with the ring, so that its skill can snooze or restart it.
	Thing any
	// Done removes it or moves it past now, in the commit that records the ringing.
	Done func(tx *audit.Tx, now time.Time) error
	// Again, for something that repeats, is its first time after the one given, or zero.
	// It keeps the repeats coming while nothing can be committed.
	Again func(after time.Time) time.Time
}

// Source lists all that a skill has waiting, due yet or not.
type Source func(audit.State) []Due

// Announcement is a ringing, to be spoken and shown.
type Announcement struct {
	ID, Action, Title, Text string
	Seq                     int64 // its audit row; 0 if it could not be stored
}

// Run rings until ctx ends. Only the resident process runs it. Nothing else rings while
// announce runs.
func Run(ctx context.Context, log *audit.Log, announce func(Announcement), sources ...Source) {
	changed := make(chan struct{}, 1)
	defer log.Watch(func(audit.Row) {
		select {
		case changed <- struct{}{}:
		default:
		}
	})()
	s := newScheduler(log, announce, sources)
	for ctx.Err() == nil {
		wait(ctx, s.ringDue(time.Now()), changed)
	}
}

// RingDue rings what is due at one moment.
func RingDue(log *audit.Log, now time.Time, announce func(Announcement), sources ...Source) {
	newScheduler(log, announce, sources).ringDue(now)
}

func wait(ctx context.Context, until time.Time, changed <-chan struct{}) {
	for {
		var tick <-chan time.Time
		if !until.IsZero() {
			left := time.Until(until.Round(0))
			if left <= 0 {
				return
			}
			tick = time.After(min(left, glance))
		}
		select {
		case <-tick:
		case <-changed:
			return
		case <-ctx.Done():
			return
		}
	}
}

type occurrence struct {
	id string
	at int64
}

func (d Due) occurrence() occurrence { return occurrence{d.ID, d.At.UnixNano()} }

type scheduler struct {
	log      *audit.Log
	announce func(Announcement)
	sources  []Source
	unstored map[occurrence]time.Time // when each last rang without a commit
}

func newScheduler(log *audit.Log, announce func(Announcement), sources []Source) *scheduler {
	return &scheduler{log: log, announce: announce, sources: sources, unstored: map[occurrence]time.Time{}}
}

func (s *scheduler) all(state audit.State) (all []Due) {
	for _, source := range s.sources {
		all = append(all, source(state)...)
	}
	slices.SortStableFunc(all, func(a, b Due) int { return a.At.Compare(b.At) })
	return all
}

// ringDue rings all that is due, and returns when to look again, or zero.
func (s *scheduler) ringDue(now time.Time) (next time.Time) {
	for _, due := range s.all(s.log) {
		at := s.nextRinging(due)
		if !at.IsZero() && !at.After(now) {
			s.ring(due, at, now)
			at = s.nextRinging(due)
		} else if _, rang := s.unstored[due.occurrence()]; rang {
			_, _ = s.commit(due, due.Text, now) // succeeds once the break is accepted
		}
		if at.After(now) && (next.IsZero() || at.Before(next)) {
			next = at
		}
	}
	return next
}

func (s *scheduler) nextRinging(due Due) time.Time {
	rang, ok := s.unstored[due.occurrence()]
	switch {
	case !ok:
		return due.At
	case due.Again != nil:
		return due.Again(rang)
	}
	return time.Time{}
}

var errWithdrawn = errors.New("changed before it rang")

func (s *scheduler) ring(due Due, at, now time.Time) {
	text := due.Text
	if due.Compose != nil {
		text = due.Compose(now)
	}
	if late := now.Round(0).Sub(at); late >= lateAfter {
		if late > time.Minute {
			late = late.Round(time.Minute)
		}
		text += " This is " + phrase.SayDuration(late) + " late."
	}
	seq, err := s.commit(due, text, now)
	if errors.Is(err, errWithdrawn) {
		return
	}
	if err != nil {
		slog.Warn("a ringing was not stored", "action", due.Action, "error", err)
		s.unstored[due.occurrence()] = now
	}
	s.announce(Announcement{ID: due.ID, Action: due.Action, Title: due.Title, Text: text, Seq: seq})
}

func (s *scheduler) commit(due Due, text string, now time.Time) (int64, error) {
	entry := audit.Entry{
		Actor:  audit.Max,
		Action: due.Action,
		What:   text,
		Why:    "It was due at " + due.At.Format(time.RFC3339),
	}
	seq, err := s.log.Commit(entry, func(tx *audit.Tx) error {
		for _, current := range s.all(tx) {
			if current.occurrence() == due.occurrence() {
				return errors.Join(current.Done(tx, now), keepRing(tx, current, now))
			}
		}
		return errWithdrawn
	})
	if err == nil {
		delete(s.unstored, due.occurrence())
	}
	return seq, err
}
