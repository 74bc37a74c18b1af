package memory

import (
	"context"
	"errors"
	"fmt"

	"max/audit"
	"max/retrieval/facts"
	"max/tiers/skill"
	"max/tiers/skills/memory/english"
)

// Cite plans to store words that a tool returned. Such a fact is said with a hedge, and replaces
// none of the person's own.
func (m *Memory) Cite(ctx context.Context, words, citation string) (skill.Answer, error) {
	t, err := m.turnFor(ctx, audit.Max, words)
	if err != nil {
		return skill.Answer{}, err
	}
	s := english.ReadStatement(t.Text)
	switch {
	case citation == "":
		return skill.Answer{}, errors.New("a tool's result needs a citation")
	case len(s.Words.Terms()) < 2 || len(s.Words) > longestFact:
		return skill.Answer{}, fmt.Errorf("a fact is one sentence of up to %d words", longestFact)
	}
	f := t.factOf(s, facts.Source{Kind: facts.Tool, Quote: "“" + t.Text + "”, from " + citation})
	f.Certainty = hedged
	return skill.Answer{Reply: "Remembered: " + english.Sentence(t.Text),
		Act: func(tx *audit.Tx) error { return lesson{added: []facts.Fact{f}}.apply(m.store, tx) }}, nil
}
