// Package facts keeps the memory graph: entities, the relations between them, and facts, each
// with its source, its certainty and the dates between which it held. It knows no grammar.
package facts

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"max/audit"
)

// Entity is a person, a thing or a value. Those with one Key are the same.
type Entity struct {
	Key    string `json:"key"`
	Name   string `json:"name"`
	Person bool   `json:"person,omitempty"`
}

// Relation joins a subject to an object. A Single one has one object at a time.
type Relation struct {
	Name   string `json:"name"`
	Single bool   `json:"single,omitempty"`
}

// Source is the person's words behind a fact, and the audit row that recorded them.
type Source struct {
	Kind  Origin `json:"kind"`
	Quote string `json:"quote"`
	Seq   int64  `json:"seq"`
}

// Origin is how a fact was learned.
type Origin string

// The ways a fact is learned. A model's output alone is none of them.
const (
	Told       Origin = "told"
	Correction Origin = "correction"
	Confirmed  Origin = "confirmed" // the person vouched for a model's answer
	Tool       Origin = "tool"      // an MCP tool returned it; the quote ends with server, tool, arguments and time
)

// Ending is why a fact stopped holding. It is empty while the fact holds.
type Ending string

// The ways a fact ends. Only an Outdated one was ever true.
const (
	Outdated Ending = "outdated"
	Mistaken Ending = "mistaken"
	Undone   Ending = "undone" // kept so that it can be redone, and found to be forgotten
)

// Standing is all that can change about a fact.
type Standing struct {
	Certainty  float64   `json:"certainty"` // from 0 to 1
	Confirmed  time.Time `json:"confirmed,omitzero"`
	Until      time.Time `json:"until,omitzero"`
	Ended      Ending    `json:"ended,omitempty"`
	ReplacedBy string    `json:"replaced_by,omitempty"`
}

// Fact is one edge of the graph. Its JSON is a contract with scripts.
type Fact struct {
	ID string `json:"id"`
	// Statement is worded as the person would say it. With a Question, it is the answer to that.
	Statement string    `json:"statement"`
	Question  string    `json:"question,omitempty"`
	Subject   Entity    `json:"subject"`
	Relation  Relation  `json:"relation"`
	Object    Entity    `json:"object"`
	Source    Source    `json:"source"`
	From      time.Time `json:"from"`
	Standing
	Vector []float32 `json:"-"`
}

// Holds reports whether the fact is believed now.
func (f Fact) Holds() bool { return f.Ended == "" }

// Graph is every fact as of one commit, oldest first. It is never changed.
type Graph struct {
	Facts []Fact
	asOf  int64
}

// Get returns the fact with this id.
func (g *Graph) Get(id string) (Fact, bool) {
	if i, found := search(g.Facts, id); found {
		return g.Facts[i], true
	}
	return Fact{}, false
}

func search(facts []Fact, id string) (int, bool) {
	return slices.BinarySearchFunc(facts, id, func(f Fact, id string) int { return cmp.Compare(f.ID, id) })
}

// History returns a fact with all that it replaced and all that replaced it, oldest first.
func (g *Graph) History(id string) []Fact {
	line := map[string]bool{id: true}
	for grown := true; grown; {
		grown = false
		for _, f := range g.Facts {
			if f.ReplacedBy != "" && line[f.ID] != line[f.ReplacedBy] {
				line[f.ID], line[f.ReplacedBy], grown = true, true, true
			}
		}
	}
	return g.Where(func(f Fact) bool { return line[f.ID] })
}

// Where returns the facts that pass a test, oldest first.
func (g *Graph) Where(keep func(Fact) bool) []Fact {
	found := []Fact{}
	for _, f := range g.Facts {
		if keep(f) {
			found = append(found, f)
		}
	}
	return found
}

// Store reads and changes the graph. Make one for each log.
type Store struct {
	log *audit.Log
	// The newest transactions that changed and that deleted a fact. Either may not have committed.
	changed, deleted atomic.Int64

	mu    sync.Mutex
	graph *Graph
}

// New returns the store of a log, and makes its changes undoable.
func New(log *audit.Log) *Store {
	s := &Store{log: log}
	log.HandleUndo(undoer, s.undo)
	log.HandleUndoCheck(undoer, checkUndo)
	return s
}

// Graph returns the facts as of the last commit, and the same *Graph until one changes.
// It reads only the rows that changed since it last looked.
func (s *Store) Graph(ctx context.Context) (*Graph, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	seq, old := s.log.Seq(), s.graph
	if old != nil && (s.changed.Load() <= old.asOf || seq == old.asOf) {
		return old, nil
	}
	fresh, since := &Graph{asOf: seq}, int64(-1)
	if old != nil && s.deleted.Load() <= old.asOf {
		fresh.Facts, since = slices.Clone(old.Facts), old.asOf
	}
	err := s.log.Read(ctx, func(q audit.Querier) error {
		return each(q, since, func(f Fact) {
			if i, found := search(fresh.Facts, f.ID); found {
				fresh.Facts[i] = f
			} else {
				fresh.Facts = slices.Insert(fresh.Facts, i, f)
			}
		})
	})
	if err != nil {
		return nil, err
	}
	s.graph = fresh
	return fresh, nil
}
