package router

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"max/internal/pattern"
	"max/tiers/skill"
)

// A known name replaces words that are this near to it in sound, if the recogniser's extra cost
// for it is at most this many nats.
const (
	nameDistance = 0.25
	takenName    = 4.0
)

// renamed gives the plan for the same request with the name of a list, a timer or a person
// mended. Of a request that was understood, only the words taken as a name are in question.
func (r *Router) renamed(c Call, heard skill.Plan, understood bool) (skill.Plan, bool) {
	name := pattern.Plain(heard.Slots.Label + " " + heard.Slots.List)
	if c.Doubt == nil || heard.Heard != "" || understood && name == "" || !understood && r.plainlyNoSkill(r.sentence(c)) {
		return skill.Plan{}, false
	}
	var names []string
	if understood {
		names = r.people()
	}
	for _, owner := range r.skills {
		if owner.Names != nil {
			names = append(names, owner.Names(r.log)...)
		}
	}
	mended, ok := mendName(c.Request, names, func(words string) bool { return !understood || holds(name, words) })
	if !ok {
		return skill.Plan{}, false
	}
	c = c.saying(mended)
	c.Doubt = nil // one mending is enough
	plan, ok := r.decide(c)
	plan.Heard = mended
	return plan, ok
}

// WithPeople mends the names of people in a spoken request before d sees it. Where the recogniser
// writes capitals, only the words that it took for names are in question.
func (r *Router) WithPeople(d skill.Decider) skill.Decider {
	return skill.DeciderFunc(func(ctx context.Context, request skill.Request) (skill.Plan, bool) {
		if request.Doubt == nil {
			return d.Decide(ctx, request)
		}
		capital := func(text string) bool { return strings.ContainsFunc(text, unicode.IsUpper) }
		mended, found := mendName(request, r.people(), func(words string) bool { return capital(words) || !capital(request.Text) })
		if !found {
			return d.Decide(ctx, request)
		}
		request.Text = mended
		plan, ok := d.Decide(ctx, request)
		plan.Heard = cmp.Or(plan.Heard, mended)
		return plan, ok
	})
}

func (r *Router) people() []string {
	if r.People == nil {
		return nil
	}
	return r.People()
}

// holds reports whether a text has these words, the last perhaps as a plural or possessive.
func holds(text, words string) bool {
	text, words = " "+pattern.Plain(text)+" ", " "+pattern.Plain(words)
	return slices.ContainsFunc([]string{" ", "s ", "es ", "'"}, func(ending string) bool { return strings.Contains(text, words+ending) })
}

// mendName puts one of the names in place of words in question that sound like it.
func mendName(request skill.Request, names []string, inQuestion func(words string) bool) (string, bool) {
	s := pattern.NewSentence(request.Text, nil)
	if len(s.Words) > 2*longestReheard {
		return "", false
	}
	// A name that was heard as it stands is not mistaken for a similar one.
	var absent []sound
	var present []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if holds(request.Text, name) {
			present = append(present, name)
		} else if name != "" {
			absent = append(absent, soundOf(name))
		}
	}
	for _, o := range nearestFirst(swaps(s, absent, nameDistance, inQuestion), 2) {
		if !slices.ContainsFunc(present, func(name string) bool { return !holds(o.text, name) }) && request.Doubt(o.text) <= takenName {
			return o.text, true
		}
	}
	return "", false
}
