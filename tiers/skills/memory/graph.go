package memory

import (
	"context"
	"slices"
	"time"

	"max/retrieval/facts"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
)

// Edge is a relation between two people, things or values. Edges are read from the statements, so
// they do not depend on which version stored a fact. One fact may give several.
type Edge struct {
	From    facts.Entity `json:"from"`
	Label   string       `json:"label"` // in words: "husband", "allergic to"
	To      facts.Entity `json:"to"`
	Fact    string       `json:"fact"` // its id
	Wording string       `json:"wording"`
}

// Edges returns the graph of the facts that hold, oldest first. A fact's main edge is its last.
func (m *Memory) Edges(ctx context.Context) ([]Edge, error) {
	v, err := m.view(ctx, time.Now())
	if err != nil {
		return nil, err
	}
	current := filter(v.ix.Entries, holds)
	people := castOf(current)
	var edges []Edge
	for _, e := range current {
		edges = append(edges, people.edgesOf(e)...)
	}
	return edges, nil
}

// Neighbours returns the edges that have the node with this key at either end, oldest first, each once.
func (m *Memory) Neighbours(ctx context.Context, key string) (around []Edge, err error) {
	edges, err := m.Edges(ctx)
	seen := map[[3]string]bool{}
	for _, e := range edges {
		same := [3]string{e.From.Key, e.Label, e.To.Key}
		if (e.From.Key == key || e.To.Key == key) && !seen[same] {
			around, seen[same] = append(around, e), true
		}
	}
	return around, err
}

// cast is the people who have been named.
type cast struct {
	byName map[string]facts.Entity
	byRole map[string][]facts.Entity
}

func castOf(entries []*match.Entry) cast {
	c := cast{byName: map[string]facts.Entity{}, byRole: map[string][]facts.Entity{}}
	for _, e := range entries {
		s := e.Said
		if e.Question != "" || s.Name == nil || len(s.People()) == 0 {
			continue
		}
		person, role := facts.Entity{Key: s.Name.Key(), Name: s.Name.Plain(s.Text), Person: true}, s.Role.Key()
		if known, ok := c.byName[person.Key]; ok {
			person = known
		}
		c.byName[person.Key] = person
		naming := s.Links()
		at := slices.IndexFunc(naming, func(l english.Link) bool { return l.To.Key() == person.Key })
		if _, _, owned := s.Role.Owned(); !owned && at >= 0 { // "Anna has a cat called Tom"
			role = slices.Concat(naming[at].From, s.Role).Key()
		}
		if !slices.Contains(c.byRole[role], person) {
			c.byRole[role] = append(c.byRole[role], person)
		}
	}
	return c
}

func (c cast) edgesOf(e *match.Entry) (edges []Edge) {
	edge := Edge{From: e.Subject, Label: e.Relation.Name, To: e.Object, Fact: e.ID, Wording: Wording(e.Fact)}
	if e.Question != "" {
		return []Edge{edge}
	}
	links := e.Said.Links()
	for i, link := range links {
		if i < len(links)-1 && link.Label == english.Has && len(c.byRole[link.To.Key()]) == 1 {
			continue // the fact that names them has the edge
		}
		edge.From, edge.Label, edge.To = c.node(e.Said, link.From), link.Label, c.node(e.Said, link.To)
		edges = append(edges, edge)
	}
	return edges
}

// node is who or what a phrase stands for. "My sister" is Ingrid, unless there are two sisters.
func (c cast) node(s english.Statement, phrase english.Words) facts.Entity {
	if len(phrase) == 0 || len(phrase) == 1 && phrase[0].Among("i we me us") {
		return you
	}
	key := phrase.Key()
	if person, ok := c.byName[key]; ok {
		return person
	}
	if _, _, owned := phrase.Owned(); (owned || phrase[0].Low == "the") && len(c.byRole[key]) == 1 {
		return c.byRole[key][0]
	}
	name := phrase.Bare().Plain(s.Text)
	if key == "" || phrase.Any(english.Word.Numeric) { // the order of digits matters
		key = phrase.Bare().Join()
	}
	return facts.Entity{Key: key, Name: name}
}
