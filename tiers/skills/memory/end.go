package memory

import (
	"slices"

	"max/retrieval/facts"
	"max/tiers/actions"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
	"max/tiers/turn"
)

// Ending names the facts that were true and are no longer.
type Ending struct {
	IDs []string `json:"ids" jsonschema:"the ids of the facts"`
}

// end keeps the facts as history.
func (v *view) end(_ actions.Context, ending Ending) (answering, error) {
	entries := filter(v.ix.Entries, func(e *match.Entry) bool {
		return e.Holds() && slices.Contains(ending.IDs, e.ID)
	})
	if len(entries) == 0 {
		return nil, actions.Refuse(actions.NotFound, "I have no such fact that still holds.")
	}
	l := v.newLesson(facts.Outdated)
	for _, e := range entries {
		l.ended[e.ID] = ""
	}
	answer := Answer{
		Text:  english.Sentence("Got it. It's no longer so that " + v.retell(entries)),
		Basis: Basis{Via: idsOf(entries), Person: personOf(entries[0].Said)},
	}
	return actions.Commit(answer, l.apply), nil
}

// How alike words and a fact must be for the words to be about it: perhaps, and plainly, with a
// margin over the next fact.
const likely, plainly, margin = 0.55, 0.75, 0.1

// ends finds the facts that words such as "I sold my Skoda" are the end of. Only a fact that shares
// a word with them can be one. sure is false if another is nearly as likely, or the likeness is slight.
func (v *view) ends(text string) (ended []*match.Entry, sure bool) {
	ranked := v.ix.Alike(text, v.belongsTo(text))
	if len(ranked) == 0 || ranked[0].Score < likely {
		return nil, false
	}
	alone := len(ranked) == 1 || ranked[1].Score < ranked[0].Score-margin
	return []*match.Entry{ranked[0].Entry}, alone && ranked[0].Score >= plainly
}

// sayEnded answers a question that only a fact that has ended would have answered.
func (v *view) sayEnded(q english.Question, e *match.Entry, exact bool) Answer {
	answer := v.tell([]*match.Entry{e}, nil)
	answer.Basis = Basis{Question: q.Text, Via: []string{e.ID}, Person: personOf(e.Said)}
	switch {
	case !exact:
		answer.Text = "I don't know. The nearest that I had no longer holds."
		answer.Certainty, answer.Sources = turn.Unknown, nil
	case q.Asks == english.YesNo:
		answer.Text = "No, not any more. " + answer.Text
	default:
		answer.Text = "I don't know of any now. You told me " + v.day(e.Until) + " that what I had no longer holds."
	}
	return answer
}
