package calendar

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/schedule"
)

const (
	lead = 10 * time.Minute // an event is announced so long before it starts
	// The events within lookAhead are worked out once, and again after relook or any change.
	lookAhead = 2 * time.Hour
	relook    = time.Hour
)

// announcement records that an occurrence has been announced for one start. Its JSON is a stored format.
type announcement struct {
	ID    string    `json:"id"`
	Start time.Time `json:"start"`
}

const announcements = audit.Table[announcement]("calendar_announced")

// upcoming is the events that start soon, and the first one after those.
type upcoming struct {
	of     *book
	at     time.Time
	events []event
}

// due runs after every commit, so it works from a short list that seldom changes.
func (d *diary) due(state audit.State) (all []schedule.Due) {
	now := d.Now()
	_, committing := state.(*audit.Tx)
	soon := d.upcoming(now, committing)
	if soon.of == nil || soon.of.revision != revision(state) {
		return nil // the commit that changed it has the scheduler look again
	}
	for _, e := range soon.events {
		mark := announcement{ID: fmt.Sprintf("%s %d", e.id(), e.Start.Unix()), Start: e.Start}
		if _, announced := announcements.Get(state, mark.ID); announced || !e.Start.After(now) {
			continue
		}
		all = append(all, schedule.Due{
			ID:     e.id(),
			At:     later(e.Start.Add(-lead), soon.at),
			Action: "calendar.ring",
			Title:  "Calendar",
			Text:   "Coming up at " + phrase.SayClock(e.Start) + ": " + e.entry().Name() + ".",
			Done:   mark.keep,
		})
	}
	for _, n := range notices.All(state) {
		all = append(all, schedule.Due{
			ID:     "notice-" + n.ID,
			At:     soon.at,
			Action: "calendar.conflict",
			Title:  "Calendar",
			Text:   n.Text,
			Done:   func(tx *audit.Tx, _ time.Time) error { return n.drop(tx) },
		})
	}
	return all
}

// upcoming reads no copy during a commit, and keeps to what the scheduler was last given.
func (d *diary) upcoming(now time.Time, committing bool) upcoming {
	d.mu.Lock()
	soon := d.soon
	d.mu.Unlock()
	if committing {
		return soon
	}
	b, err := d.book(context.Background())
	if err != nil {
		slog.Warn("cannot read the calendar", "error", err)
		return soon
	}
	if age := now.Round(0).Sub(soon.at); soon.of == b && age >= 0 && age < relook {
		return soon
	}
	edge := now.Add(lookAhead)
	events := slices.DeleteFunc(b.between(now, edge), func(e event) bool { return e.AllDay })
	next := b.first(edge, edge.AddDate(searchYears, 0, 0), 1, nil, func(e event) bool {
		return !e.AllDay && !e.Start.Before(edge)
	})
	d.mu.Lock()
	defer d.mu.Unlock()
	d.soon = upcoming{of: b, at: now.Round(0), events: append(events, next...)}
	return d.soon
}

func (a announcement) keep(tx *audit.Tx, now time.Time) error {
	return tx.WithoutUndo(func() (err error) {
		for _, old := range announcements.All(tx) {
			if now.Sub(old.Start) > day {
				err = errors.Join(err, announcements.Delete(tx, old.ID))
			}
		}
		return errors.Join(err, announcements.Put(tx, a.ID, a))
	})
}

func (n notice) drop(tx *audit.Tx) error {
	return tx.WithoutUndo(func() error { return notices.Delete(tx, n.ID) })
}
