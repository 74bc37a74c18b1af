package memory

import (
	"slices"
	"strings"

	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
)

// sameSubject reports whether two statements are about the same person or thing.
func (v *view) sameSubject(a, b english.Statement) bool {
	if a.Self() || b.Self() {
		return a.Self() && b.Self()
	}
	if a.Name != nil { // one dentist may be mine and Anna's
		return a.Subject.Key() == b.Subject.Key()
	}
	return slices.Contains(v.ix.Keys(a.Subject), b.Subject.Key())
}

// belongsTo keeps the facts that a request's words could be about. "My allergy" and "that I like
// sailing" are nobody else's.
func (v *view) belongsTo(request string) func(*match.Entry) bool {
	asked := english.ReadStatement(request)
	aliases := strings.Fields(strings.Join(v.ix.Keys(asked.Words), " "))
	return func(e *match.Entry) bool {
		if !asked.Personal() || e.Question != "" {
			return true
		}
		named := asked.Words.Terms()
		if e.Said.Name == nil {
			named = aliases
		}
		unnamed := func(w english.Word) bool { return w.Term != "" && !slices.Contains(named, w.Term) }
		// A subject with no "the" or "my" before it is a name.
		return !slices.ContainsFunc(e.Said.Whom(), unnamed) && !unnamed(e.Said.Subject.At(0))
	}
}
