package find

import (
	"slices"
	"strings"

	"max/tiers/skills/agent/goal"
)

// isJotted reports whether a finding is from a note or a fact.
func (f Finding) isJotted() bool { return f.isFrom("note:") || f.isFrom("memory:") }

func (f Finding) isFrom(place string) bool {
	return len(f.Sources) > 0 && strings.HasPrefix(f.Sources[0].Path, place)
}

// withFewerWords tries a search that has failed without one of its names, which a text may leave unsaid,
// as long as two things, and half of them all, are left. The person must see what that finds.
func (s *search) withFewerWords(q query, need goal.Need, failure error) (Finding, bool) {
	things := q.things()
	if failure == nil || s.glancing || len(things) < 3 {
		return Finding{}, false
	}
	glance := &search{Finder: s.Finder, ctx: s.ctx, now: s.now, glancing: true, shelves: s.shelves}
	for _, name := range slices.Backward(namesIn(things)) {
		if len(things)-len(name) < max(2, len(name)) {
			continue
		}
		loose := q
		loose.terms = filter(q.terms, func(t term) bool { return !slices.Contains(name, t) })
		found, err := glance.fromMemory(loose, need)
		somebody := slices.ContainsFunc(name, func(t term) bool { return t.Capital })
		anothers := somebody && (found.isJotted() || need.Want == goal.Items) // only a letter may leave out its reader
		if err == nil && !anothers {
			var words []string
			for _, t := range name {
				words = append(words, strings.ReplaceAll(t.Low, "_", " "))
			}
			found.Doubtful, found.Said = true, found.Said+" It doesn't mention “"+strings.Join(words, " ")+"”."
			return found, true
		}
	}
	return Finding{}, false
}
