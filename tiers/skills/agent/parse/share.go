package parse

import (
	"strings"

	"max/internal/pattern"
	"max/tiers/skills/agent/goal"
)

// This file reads "split it four ways", of a figure that has just been asked for.

var sharingIt = pattern.Must(`(split|divide) (it|that|the total)`)

func (c clause) sharesIt() bool { return c.is(look) && begins(c.text, sharingIt) }

// share divides the topic's figure, if the clause asks for that. The share is then what "it" stands for.
func (r *reader) share(c clause) bool {
	if !c.sharesIt() {
		return false
	}
	if len(r.topic) != 1 || !r.pending {
		r.lost = true
		return true
	}
	r.find(r.topic[0], goal.Need{Want: goal.Number})
	r.steps = append(r.steps, goal.Step{Kind: goal.Calc, Words: c.text})
	r.shared, r.pending, r.asked = true, true, false
	return true
}

// question is what the topic answers.
func (r *reader) question() string {
	if r.shared {
		return "split it"
	}
	return strings.Join(r.topic[0].Asks, " ")
}
