package extract

import (
	"cmp"
	"regexp"
	"slices"

	"max/tiers/skills/memory/english"
)

var clauseEnd = regexp.MustCompile(`;|,? but |, and `)

// The words that make a clause a no, a yes, or neither for sure.
const (
	denying    = "not no never cannot prohibited forbidden banned excluded"
	granting   = "allowed permitted included covered provided accepted may can"
	qualifying = "if unless only except without until when after before"
)

// verdict is "Yes" or "No" where a line plainly grants or denies all that is asked. Otherwise it is
// empty, and the line must speak for itself.
func (q question) verdict(l line) string {
	has := func(words english.Words, some string) bool {
		return words.Any(func(w english.Word) bool { return w.Among(some) })
	}
	clause := slices.MaxFunc(clauseEnd.Split(english.Expand(l.plain), -1), func(a, b string) int {
		return cmp.Compare(q.coverage(scopeOf(a)), q.coverage(scopeOf(b)))
	})
	words := english.Split(clause)
	switch {
	case q.Negative(), q.asksAbout(denying + " or"), has(english.Split(l.plain), qualifying):
	case len(q.missing(scopeOf(clause, l.lead()))) > 0, q.coverage(scopeOf(clause)) == 0:
	case q.asksAbout("need have must") && q.coverage(scopeOf(clause)) < 1: // "may" does not answer "must"
	case has(words, denying):
		return "No"
	case has(words, granting) && q.asksAbout(granting+" cover include accept"):
		return "Yes"
	}
	return ""
}
