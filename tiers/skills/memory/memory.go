// Package memory answers from what MAX was told and what it has read, before any model is
// called. It also learns from the person's response, and forgets when asked.
package memory

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"

	"max/audit"
	"max/providers"
	"max/retrieval"
	"max/retrieval/facts"
	run "max/tiers/runs"
	"max/tiers/skill"
	"max/tiers/skills/answer/chat"
	"max/tiers/skills/memory/match"
)

// Forgetter removes another package's copies of what is being forgotten, inside that commit.
type Forgetter func(tx *audit.Tx, matches func(text string) bool) error

// Config is what memory works with. Only Embedder is required.
type Config struct {
	Embedder match.Embedder
	Library  *retrieval.Library
	// Model words an answer from passages when none of them plainly holds it.
	Model providers.Model
	// Otherwise answers a general question that the passages turn out not to.
	Otherwise  skill.Decider
	Forgetters []Forgetter
}

// Memory is the facts, the passages and the two deciders that use them.
type Memory struct {
	config Config
	log    *audit.Log
	store  *facts.Store

	runs      *run.Runner
	summaries *run.Workflow

	mu     sync.Mutex
	latest *match.Index
}

// New returns the memory kept in a log. It loads nothing yet.
func New(log *audit.Log, config Config) *Memory {
	return &Memory{config: config, log: log, store: facts.New(log)}
}

func (m *Memory) index(ctx context.Context) (*match.Index, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	graph, err := m.store.Graph(ctx)
	if err != nil {
		return nil, err
	}
	if m.latest == nil || m.latest.Graph != graph {
		m.latest = match.NewIndex(graph, m.config.Embedder, m.latest)
	}
	return m.latest, nil
}

// turn is one request, with the facts as they stood when it was made.
type turn struct {
	*Memory
	skill.Request
	ctx  context.Context
	ix   *match.Index
	last focus
}

type step func(*turn) (skill.Plan, bool)

// Commands decides what is plainly for memory. It is asked before the skills.
func (m *Memory) Commands() skill.Decider {
	return m.decider((*turn).confirmForgetting, (*turn).judge, (*turn).correct, (*turn).explain, (*turn).remember,
		(*turn).forget, (*turn).describe, (*turn).recallLiterally, (*turn).noticeSetting)
}

// Recall decides what memory can do with a request that no skill took.
func (m *Memory) Recall() skill.Decider {
	return m.decider((*turn).nothingToForget, (*turn).summarize, (*turn).notice, (*turn).answer)
}

func (m *Memory) decider(steps ...step) skill.Decider {
	return skill.DeciderFunc(func(ctx context.Context, r skill.Request) (skill.Plan, bool) {
		ix, err := m.index(ctx)
		if err != nil {
			if ctx.Err() == nil {
				slog.Warn("cannot read the facts", "error", err)
			}
			return skill.Plan{}, false
		}
		t := &turn{Memory: m, Request: r, ctx: ctx, ix: ix, last: focusOf(r.Last())}
		for _, step := range steps {
			if plan, ok := step(t); ok {
				return plan, true
			}
		}
		return skill.Plan{}, false
	})
}

// focus is what a reply rested on. It is stored with the turn, where the ids of facts also let
// forgetting find every turn that used one.
type focus struct {
	Question string   `json:"question,omitempty"`
	Facts    []string `json:"facts,omitempty"`
	Via      []string `json:"via,omitempty"`   // facts that were needed or mentioned besides
	Loose    bool     `json:"loose,omitempty"` // the facts were only alike in meaning
	Quotes   []quote  `json:"quotes,omitempty"`
	Answer   string   `json:"answer,omitempty"` // a model's
	Model    string   `json:"model,omitempty"`
	Person   string   `json:"person,omitempty"` // who "she" would be
	Awaits   awaited  `json:"awaits,omitempty"`
}

// awaited is what MAX has just asked for.
type awaited string

const (
	aFact          awaited = "fact"
	aCorrection    awaited = "correction"
	leaveToForget  awaited = "forget"
	leaveToEmptyIt awaited = "forget everything"
)

// quote is a sentence of a passage.
type quote struct {
	skill.Source
	Passage int64 `json:"passage"`
}

func (f focus) empty() bool { return len(f.Facts) == 0 && len(f.Quotes) == 0 && f.Answer == "" }

// focusOf says what an exchange rested on, also when a model answered it alone.
func focusOf(e skill.Exchange) (f focus) {
	switch family := skill.Family(e.Skill); {
	case family == "memory" || family == "summarize" || e.Skill == fromPassages:
		_ = json.Unmarshal(e.Focus, &f) // a turn without a focus rests on nothing
		if !f.empty() || family == "memory" {
			return f
		}
	case family != "answer":
		return f
	}
	if e.Model != "" && e.Status == skill.Answered && e.Certainty != skill.Unknown {
		f.Question, f.Answer, f.Model = e.Heard, chat.Bare(e.Reply), e.Model
	}
	return f
}

// entries returns those of the facts that still exist.
func (t *turn) entries(ids []string) (found []*match.Entry) {
	for _, id := range ids {
		if e := t.ix.Get(id); e != nil {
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

func plan(name string, answer skill.Answer) (skill.Plan, bool) {
	return skill.Plan{Skill: name, Answer: answer}, true
}

// closed is a plan for words that nothing could follow.
func closed(name string, answer skill.Answer) (skill.Plan, bool) {
	return skill.Plan{Skill: name, Answer: answer, Ending: skill.Closed}, true
}

func pass() (skill.Plan, bool) { return skill.Plan{}, false }
