// Package router decides which tier 1 skill a request is for: by exact phrasings first, then
// by a classifier. When unsure it asks or declines, as a wrong action is worse than a slow answer.
package router

import (
	"cmp"
	"context"
	"maps"

	"max/audit"
	"max/tiers/router/pattern"
	"max/tiers/schedule"
	"max/tiers/skill"
)

// Router is a skill.Decider over a list of skills.
type Router struct {
	log       *audit.Log
	skills    []Skill
	verbs     map[string]Verb
	answers   map[string]Verb // by family
	kinds     pattern.Kinds
	phrasings []phrasing
}

// New reads the skills' phrasings. It loads no model.
func New(log *audit.Log, skills []Skill) (*Router, error) {
	r := &Router{log: log, skills: skills, verbs: map[string]Verb{}, answers: map[string]Verb{}, kinds: maps.Clone(commonKinds)}
	for _, s := range skills {
		phrasings, err := readPhrasings(s)
		if err != nil {
			return nil, err
		}
		r.phrasings = append(r.phrasings, phrasings...)
		maps.Copy(r.verbs, s.Verbs)
		maps.Copy(r.kinds, s.Kinds)
		for verb := range s.Verbs {
			r.answers[skill.Family(verb)] = s.Answer
		}
		if s.Open != nil {
			s.Open(log)
		}
	}
	return r, nil
}

// Sources are what the skills have for the scheduler to ring.
func (r *Router) Sources() (sources []schedule.Source) {
	for _, s := range r.skills {
		if s.Due != nil {
			sources = append(sources, s.Due)
		}
	}
	return sources
}

// Decide gives the plan of the skill that the request is for.
func (r *Router) Decide(ctx context.Context, request skill.Request) (skill.Plan, bool) {
	c := Call{Request: request, Ctx: ctx, Log: r.log}
	s := pattern.NewSentence(c.Text, r.kinds)
	plan, ok := r.exact(c, s)
	if answer := r.answers[skill.Family(c.Last().Skill)]; !ok && answer != nil && c.Last().Status == skill.Asked {
		c.Text = bare(s)
		plan, ok = answer(c)
	}
	if ok && plan.Ending == skill.Open && endsInTheAir(s) {
		plan.Ending = skill.Unfinished
	}
	return plan, ok
}

func (r *Router) call(verb string, c Call) (skill.Plan, bool) {
	plan, ok := r.verbs[verb](c)
	plan.Skill = cmp.Or(plan.Skill, verb)
	return plan, ok
}
