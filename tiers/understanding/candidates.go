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

	personal = "question personal"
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
			c.plan = u.plan(in, c.reading)
		}
		found[class] = c
	}
	return found
}

// given weighs the odds by what there is: "the roast one" means a timer only if there is such a timer.
func (o odds) given(candidates map[string]candidate) odds {
	weighed, total := maps.Clone(o), 1.0
	for class, c := range candidates {
		if fails(c.plan, actions.NotFound) {
			weighed[class] *= ofNothing
			total -= o[class] - weighed[class]
		}
	}
	for class := range weighed {
		weighed[class] /= total
	}
	return weighed
}

// knownAnyway reads a question for a service that is not connected as one about the person, if
// their own sources answer it: a saved email, or a phone number in a file.
func (u *Understanding) knownAnyway(in Input, c candidate) *Reading {
	if !fails(c.plan, actions.NotConnected) || u.changes(*c.reading) || in.Odds(personal) < leastOdds {
		return nil
	}
	reading := u.readTagged(in, personal)
	if reading == nil || len(u.plan(in, reading).Reply().Sources) == 0 {
		return nil
	}
	return reading
}

func (u *Understanding) plan(in Input, r *Reading) actions.Plan {
	c := actions.Context{Context: in, Now: in.Now, Said: in.Said, History: in.Dialogue.History}
	return u.registry.Plan(c, r.Call)
}

func fails(plan actions.Plan, code problem.Code) bool {
	return plan.Err() != nil && problem.Of(plan.Err()).Code == code
}
