package parse

import (
	"cmp"
	"strings"

	"max/internal/pattern"
	"max/tiers/skills/agent/goal"
)

// This file writes the steps that take items off a list.

var (
	picksOut = pattern.Must(`the (one|ones|things|items|stuff) {which}`)
	onlySome = pattern.Must(`whatever|whatever's|whichever|anything|anyone|ones|except|apart from|
		(that|which) (is|are)|who`)
	theirItems = goal.Need{Want: goal.Items}
)

// remove leaves named items to the list's own skill. "That" is what the goal's statements name.
func (r *reader) remove(req request) {
	what := join(req.slots["what"], req.slots["which"])
	s := goal.Subject{From: cmp.Or(req.slots["list"], r.list), Part: what, About: r.about}
	points := isVague(what) && has(what, goal.Pronoun)
	if r.pending {
		s.Source = r.topic[0].Source
		if asked := strings.Join(r.topic[0].Asks, " "); points && begins(asked, asking) {
			s.Part = asked
		} else {
			s.Source = join(s.Source, asked)
		}
	}
	switch step := (goal.Step{Kind: goal.Remove, List: s.From}); {
	case r.picksItems(s), points && s.Source+s.About != "" && r.known(s, theirItems):
		step.Need = theirItems
		r.find(s, theirItems)
		r.steps = append(r.steps, step)
	case points && r.about != "" && !r.pending:
		step.Label = r.about
		r.steps = append(r.steps, step)
	default:
		r.other(req)
	}
}

// picksItems reports whether the part of a subject describes some items of its list.
func (r *reader) picksItems(s goal.Subject) bool {
	if isVague(s.Part) || s.From == "" || len(apart(s.Part)) > 1 || isTitle(s.Part) {
		return false
	}
	surely := begins(s.Part, asking) || begins(s.Part, picksOut) || isChosen(s.Part)
	return surely || isDefinite(s.Part) && r.known(s, theirItems)
}

// move takes the items that words describe from their list to another.
func (r *reader) move(req request) bool {
	s := located(req.slots["what"])
	if s.About = r.about; !begins(req.text, moving) || s.From == "" || !r.picksItems(s) {
		return false
	}
	r.find(s, theirItems)
	r.steps = append(r.steps, goal.Step{Kind: goal.Move, List: req.slots["list"], Need: theirItems})
	return true
}

// PicksSome reports whether words speak of only some of a list's items.
func PicksSome(text string) bool { return has(text, onlySome) }
