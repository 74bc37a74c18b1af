package dialogue

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"max/audit"
	"max/tiers/turn"
)

// amendment changes an earlier exchange. Rows never change, so it is a row of its own.
// Its JSON is a stored format.
type amendment struct {
	Seq       int64 `json:"seq"`
	Retracted bool  `json:"retracted,omitempty"`
	Heard     bool  `json:"heard,omitempty"` // the announcement has reached the person
	Words     int   `json:"words,omitempty"` // of the reply, that were spoken
}

// Retracts returns the row that this one takes back, if it does.
func Retracts(row audit.Row) (seq int64, ok bool) {
	amends := dataOf(row).Amends
	if amends == nil {
		return 0, false
	}
	return amends.Seq, amends.Retracted
}

// Retract reverses a spoken turn that was taken as finished too early, and drops it.
func (d *Dialogue) Retract(record turn.Record) error {
	if len(record.Audit) == 0 {
		return nil
	}
	seq := record.Audit[0]
	row := audit.Entry{
		Actor:  audit.Voice,
		Action: audit.ActionUndo,
		What:   fmt.Sprintf("Took back row %d", seq),
		Why:    "The person had not finished speaking",
	}
	return d.commitAmendment(amendment{Seq: seq, Retracted: true}, row, func(tx *audit.Tx) error {
		if err := tx.Undo(seq); !errors.Is(err, audit.ErrIrreversible) {
			return err
		}
		return nil
	})
}

// Interrupted keeps only the words of a model's reply that were spoken, so that the model does
// not build on what the person never heard.
func (d *Dialogue) Interrupted(record turn.Record, words int) error {
	if len(record.Audit) == 0 || record.Model == "" {
		return nil
	}
	seq := record.Audit[0]
	row := audit.Entry{
		Actor:  audit.Voice,
		Action: "control.interrupt",
		What:   fmt.Sprintf("Stopped the reply in row %d after %d words", seq, words),
		Why:    "The person interrupted",
	}
	return d.commitAmendment(amendment{Seq: seq, Words: words}, row, nil)
}

func (d *Dialogue) commitAmendment(a amendment, row audit.Entry, change func(*audit.Tx) error) error {
	row.Data = rowData{Amends: &a}
	_, err := d.log.Commit(row, change)
	if err == nil {
		d.amend(a)
	}
	return err
}

func (d *Dialogue) amend(a amendment) {
	d.mu.Lock()
	defer d.mu.Unlock()
	i := d.indexOf(a.Seq)
	switch {
	case i < 0:
	case a.Retracted:
		d.entries = slices.Delete(d.entries, i, i+1)
	case a.Heard:
		d.moveLast(i).announced = false
	default:
		words := strings.Fields(d.entries[i].Reply)
		d.entries[i].Reply = strings.Join(words[:min(a.Words, len(words))], " ")
	}
}

func (d *Dialogue) indexOf(seq int64) int {
	return slices.IndexFunc(d.entries, func(e entry) bool { return e.Seq == seq })
}

// moveLast puts an announcement where the person met it.
func (d *Dialogue) moveLast(i int) *entry {
	e := d.entries[i]
	d.entries = append(slices.Delete(d.entries, i, i+1), e)
	return &d.entries[len(d.entries)-1]
}
