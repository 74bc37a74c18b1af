package memory

import (
	"context"
	"slices"
	"strings"
	"time"

	"max/retrieval/facts"
	"max/tiers/actions"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
)

// Listing says which facts to list.
type Listing struct {
	Search string `json:"search,omitempty" jsonschema:"words that the facts must have, or a question"`
	All    bool   `json:"all,omitempty" jsonschema:"also the facts that no longer hold"`
}

// Listed is facts, oldest first.
type Listed struct {
	Facts []facts.Fact `json:"facts"`
}

// Reply implements actions.Result.
func (l Listed) Reply(time.Time) actions.Reply {
	lines := make([]string, len(l.Facts))
	for i, f := range l.Facts {
		lines[i] = english.Sentence(Wording(f))
	}
	return actions.Reply{Text: bullets(lines)}
}

func (v *view) list(_ actions.Context, listing Listing) (*actions.Outcome[Listed], error) {
	return actions.Answer(Listed{Facts: v.facts(listing.Search, listing.All)}), nil
}

// Facts returns the facts that hold, oldest first, or with history those that once did too. If
// search is not empty, only the facts that mention all its words or answer it as a question.
func (m *Memory) Facts(ctx context.Context, search string, history bool) ([]facts.Fact, error) {
	v, err := m.view(ctx, time.Now())
	if err != nil {
		return nil, err
	}
	return v.facts(search, history), nil
}

func (v *view) facts(search string, history bool) []facts.Fact {
	keep := func(e *match.Entry) bool { return e.Holds() || history && e.Ended != facts.Undone }
	var found []*match.Entry
	if len(search) <= longestQuestion {
		found = v.ix.About(english.Split(search), keep)
		if q, ok := english.ReadQuestion(search); ok {
			q.Personal = true
			for _, hit := range v.ix.Find(q, match.Search{Keep: keep}) {
				found = append(found, hit.Entry)
			}
		}
	}
	typed := strings.ToLower(strings.TrimSpace(search))
	return factsOf(filter(v.ix.Entries, func(e *match.Entry) bool {
		spelled := strings.Contains(strings.ToLower(e.Question+" "+e.Statement), typed)
		return keep(e) && (spelled || slices.Contains(found, e))
	}))
}

// History returns a fact with all that it replaced and all that replaced it, oldest first.
func (m *Memory) History(ctx context.Context, id string) ([]facts.Fact, error) {
	graph, err := m.store.Graph(ctx)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(graph.History(id), func(f facts.Fact) bool { return f.Ended == facts.Undone }), nil
}

// People returns the names of the people and pets in memory, for biasing recognition. It is
// quick, and empty if the facts cannot be read.
func (m *Memory) People(ctx context.Context) []string {
	v, err := m.view(ctx, time.Now())
	if err != nil {
		return nil
	}
	return v.ix.People()
}
