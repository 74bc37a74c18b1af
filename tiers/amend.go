package tiers

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"max/audit"
	"max/tiers/skill"
)

// amendment changes an earlier exchange. Rows never change, so it is a row of its own.
type amendment struct {
	Seq       int64 `json:"seq"`
	Retracted bool  `json:"retracted,omitempty"`
	Words     int   `json:"words,omitempty"` // of the reply, that were spoken
}

// Tell adds an answer that arrived outside a turn to the conversation.
func (e *Engine) Tell(actor string, record skill.Record) skill.Record {
	e.acting.Lock()
	defer e.acting.Unlock()
	if seq, err := e.history.commit(actor, record, skill.Answer{}, true); err == nil {
		record.Audit = []int64{seq}
	}
	return record
}

// Retract reverses a spoken turn that was taken as finished too early, and drops it from the conversation.
func (e *Engine) Retract(record skill.Record) error {
	if len(record.Audit) == 0 {
		return nil
	}
	seq := record.Audit[0]
	return e.amend(amendment{Seq: seq, Retracted: true}, audit.Entry{Action: audit.ActionUndo,
		What: fmt.Sprintf("Took back row %d", seq), Why: "The person had not finished speaking"},
		func(tx *audit.Tx) error {
			if err := tx.Undo(seq); !errors.Is(err, audit.ErrIrreversible) {
				return err
			}
			return nil
		})
}

// Interrupted keeps in the conversation only the words of a model's reply that were spoken,
// so that the model does not build on what the person never heard.
func (e *Engine) Interrupted(record skill.Record, words int) error {
	if len(record.Audit) == 0 || record.Model == "" {
		return nil
	}
	seq := record.Audit[0]
	return e.amend(amendment{Seq: seq, Words: words}, audit.Entry{Action: "control.interrupt",
		What: fmt.Sprintf("Stopped the reply in row %d after %d words", seq, words), Why: "The person interrupted"}, nil)
}

func (e *Engine) amend(a amendment, entry audit.Entry, change func(*audit.Tx) error) error {
	e.acting.Lock()
	defer e.acting.Unlock()
	entry.Actor, entry.Data = audit.Voice, turnData{Amends: &a}
	_, err := e.log.Commit(entry, change)
	if err == nil {
		e.history.amend(a)
	}
	return err
}

func (h *history) amend(a amendment) {
	h.mu.Lock()
	defer h.mu.Unlock()
	i := slices.IndexFunc(h.exchanges, func(e skill.Exchange) bool { return e.Seq == a.Seq })
	switch {
	case i < 0:
	case a.Retracted:
		h.exchanges = slices.Delete(h.exchanges, i, i+1)
	default:
		words := strings.Fields(h.exchanges[i].Reply)
		h.exchanges[i].Reply = strings.Join(words[:min(a.Words, len(words))], " ")
	}
}
