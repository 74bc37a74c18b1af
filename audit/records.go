package audit

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
)

// Table is a named collection of small JSON records, such as timers or settings. Records are
// read from memory, and every Put and Delete can be undone with no further code. The name and
// T's JSON fields are a stored format.
type Table[T any] string

// State is where records are read: the Log, or a Tx, which also sees its own changes.
type State interface {
	record(key recordKey) json.RawMessage
	kind(kind string) map[string]json.RawMessage
}

// Get returns the record with this id.
func (t Table[T]) Get(s State, id string) (T, bool) {
	return t.decode(s.record(recordKey{string(t), id}))
}

// All returns the records in order of id.
func (t Table[T]) All(s State) []T {
	stored := s.kind(string(t))
	values := make([]T, 0, len(stored))
	for _, id := range slices.Sorted(maps.Keys(stored)) {
		if value, ok := t.decode(stored[id]); ok {
			values = append(values, value)
		}
	}
	return values
}

// Put adds or replaces a record.
func (t Table[T]) Put(tx *Tx, id string, value T) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return tx.write(recordKey{string(t), id}, encoded)
}

// Delete removes a record, if it is there.
func (t Table[T]) Delete(tx *Tx, id string) error { return tx.write(recordKey{string(t), id}, nil) }

func (t Table[T]) decode(encoded json.RawMessage) (value T, ok bool) {
	if encoded == nil {
		return value, false
	}
	err := json.Unmarshal(encoded, &value)
	if err != nil {
		slog.Error("skipped a damaged record", "table", string(t), "error", err)
	}
	return value, err == nil
}

var ids struct {
	sync.Mutex
	last int64
}

// NewID returns a record id. Ids sort in the order they were made.
func NewID() string {
	ids.Lock()
	defer ids.Unlock()
	ids.last = max(ids.last+1, time.Now().UnixMicro())
	return fmt.Sprintf("%014x%s", ids.last, strings.ToLower(rand.Text()[:4]))
}

type recordKey struct{ kind, id string }

// records mirrors the records table as of the last commit.
type records struct {
	mu    sync.RWMutex
	kinds map[string]map[string]json.RawMessage
}

func (r *records) load(q Querier) error {
	r.kinds = map[string]map[string]json.RawMessage{}
	stored := map[recordKey]json.RawMessage{}
	var key recordKey
	var body string
	err := Each(q, `SELECT kind, id, body FROM records`, nil, []any{&key.kind, &key.id, &body}, func() error {
		stored[key] = json.RawMessage(body)
		return nil
	})
	r.apply(stored)
	return err
}

func (r *records) apply(written map[recordKey]json.RawMessage) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for key, body := range written {
		if r.kinds[key.kind] == nil {
			r.kinds[key.kind] = map[string]json.RawMessage{}
		}
		overlay(r.kinds[key.kind], key.id, body)
	}
}

func overlay(kind map[string]json.RawMessage, id string, body json.RawMessage) {
	if body == nil {
		delete(kind, id)
	} else {
		kind[id] = body
	}
}

func (l *Log) record(key recordKey) json.RawMessage {
	l.records.mu.RLock()
	defer l.records.mu.RUnlock()
	return l.records.kinds[key.kind][key.id]
}

func (l *Log) kind(kind string) map[string]json.RawMessage {
	l.records.mu.RLock()
	defer l.records.mu.RUnlock()
	copied := map[string]json.RawMessage{}
	maps.Copy(copied, l.records.kinds[kind])
	return copied
}

func (tx *Tx) record(key recordKey) json.RawMessage {
	if body, written := tx.written[key]; written {
		return body
	}
	return tx.log.record(key)
}

func (tx *Tx) kind(kind string) map[string]json.RawMessage {
	stored := tx.log.kind(kind)
	for key, body := range tx.written {
		if key.kind == kind {
			overlay(stored, key.id, body)
		}
	}
	return stored
}

func (tx *Tx) write(key recordKey, body json.RawMessage) error {
	before := tx.record(key)
	if before == nil && body == nil {
		return nil
	}
	if before != nil {
		if err := tx.Exec(`DELETE FROM records WHERE kind = ? AND id = ?`, key.kind, key.id); err != nil {
			return err
		}
	}
	if body != nil {
		if err := tx.Insert("records", key.kind, key.id, string(body)); err != nil {
			return err
		}
	}
	tx.written[key] = body
	tx.steps = append(tx.steps, step{Table: key.kind, ID: key.id, Before: before, After: body})
	return nil
}
