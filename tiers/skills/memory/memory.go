// Package memory answers from what MAX was told and what it has read, before any model is
// called. It also learns from the person's response, and forgets when asked.
package memory

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"max/audit"
	"max/retrieval"
	"max/retrieval/facts"
	"max/tiers/actions"
	"max/tiers/skills/cloud"
	"max/tiers/skills/memory/match"
	"max/tiers/skills/skill"
)

// Forgetter removes another package's copies of what is being forgotten, inside that commit.
type Forgetter func(tx *audit.Tx, matches func(text string) bool) error

// Config is what memory works with. Only Embedder is required.
type Config struct {
	Embedder   match.Embedder
	Library    *retrieval.Library
	Forgetters []Forgetter
	// Kept lists the notes, list items and reminders, which questions search too.
	Kept func(now time.Time) []skill.Kept
	// Mail gives the passages of the messages that may answer a question, and of the one at a path.
	Mail func(ctx context.Context, question, path string) []retrieval.Passage
	// AfterWrong may offer a better model, once the person has called an answer wrong.
	AfterWrong func(actions.Context) *cloud.Offer
}

// Memory is the facts, and the actions that use them with the passages.
type Memory struct {
	config Config
	log    *audit.Log
	store  *facts.Store

	mu     sync.Mutex
	latest *match.Index
	// recognized is the lookup that made a sentence memory's, kept for the action that follows.
	recognized atomic.Pointer[lookup]
}

// New returns the memory kept in a log. It loads nothing yet.
func New(log *audit.Log, config Config) *Memory {
	return &Memory{config: config, log: log, store: facts.New(log)}
}

// view is memory as it stood at one moment.
type view struct {
	*Memory
	ctx context.Context
	now time.Time
	ix  *match.Index
	// topic is the answer from a file that a question may follow on from.
	topic *Answer
}

func (m *Memory) view(ctx context.Context, now time.Time) (*view, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	graph, err := m.store.Graph(ctx)
	if err != nil {
		return nil, err
	}
	if m.latest == nil || m.latest.Graph != graph {
		m.latest = match.NewIndex(graph, m.config.Embedder, m.latest)
	}
	return &view{Memory: m, ctx: ctx, now: now, ix: m.latest}, nil
}

// entries returns those of the facts that still exist.
func (v *view) entries(ids ...string) (found []*match.Entry) {
	for _, id := range ids {
		if e := v.ix.Get(id); e != nil {
			found = append(found, e)
		}
	}
	return found
}

func idsOf(entries []*match.Entry) (ids []string) {
	for _, e := range entries {
		ids = append(ids, e.ID)
	}
	return ids
}

func factsOf(entries []*match.Entry) []facts.Fact {
	found := []facts.Fact{}
	for _, e := range entries {
		found = append(found, e.Fact)
	}
	return found
}

func filter[T any](all []T, keep func(T) bool) (kept []T) {
	for _, one := range all {
		if keep(one) {
			kept = append(kept, one)
		}
	}
	return kept
}

func holds(e *match.Entry) bool { return e.Holds() }
