package parse

import (
	"regexp"
	"strings"

	"max/internal/pattern"
	"max/tiers/skills/memory/english"
)

// This file puts back what a hurried typist or a recogniser leaves out.

var (
	withS    = regexp.MustCompile(`(?i)\b(who|what|when|where|that|there|he|she)(s)\b|\b(i)(m|ve)\b`)
	withT    = regexp.MustCompile(`(?i)\b(isn|aren|wasn|doesn|didn|don|hasn|haven)(t)\b`)
	newOrder = pattern.Must(`(remind|wake|nudge) me|(make|keep) a note|(set|start) (a|an) (timer|alarm|reminder)|
		(write|draft|text) (him|her|them)|draft (a|an)|(add|put|stick|note|jot) (it|that|them)|if (so|not)|otherwise|
		(find|see) (out|what|which)`)
)

// Punctuated gives a goal its apostrophes and, if it has no marks at all, a comma before each new order.
func Punctuated(text string) string {
	text = withT.ReplaceAllString(withS.ReplaceAllString(text, "$1$3'$2$4"), "$1'$2")
	if strings.ContainsAny(strings.TrimRight(text, ".?!"), ",;:.?!") {
		return text
	}
	const shortestClause = 3 // words
	s := pattern.NewSentence(text, nil)
	for i := len(s.Words) - 1; i >= shortestClause; i-- {
		before := english.Split(s.Words[i-1].Text).At(0)
		if len(s.Ends(newOrder, i)) > 0 && (before.Term != "" || before.Among("it is on due")) &&
			!has(s.Slice(0, i), ofAMessage) {
			text = text[:s.Words[i-1].End] + "," + text[s.Words[i-1].End:]
		}
	}
	return text
}

// ofAMessage opens words that may hold an order for somebody else.
var ofAMessage = pattern.Must(`saying|say|tell|telling|ask|asking|(remind|note) [me] (to|that)`)
