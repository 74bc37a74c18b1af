package understanding

import (
	"maps"

	"max/internal/problem"
	"max/tiers/actions"
)

const (
	mostCandidates = 5
	leastOdds      = 0.01
	// People seldom speak of a thing that is not there. The odds of such a reading are cut to this share.
	ofNothing = 0.1
)

// candidate is a class that the classifier finds possible, as its skill reads the words.
type candidate struct {
	reading *Reading     // nil if they make no sense as that class
	plan    actions.Plan // made only for the class of an action
}

func (u *Understanding) candidates(in Input) map[string]candidate {
	o, found := odds(in.guess().Odds), map[string]candidate{}
	ranked := o.ranked()
	for _, class := range ranked[:min(len(ranked), mostCandidates)] {
		if o[class] < leastOdds {
			break
		}
		c := candidate{reading: u.readTagged(in, class)}
		if c.reading != nil && isAction(class) {
			context := actions.Context{Context: in, Now: in.Now, Said: in.Said, History: in.Dialogue.History}
			c.plan = u.registry.Plan(context, c.reading.Call)
		}
		found[class] = c
	}
	return found
}

// given weighs the odds by what there is: "the roast one" means a timer only if there is such a timer.
func (o odds) given(candidates map[string]candidate) odds {
	weighed, total := maps.Clone(o), 1.0
	for class, c := range candidates {
		if err := c.plan.Err(); err != nil && problem.Of(err).Code == actions.NotFound {
			weighed[class] *= ofNothing
			total -= o[class] - weighed[class]
		}
	}
	for class := range weighed {
		weighed[class] /= total
	}
	return weighed
}
