// Package skill is the shape of a skill: what it can do, and how people ask for it.
// docs/skills.md shows how to write one.
package skill

import (
	"context"
	"time"

	"max/audit"
	"max/tiers/actions"
	"max/tiers/schedule"
	"max/tiers/understanding"
)

// Skill is one folder's worth of abilities.
type Skill struct {
	Actions []*actions.Action
	Grammar understanding.Grammar
	// Effects are the deeds outside the database that its actions make, if any.
	Effects []actions.Recoverable
	// Due is what it has waiting to ring, if it rings.
	Due schedule.Source
	// Keeps lists the person's words that it holds, if any, so that questions can search them
	// and forgetting can offer them.
	Keeps func(now time.Time) []Kept
	// Resident is work to do in the background while MAX runs, if it has any.
	Resident func(context.Context)
}

// Kept is a note, a list item or the like.
type Kept struct {
	Ref   actions.Ref
	Where string // as it follows "in": "your notes", "your shopping list"
	Text  string
	At    time.Time // when it was written, if that is known
	// Remove deletes it, when the person has MAX forget something that it holds.
	Remove func(*audit.Tx) error
}

// Install registers the skills' actions, and returns the understanding of their grammars.
func Install(
	log *audit.Log, registry *actions.Registry, classifier understanding.Classifier, skills []Skill,
) (*understanding.Understanding, error) {
	var grammars []understanding.Grammar
	for _, s := range skills {
		registry.Add(s.Actions, s.Effects)
		grammars = append(grammars, s.Grammar)
	}
	return understanding.New(log, registry, classifier, grammars)
}

// Sources are what the skills have for the scheduler to ring.
func Sources(skills []Skill) (sources []schedule.Source) {
	for _, s := range skills {
		if s.Due != nil {
			sources = append(sources, s.Due)
		}
	}
	return sources
}

// Residents are the skills' background work.
func Residents(skills []Skill) (work []func(context.Context)) {
	for _, s := range skills {
		if s.Resident != nil {
			work = append(work, s.Resident)
		}
	}
	return work
}

// Keeps lists all that the skills hold.
func Keeps(skills []Skill) func(now time.Time) []Kept {
	return func(now time.Time) (all []Kept) {
		for _, s := range skills {
			if s.Keeps != nil {
				all = append(all, s.Keeps(now)...)
			}
		}
		return all
	}
}
