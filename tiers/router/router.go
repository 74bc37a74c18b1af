// Package router decides which tier 1 skill a request is for: by exact phrasings first, then
// by a classifier. When unsure it asks or declines, as a wrong action is worse than a slow answer.
package router

import (
	"cmp"
	"context"
	"maps"
	"sync"

	"max/audit"
	"max/internal/pattern"
	"max/tiers/skill"
	"max/tiers/skills/schedule"
)

// Router is a skill.Decider over a list of skills.
type Router struct {
	// People, if set before the first request, gives more names for hearing to expect.
	People func() []string

	log       *audit.Log
	skills    []Skill
	verbs     map[string]Verb
	answers   map[string]Verb // by family
	help      map[string]Help // by family
	deeds     map[string]string
	kinds     pattern.Kinds
	phrasings []phrasing
	guesser   guesser
	expected  func() expectations
}

// New reads the skills' phrasings. Until UseClassifier is called, it routes by them alone.
func New(log *audit.Log, skills []Skill) (*Router, error) {
	r := &Router{log: log, skills: skills, verbs: map[string]Verb{}, answers: map[string]Verb{}, help: map[string]Help{},
		deeds: map[string]string{}, kinds: maps.Clone(commonKinds)}
	r.expected = sync.OnceValue(r.expectations)
	for _, s := range skills {
		phrasings, err := readPhrasings(s)
		if err != nil {
			return nil, err
		}
		r.phrasings = append(r.phrasings, phrasings...)
		maps.Copy(r.verbs, s.Verbs)
		maps.Copy(r.deeds, s.Deeds)
		maps.Copy(r.kinds, s.Kinds)
		for verb := range s.Verbs {
			r.answers[skill.Family(verb)] = s.Answer
		}
		for _, h := range s.Help {
			r.help[h.Family] = h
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

// Warm loads what the first request that matches no phrasing would wait for.
func (r *Router) Warm() {
	r.expected()
	r.guesser.odds("hello")
}

// Decide gives the plan of the skill that the request is for.
func (r *Router) Decide(ctx context.Context, request skill.Request) (skill.Plan, bool) {
	c := Call{Request: request, Ctx: ctx, Log: r.log, Said: request.Text}
	c.History = unfold(c.History)
	plan, ok := r.decide(c)
	if mended, found := r.renamed(c, plan, ok); found {
		return mended, true
	}
	return plan, ok
}

func (r *Router) decide(c Call) (skill.Plan, bool) {
	plan, ok := first(c, r.accepted, r.corrected, r.taught, r.exactParts, r.exactInContext, r.howTo, r.answered, r.mixedParts, r.inexact)
	if ok && plan.Ending == skill.Open && endsInTheAir(r.sentence(c)) {
		plan.Ending = skill.Unfinished
	}
	return plan, ok
}

func first(c Call, stages ...Verb) (skill.Plan, bool) {
	for _, stage := range stages {
		if plan, ok := stage(c); ok {
			return plan, true
		}
	}
	return skill.Plan{}, false
}

// inexact prefers a likely mishearing to a guess, and a guess to a possible mishearing.
func (r *Router) inexact(c Call) (skill.Plan, bool) {
	reheard, possible := r.reheard(c)
	if possible && reheard.Heard != "" {
		return reheard, true
	}
	if guessed, ok := r.guessed(c); ok {
		return guessed, true
	}
	return reheard, possible
}

func (r *Router) sentence(c Call) *pattern.Sentence { return pattern.NewSentence(c.Text, r.kinds) }

// saying is the call with other words.
func (c Call) saying(text string) Call {
	c.Text, c.Said = text, text
	return c
}

// alone is the call with no conversation before it.
func (c Call) alone() Call {
	c.History = nil
	return c
}

func (r *Router) call(verb string, c Call) (skill.Plan, bool) {
	if r.verbs[verb] == nil { // a lesson or a class may outlive its verb
		return skill.Plan{}, false
	}
	plan, ok := r.verbs[verb](c)
	plan.Skill = cmp.Or(plan.Skill, verb)
	return plan, ok
}

// loosely calls a verb on words that match none of its phrasings.
func (r *Router) loosely(verb string, c Call) (skill.Plan, bool) {
	c.Text = bare(r.sentence(c))
	c.Slots = r.looseSlots(verb, r.sentence(c))
	plan, ok := r.call(verb, c)
	if plan.Ending == skill.Closed {
		plan.Ending = skill.Open // only a phrasing can tell that the sentence is whole
	}
	return plan, ok
}
