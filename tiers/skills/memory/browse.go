package memory

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/retrieval/facts"
	"max/tiers"
	"max/tiers/skill"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
)

// Facts returns the facts that hold, oldest first, or with history those that once did too. If
// search is not empty, only the facts that mention all its words or answer it as a question.
func (m *Memory) Facts(ctx context.Context, search string, history bool) ([]facts.Fact, error) {
	ix, err := m.index(ctx)
	if err != nil {
		return nil, err
	}
	keep := func(e *match.Entry) bool { return e.Holds() || history && e.Ended != facts.Undone }
	found := ix.About(english.Split(search), keep)
	if q, ok := english.ReadQuestion(search); ok && len(search) <= longestQuestion {
		for _, hit := range ix.Find(q, match.Search{Keep: keep}).Hits {
			found = append(found, hit.Entry)
		}
	}
	typed := strings.ToLower(strings.TrimSpace(search))
	return ix.Graph.Where(func(f facts.Fact) bool {
		e := ix.Get(f.ID)
		return keep(e) && (slices.Contains(found, e) || strings.Contains(strings.ToLower(f.Question+" "+f.Statement), typed))
	}), nil
}

// History returns a fact with all that it replaced and all that replaced it, oldest first.
func (m *Memory) History(ctx context.Context, id string) ([]facts.Fact, error) {
	graph, err := m.store.Graph(ctx)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(graph.History(id), func(f facts.Fact) bool { return f.Ended == facts.Undone }), nil
}

// Neighbours returns the facts that hold and have the entity with this key at either end.
// Around the person, "my sister is Ingrid" is given as their own link, "sister", to Ingrid.
func (m *Memory) Neighbours(ctx context.Context, key string) ([]facts.Fact, error) {
	graph, err := m.store.Graph(ctx)
	if err != nil {
		return nil, err
	}
	if key != you.Key {
		return graph.Neighbours(key), nil
	}
	touches := func(f facts.Fact) bool { return f.Subject.Key == key || f.Object.Key == key }
	around := graph.Where(func(f facts.Fact) bool {
		return f.Holds() && (touches(f) || strings.HasPrefix(strings.ToLower(f.Statement), strings.ToLower("my "+f.Subject.Name+" is ")))
	})
	for i, f := range around {
		if !touches(f) {
			around[i].Subject, around[i].Relation.Name = you, f.Subject.Name
		}
	}
	return around, nil
}

// People returns the names of the people and pets in memory, for biasing recognition. It is
// quick, and empty if the facts cannot be read.
func (m *Memory) People(ctx context.Context) []string {
	ix, err := m.index(ctx)
	if err != nil {
		return nil
	}
	return ix.People()
}

func (m *Memory) turnFor(ctx context.Context, actor, text string) (*turn, error) {
	ix, err := m.index(ctx)
	return &turn{Memory: m, Request: skill.Request{Text: strings.TrimSpace(text), Actor: actor, Now: time.Now()}, ctx: ctx, ix: ix}, err
}

func (t *turn) commit(p skill.Plan) error {
	_, err := t.log.Commit(audit.Entry{Actor: t.Actor, Action: p.Skill, What: p.Reply, Why: t.Text, Data: p.Focus}, p.Act)
	return err
}

// Correct replaces a fact with a new statement or just a new value, and returns the new fact.
func (m *Memory) Correct(ctx context.Context, actor, id, text string) (facts.Fact, error) {
	t, err := m.turnFor(ctx, actor, text)
	if err != nil {
		return facts.Fact{}, err
	}
	old, s := t.ix.Get(id), english.ReadStatement(english.FirstPerson(t.Text))
	if old == nil {
		return facts.Fact{}, facts.ErrNotFound
	}
	if len(s.Words.Terms()) == 0 || len(s.Words) > longestFact {
		return facts.Fact{}, fmt.Errorf("a fact takes from 1 to %d words; say what is right", longestFact)
	}
	t.last = focus{Question: old.Question, Facts: []string{id}}
	var p skill.Plan
	if old.Question != "" {
		l := t.answerLesson(t.Text, facts.Correction)
		p, _ = t.corrected(l, l.added[0].ID, "the answer is "+t.Text)
	} else if amended, ok := old.Said.Amend(s.Text, ""); ok && !s.Complete() {
		p, _ = t.replace(old, amended)
	} else {
		p, _ = t.replace(old, s.Text)
	}
	if err := t.commit(p); err != nil {
		return facts.Fact{}, err
	}
	graph, err := m.store.Graph(ctx)
	if err != nil {
		return facts.Fact{}, err
	}
	f, _ := graph.Get(p.Focus.(focus).Facts[0])
	return f, nil
}

// Matching returns the facts that "forget …" would mean, with their history and their copies.
func (m *Memory) Matching(ctx context.Context, what string) ([]facts.Fact, error) {
	t, err := m.turnFor(ctx, audit.Max, what)
	if err != nil {
		return nil, err
	}
	entries := t.entries([]string{t.Text})
	if len(entries) == 0 && len(t.Text) <= longestQuestion {
		entries, _ = t.meant(english.Expand(t.Text))
	}
	entries, _ = t.withCopies(entries, nil)
	return t.ix.Graph.Where(func(f facts.Fact) bool { return slices.Contains(entries, t.ix.Get(f.ID)) }), nil
}

// Forgetting is the question that says all that forgetting a fact would take.
func (m *Memory) Forgetting(ctx context.Context, id string) (string, error) {
	t, err := m.turnFor(ctx, audit.Max, "")
	if err != nil {
		return "", err
	}
	return t.forgetQuestion(t.withCopies(t.entries([]string{id}), nil)), nil
}

// Forget removes facts for good, with their history and every copy. The caller has asked the person.
func (m *Memory) Forget(ctx context.Context, actor string, ids ...string) error {
	t, err := m.turnFor(ctx, actor, "The person asked")
	if err != nil {
		return err
	}
	entries := t.entries(ids)
	if len(entries) < len(ids) || len(ids) == 0 {
		return facts.ErrNotFound
	}
	entries, quotes := t.withCopies(entries, nil)
	return t.commit(skill.Plan{Skill: "memory.forget", Answer: skill.Answer{Reply: "Forgotten.",
		Act: func(tx *audit.Tx) error { return t.erase(tx, entries, quotes) }}})
}

// ErrNothingToJudge means that a turn gave no answer from a fact, a passage or a model.
var ErrNothingToJudge = errors.New("that turn gave no answer that I can learn from")

// CanJudge reports whether "that's right" or "that's wrong" after an exchange is for memory.
func CanJudge(e skill.Exchange) bool {
	f := focusOf(e)
	return !f.empty() && f.Awaits == ""
}

// Judge is "that's right" or "that's wrong" for the turn in any audit row. It returns the reply.
func (m *Memory) Judge(ctx context.Context, actor string, seq int64, right bool) (string, error) {
	text, decide := "That's wrong", (*turn).wrong
	if right {
		text, decide = "That's right", (*turn).right
	}
	t, err := m.turnFor(ctx, actor, text)
	if err != nil {
		return "", err
	}
	rows, err := m.log.Rows(ctx, audit.Filter{Before: seq + 1, Last: 1})
	if err != nil {
		return "", err
	}
	if len(rows) == 1 && rows[0].Seq == seq {
		exchange, _ := tiers.ExchangeOf(rows[0])
		t.last = focusOf(exchange)
	}
	if t.last.empty() || t.last.Awaits != "" {
		return "", ErrNothingToJudge
	}
	p, _ := decide(t)
	return p.Reply, t.commit(p)
}
