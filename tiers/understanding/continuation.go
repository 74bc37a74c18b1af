package understanding

import (
	"context"
	"slices"

	"max/internal/pattern"
	"max/tiers/dialogue"
)

// plainTalk is how probable it must be that words are mere talk, for them not to continue a question.
const plainTalk = 0.8

var (
	joining = pattern.Must(`and|or|but|plus|then|also|in|at|on|to|for|from|of|with|by|called|named|every|please`)
	// A remark has a subject or a verb of its own.
	ownClause = pattern.Must(`i|you|he|she|we|they|is|are|was|were|do|does|did|can|could|will|would|have|has`)
)

// Continues reports whether rest, spoken just after a request that was taken to mean first, is the
// remainder of that request and not somebody's remark. whole is the two joined, in the first's setting.
func (u *Understanding) Continues(ctx context.Context, first Meaning, rest string, whole Request) bool {
	if first.Ending == Unfinished {
		return true
	}
	if dialogue.ReadAssent(rest) != dialogue.Neither && pattern.Plain(rest) != "please" {
		return false
	}
	joined := u.Understand(ctx, whole)
	if joined.Confidence >= compound && isAction(joined.Class) {
		return !slices.EqualFunc(joined.Readings, first.Readings, func(a, b Reading) bool {
			return a.Call.Same(b.Call)
		})
	}
	words := pattern.NewSentence(rest, nil)
	joins := words.Begins(joining)
	switch {
	case words.Has(ownClause):
		return false
	case isAction(first.Class):
		return joins && groupOf(joined.Class) == groupOf(first.Class)
	}
	return joins || u.input(ctx, Request{Sentence: Normalize(rest)}).Odds("talk") < plainTalk
}
