package find

import (
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
)

// This file tells a value that holds from one that it has replaced.

const (
	outdated = 1.5 // what a value loses that holds no longer
	nearby   = 7   // words before a value that can say so
)

var (
	// These stand before a value that has been replaced, after one, and before the one that replaces it.
	formerly = pattern.Must(`originally|previously|formerly|instead of|rather than|used to|had been|old|
		last (year|year's)|first (planned|arranged|booked|set|scheduled)|(extended|rise|go up|goes up) from|
		(was|were) (to|due|going|meant|supposed)|(could|can) not (do|make)|no longer|
		(moved|changed|rescheduled|postponed|back|forward|up|down|risen|rises|increased|reduced) from`)
	withdrawn = pattern.Must(`cancelled|canceled|no longer|is off|called off|postponed|withdrawn|
		(has|have|is|are) [now] [been] (moved|changed|rescheduled)`)
	nowBeing  = pattern.Must(`(is|are|will) now`)
	replacing = pattern.Must(`now|revised|
		new (date|time|price|premium|rate|rent|fee|total|number|code|address|deadline)|
		(moved|changed|rescheduled|postponed|back|forward) [it] to|
		(move|moved|reschedule|rescheduled) (your|the|our|my) {thing} to`)
)

// changes reports whether a line tells of a value that was withdrawn or replaced.
func changes(l *line) bool {
	s := pattern.NewSentence(l.text, nil)
	return s.Has(formerly) || s.Has(withdrawn)
}

// currency is what a value gains or loses by being the new one or the old. Its clause begins at from.
func (q query) currency(l *line, from int, value phrase.Span) float64 {
	if q.mentions("was were did old original originally last") {
		return 0
	}
	if label := strings.Index(l.text, ": "); from == label && !l.row { // "New price: £5"
		from = 0
	}
	words := pattern.Texts(pattern.Words(l.text[from:value.Start]))
	if strings.HasPrefix(l.text[value.Start:], "to ") {
		words = append(words, "to")
	}
	words = words[max(0, len(words)-nearby):]
	before := pattern.NewSentence(strings.Join(words, " "), nil)
	after := pattern.NewSentence(l.text[value.End:], nil)
	justAfter := func(some ...string) bool {
		return len(words) > 0 && slices.Contains(some, words[len(words)-1])
	}
	replaced := slices.ContainsFunc([]*line{l, l.near(1)}, func(other *line) bool {
		return other != nil && pattern.NewSentence(other.text, nil).Has(replacing)
	})
	switch {
	case before.Has(replacing) && !justAfter("not", "of", "than", "from", "was"):
		return inLine
	case before.Has(formerly), justAfter("not", "was"), replaced && slices.Contains(words, "was"),
		after.Has(withdrawn) && (from == 0 || l.row), after.Has(nowBeing):
		return -outdated
	}
	return 0
}
