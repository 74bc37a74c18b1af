package facts

import (
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"errors"
	"time"

	"max/audit"
	"max/internal/problem"
)

const undoer = "facts.standing"

// ErrNotFound means that no fact has the given id.
var ErrNotFound error = problem.New("not_found", "there is no such fact")

// change is the undo data of a fact. It holds no personal text.
type change struct {
	ID     string   `json:"id"`
	Before Standing `json:"before"`
	After  Standing `json:"after"`
}

// Add stores a fact, whose ID comes from audit.NewID, as of this transaction and citing its row.
func (s *Store) Add(tx *audit.Tx, f Fact) error {
	if f.Source.Kind == "" || f.Source.Quote == "" {
		return errors.New("a fact needs a source that can be cited")
	}
	s.changed.Store(tx.Seq)
	for _, e := range []Entity{f.Subject, f.Object} {
		const addEntity = `INSERT INTO entities SELECT $1, $2, $3 WHERE NOT EXISTS (FROM entities WHERE key = $1)`
		if err := tx.Exec(addEntity, e.Key, e.Name, e.Person); err != nil {
			return err
		}
		if e.Person {
			if err := tx.Exec(`UPDATE entities SET person = true WHERE key = ? AND NOT person`, e.Key); err != nil {
				return err
			}
		}
	}
	const addRelation = `INSERT INTO relations SELECT $1, $2 WHERE NOT EXISTS (FROM relations WHERE name = $1)`
	if err := tx.Exec(addRelation, f.Relation.Name, f.Relation.Single); err != nil {
		return err
	}
	vector, err := binary.Append([]byte{}, binary.LittleEndian, f.Vector)
	if err != nil {
		return err
	}
	if err := tx.Exec(`INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		f.ID, f.Subject.Key, f.Relation.Name, f.Object.Key, f.Statement, f.Question,
		string(f.Source.Kind), f.Source.Quote, tx.Seq,
		tx.Now.UnixNano(), nanos(f.Until), string(f.Ended), f.ReplacedBy,
		f.Certainty, nanos(f.Confirmed), tx.Seq, vector); err != nil {
		return err
	}
	return tx.OnUndo(undoer, change{f.ID, Standing{Certainty: f.Certainty, Until: tx.Now, Ended: Undone}, f.Standing})
}

// End records that a fact holds no longer. replacedBy may be empty.
func (s *Store) End(tx *audit.Tx, id string, why Ending, replacedBy string) error {
	return s.amend(tx, id, func(st *Standing) { st.Until, st.Ended, st.ReplacedBy = tx.Now, why, replacedBy })
}

// Confirm records that the person vouched for a fact, and raises its certainty to at least this.
func (s *Store) Confirm(tx *audit.Tx, id string, certainty float64) error {
	return s.amend(tx, id, func(st *Standing) { st.Certainty, st.Confirmed = max(st.Certainty, certainty), tx.Now })
}

func (s *Store) amend(tx *audit.Tx, id string, edit func(*Standing)) error {
	before, err := standing(tx, id)
	if err != nil {
		return err
	}
	after := before
	edit(&after)
	return s.write(tx, change{id, before, after})
}

func (s *Store) write(tx *audit.Tx, c change) error {
	s.changed.Store(tx.Seq)
	const update = `UPDATE facts
		SET certainty = ?, confirmed_ns = ?, until_ns = ?, ended = ?, replaced_by = ?, changed_seq = ?
		WHERE id = ?`
	if err := tx.Exec(update, c.After.Certainty, nanos(c.After.Confirmed), nanos(c.After.Until),
		string(c.After.Ended), c.After.ReplacedBy, tx.Seq, c.ID); err != nil {
		return err
	}
	return tx.OnUndo(undoer, c)
}

func (s *Store) undo(tx *audit.Tx, data json.RawMessage) error {
	back, err := reversal(tx, data)
	if err != nil {
		return err
	}
	return s.write(tx, back)
}

func checkUndo(q audit.Querier, data json.RawMessage) error {
	_, err := reversal(q, data)
	return err
}

// reversal is the change that takes back a stored one.
func reversal(q audit.Querier, data json.RawMessage) (c change, err error) {
	if err := json.Unmarshal(data, &c); err != nil {
		return c, err
	}
	now, err := standing(q, c.ID)
	if errors.Is(err, ErrNotFound) {
		return c, audit.ErrChangedSince
	} else if err != nil {
		return c, err
	}
	if now.Ended != c.After.Ended || now.ReplacedBy != c.After.ReplacedBy || !now.Confirmed.Equal(c.After.Confirmed) {
		return c, audit.ErrChangedSince
	}
	return change{c.ID, now, c.Before}, nil
}

// Delete removes facts for good, with the entities and relations that only they used. The
// caller erases the audit rows that quote them, in the same transaction.
func (s *Store) Delete(tx *audit.Tx, ids ...string) error {
	s.deleted.Store(tx.Seq)
	s.changed.Store(tx.Seq)
	tx.Irreversible()
	for _, id := range ids {
		if err := tx.Exec(`DELETE FROM facts WHERE id = ?`, id); err != nil {
			return err
		}
	}
	return tx.Exec(`DELETE FROM entities WHERE key NOT IN (SELECT subject FROM facts UNION SELECT object FROM facts);
		DELETE FROM relations WHERE name NOT IN (SELECT relation FROM facts)`)
}

func standing(q audit.Querier, id string) (st Standing, err error) {
	var confirmed, until int64
	err = q.QueryRow(`SELECT certainty, confirmed_ns, until_ns, ended, replaced_by FROM facts WHERE id = ?`, id).
		Scan(&st.Certainty, &confirmed, &until, &st.Ended, &st.ReplacedBy)
	if errors.Is(err, sql.ErrNoRows) {
		return st, ErrNotFound
	}
	st.Confirmed, st.Until = instant(confirmed), instant(until)
	return st, err
}

// each yields the facts changed after a row, in order of id.
func each(q audit.Querier, since int64, yield func(Fact)) error {
	var f Fact
	var from, until, confirmed int64
	var vector []byte
	const query = `SELECT id, statement, question,
			s.key, s.name, s.person, r.name, r.single, o.key, o.name, o.person,
			source_kind, source_quote, source_seq,
			from_ns, until_ns, ended, replaced_by, certainty, confirmed_ns, vector
		FROM facts
		JOIN entities s ON s.key = subject
		JOIN relations r ON r.name = relation
		JOIN entities o ON o.key = object
		WHERE changed_seq > ? ORDER BY id`
	into := []any{
		&f.ID, &f.Statement, &f.Question,
		&f.Subject.Key, &f.Subject.Name, &f.Subject.Person,
		&f.Relation.Name, &f.Relation.Single,
		&f.Object.Key, &f.Object.Name, &f.Object.Person,
		&f.Source.Kind, &f.Source.Quote, &f.Source.Seq,
		&from, &until, &f.Ended, &f.ReplacedBy, &f.Certainty, &confirmed, &vector,
	}
	return audit.Each(q, query, []any{since}, into, func() error {
		f.From, f.Until, f.Confirmed = instant(from), instant(until), instant(confirmed)
		f.Vector = make([]float32, len(vector)/4)
		_, err := binary.Decode(vector, binary.LittleEndian, f.Vector)
		yield(f)
		return err
	})
}

func nanos(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixNano()
}

func instant(ns int64) time.Time {
	if ns == 0 {
		return time.Time{}
	}
	return time.Unix(0, ns)
}
