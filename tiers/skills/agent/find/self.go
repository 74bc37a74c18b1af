package find

import (
	"regexp"
	"slices"
	"strings"

	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file tells the person's own rows and items from those of others.

const firstPerson = "i i'm i've my me we we're we've our us"

var ownName = regexp.MustCompile(`(?i)^(?:my|our|your) (?:(?:family|last|first|full) |sur)?name` +
	`(?: (?:on|in|at) .+)? is ([\pL' -]+)`)

// isOwnName reports whether a word stands for the person.
func (s *search) isOwnName(w english.Word) bool {
	if s.ownNames == nil {
		s.ownNames = []string{"us", "our", "ours", "me", "mine"}
		for _, t := range s.facts(newQuery(goal.Subject{Asks: []string{"my name, our surname"}})) {
			if m := ownName.FindStringSubmatch(t.passages[0].Text); m != nil {
				s.ownNames = append(s.ownNames, strings.Fields(strings.ToLower(m[1]))...)
			}
		}
	}
	return slices.Contains(s.ownNames, w.Low)
}

// ownNamesIn counts the words of a row that are the person's name, if a query speaks of them.
func (s *search) ownNamesIn(l *line, q query) float64 {
	if !l.row || !mentions(q.ask, firstPerson) {
		return 0
	}
	return float64(len(filter(l.words, s.isOwnName)))
}

// ownItems keeps what a listing puts under the person's name, if the query asks for theirs. mixed says that
// it names several people, of whom the person is none.
func (s *search) ownItems(q query, all listing) (own []string, mixed bool) {
	if !mentions(q.ask+" "+q.Part, firstPerson) {
		return nil, false
	}
	labelled := 0
	for _, l := range all.lines {
		owner, item, has := strings.Cut(l.text, ": ")
		if l.row {
			owner, item, has = l.rowName(), l.otherCell(q), true
		}
		labelled += oneIf(has && !l.row && l.of.kind != aNote) // a note is the person's own
		switch {
		case !has || item == "" || !english.Split(owner).Any(s.isOwnName):
		case l.row:
			own = append(own, parted(item)...)
		default:
			own = append(own, strings.TrimRight(item, ".,;"))
		}
	}
	return own, len(own) == 0 && labelled > 1 && q.mentions(ownTasks)
}

// otherCell is what a row says beside its name: the cell that a query asks for, or else its only other one.
func (l *line) otherCell(q query) string {
	others := l.cellsAsked(q)
	if len(others) == 0 {
		others = filter(l.cells(), func(c cell) bool { return c.value != l.rowName() })
	}
	if len(others) != 1 {
		return ""
	}
	return others[0].value
}
