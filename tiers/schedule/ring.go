package schedule

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"max/audit"
)

const (
	ringsFor = 5 * time.Minute // so long, a ring that nobody has answered is what "the timer" means
	keptFor  = time.Hour       // so long, it can be snoozed
)

// Ring is something that has rung lately. Its JSON is a stored format.
type Ring struct {
	ID       string          `json:"id"`     // of what rang
	Action   string          `json:"action"` // such as "timer.ring"
	At       time.Time       `json:"at"`
	Seq      int64           `json:"seq"` // its audit row
	Silenced bool            `json:"silenced,omitempty"`
	Thing    json.RawMessage `json:"thing,omitempty"`
}

const rings = audit.Table[Ring]("ring")

// Ringing reports whether the ring still waits for the person.
func (r Ring) Ringing(now time.Time) bool { return !r.Silenced && now.Sub(r.At) <= ringsFor }

// Rings lists what has rung in the last hour, oldest first.
func Rings(state audit.State, now time.Time) []Ring {
	recent := slices.DeleteFunc(rings.All(state), func(r Ring) bool { return now.Sub(r.At) > keptFor })
	slices.SortStableFunc(recent, func(a, b Ring) int { return cmp.Compare(a.Seq, b.Seq) })
	return recent
}

// Silence records that the person has heard a ring. It can still be snoozed.
func Silence(tx *audit.Tx, id string) error {
	ring, ok := rings.Get(tx, id)
	if !ok {
		return nil
	}
	ring.Silenced = true
	return tx.WithoutUndo(func() error { return rings.Put(tx, id, ring) })
}

// Drop forgets a ring, once what rang has been set again.
func Drop(tx *audit.Tx, id string) error { return rings.Delete(tx, id) }

// Forget removes the rings that hold words which are being forgotten.
func Forget(tx *audit.Tx, matches func(text string) bool) error {
	for _, ring := range rings.All(tx) {
		if !matches(string(ring.Thing)) {
			continue
		}
		if err := tx.WithoutUndo(func() error { return Drop(tx, ring.ID) }); err != nil {
			return err
		}
	}
	return nil
}

func keepRing(tx *audit.Tx, due Due, now time.Time) error {
	thing, err := json.Marshal(due.Thing)
	if err != nil {
		return err
	}
	return tx.WithoutUndo(func() error {
		for _, old := range rings.All(tx) {
			if now.Sub(old.At) > keptFor {
				if err := rings.Delete(tx, old.ID); err != nil {
					return err
				}
			}
		}
		return rings.Put(tx, due.ID, Ring{ID: due.ID, Action: due.Action, At: now, Seq: tx.Seq, Thing: thing})
	})
}
