package find

import (
	"slices"
	"strings"

	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// throughAFact puts what a fact says in the place of its subject, and looks again: where the plumber is
// Jo Pugh, "the plumber's number" is Jo Pugh's. The person must see what that finds.
func (s *search) throughAFact(q query, need goal.Need) (Finding, bool) {
	for _, name := range namesIn(q.things()) {
		for _, fact := range s.facts(newQuery(goal.Subject{Asks: []string{name[0].Low}})) {
			further, leads := q.ledBy(english.ReadStatement(fact.passages[0].Text))
			if !leads {
				continue
			}
			found, err := s.contact(further, further.ask, need)
			if err != nil {
				found, err = s.fromMemory(further, need)
			}
			if loose, ok := s.withFewerWords(further, need, err); ok {
				found, err = loose, nil
			}
			if first := fact.lines[0].finding(); err == nil && !slices.Contains(found.Sources, first.Sources[0]) {
				found.Said, found.Sources = first.Said+" "+found.Said, append(found.Sources, first.Sources...)
				found.Topic, found.Doubtful = q.topic(), true
				return found, true
			}
		}
	}
	return Finding{}, false
}

// ledBy is the query with a statement's value in the place of its subject, if it has that subject.
func (q query) ledBy(fact english.Statement) (query, bool) {
	subject, ask := fact.Subject.Terms(), english.Split(q.ask)
	lacks := func(term string) bool { return !slices.Contains(ask.Terms(), term) }
	if len(subject) == 0 || len(fact.Value) == 0 || fact.Negative || slices.ContainsFunc(subject, lacks) {
		return q, false
	}
	named := ask.Without(func(w english.Word) bool { return !slices.Contains(subject, w.Term) })
	span := phrase.Span{Start: named[0].Start, End: named[len(named)-1].End}
	if i := slices.Index(ask, named[0]); ask.At(i - 1).Among("my our the") {
		span.Start = ask[i-1].Start
	}
	value := fact.Value.Bare().In(fact.Text)
	if named[len(named)-1].Owner {
		value += "'s"
	}
	further := q.Subject
	further.Asks, further.About = []string{strings.TrimSpace(q.ask[:span.Start] + value + q.ask[span.End:])}, ""
	return newQuery(further), true
}

// strays reports whether a finding is a fact, where the query names some other place to look.
func (q query) strays(found Finding) bool {
	return found.isFrom("memory:") && q.Source != "" && !mentions(q.Source, aFact+" "+aNote)
}
