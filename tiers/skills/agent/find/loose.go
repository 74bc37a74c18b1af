package find

import (
	"slices"
	"strings"

	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
)

// isJotted reports whether a finding is from a note or a fact.
func (f Finding) isJotted() bool { return f.isFrom("note:") || f.isFrom("memory:") }

func (f Finding) isFrom(place string) bool {
	return len(f.Sources) > 0 && strings.HasPrefix(f.Sources[0].Path, place)
}

// withFewerWords tries a search that has failed without some of its names, which a text may leave unsaid.
// The person must see what that finds.
func (s *search) withFewerWords(q query, need goal.Need, failure error) (Finding, bool) {
	if failure == nil || s.glancing {
		return Finding{}, false
	}
	glance := &search{Finder: s.Finder, ctx: s.ctx, now: s.now, glancing: true, shelves: s.shelves}
	for _, left := range s.dispensable(q) {
		loose := q
		loose.terms = filter(q.terms, func(t term) bool { return !slices.Contains(left, t) })
		found, err := glance.fromMemory(loose, need)
		anyRow := found.Doubtful && found.ofRows // without those words, nothing tells the rows apart
		if err != nil || anyRow || slices.ContainsFunc(left, term.isSomebody) && !mayBeAnyones(found, need) {
			continue
		}
		var words []string
		for _, t := range left {
			words = append(words, strings.ReplaceAll(t.Low, "_", " "))
		}
		found.Doubtful, found.Said = true, found.Said+" It doesn't mention “"+strings.Join(words, " ")+"”."
		return found, true
	}
	return Finding{}, false
}

// dispensable gives the sets of terms to do without, in turn. The first is the names that no text has,
// if one that is no person's is left. Each other is one name, while two things, and half of them all, are left.
func (s *search) dispensable(q query) (sets [][]term) {
	things := q.things()
	var absent, present []term
	for _, name := range namesIn(things) {
		if slices.ContainsFunc(s.shelf(q), func(t *text) bool { return t.hasAny(name) }) {
			present = append(present, name...)
		} else {
			absent = append(absent, name...)
		}
	}
	placed := q.mentions(places) ||
		slices.ContainsFunc(q.terms, func(t term) bool { return t.place && t.thing && !t.hint })
	if len(absent) > 0 && len(present) > 0 && (placed || len(filter(present, term.isSomebody)) < len(present)) &&
		!slices.ContainsFunc(absent, func(t term) bool { return english.Role(t.Term) }) {
		sets = append(sets, absent)
	}
	for _, name := range slices.Backward(namesIn(things)) {
		isKeptThing := func(t term) bool { return t.name != name[0].name && !t.isSomebody() }
		if len(things)-len(name) >= max(2, len(name)) && slices.ContainsFunc(things, isKeptThing) {
			sets = append(sets, name)
		}
	}
	return sets
}

func (t term) isSomebody() bool { return t.Capital && !t.where || t.Owner }

func (t *text) hasAny(terms []term) bool {
	return slices.ContainsFunc(terms, func(each term) bool {
		return each.in(t.title) > 0 || slices.ContainsFunc(t.lines, func(l *line) bool { return each.in(l.words) > 0 })
	})
}

// mayBeAnyones reports whether a finding is from a paper that names no other owner. A letter may leave out
// whom it is for, but a note says whose a thing is.
func mayBeAnyones(found Finding, need goal.Need) bool {
	owned := func(source turn.Source) bool {
		return english.Split(source.Quote).Any(func(w english.Word) bool { return w.Owner && !english.Known(w.Term) })
	}
	eachHasAnOwner := need.Want == goal.Items && found.ofRows
	return !found.isJotted() && !eachHasAnOwner && !slices.ContainsFunc(found.Sources, owned)
}
