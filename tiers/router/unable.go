package router

import (
	"context"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/skill"
)

var errand = pattern.Must(`turn (on|off|up|down|the|my)|switch (on|off|the)|play|dim|unlock|lock|send|text|email|call (my|the|a|an)|phone|order (me|a|an|some)|
	book|buy|pay|post|tweet|activate|pause|resume|skip|set|cancel|delete|remind|schedule|launch|open (the|my)|close (the|my)`)

// A question about the world in general is for a model, even when its subject is the weather,
// music or money. Words that tie it to the person, this place or this time make it a request for live data.
var (
	enquiry = pattern.Must(`why|who (was|were|wrote|invented|discovered|painted|composed|founded|built)|explain|describe|define|how come|
		what (causes|makes|caused|happens)|how (do|does|did|can|could)|what (is|are) (a|an)|what (was|were|did)|(when|where) (was|were|did)|in (what|which)`)
	hereAndNow = pattern.Must(`i|me|my|we|our|you|your|here|there|outside|nearby|this|that|it|now|today|today's|tonight|tomorrow|yesterday|last (night|week|month)|
		latest|current|currently|next`)
)

// Unable is the decider that owns up to requests that need an ability MAX lacks, or a skill
// that could not follow the words. Without it a model might claim to have done the thing.
func (r *Router) Unable() skill.Decider {
	return skill.DeciderFunc(func(_ context.Context, request skill.Request) (skill.Plan, bool) {
		return r.cannot(Call{Request: request})
	})
}

func (r *Router) cannot(c Call) (skill.Plan, bool) {
	o, s := r.guesser.odds(c.Text), r.sentence(c)
	commands := len(s.Ends(errand, slices.Max(starts(s)))) > 0
	general := len(s.Ends(enquiry, slices.Max(starts(s)))) > 0 && !r.sentence(c.saying(bare(s))).Has(hereAndNow)
	if general || o.of(unable) < 0.55 && (!commands || o.of(other) > 0.7) {
		return skill.Plan{}, false
	}
	plan := skill.Plan{Skill: "control.unable", Answer: skill.Answer{Reply: "Sorry, I can't do that yet."}}
	if ranked := o.ranked(); len(ranked) > 0 && o[ranked[0]] > sure {
		if topic, ok := strings.CutPrefix(ranked[0], unable+" "); ok {
			plan.Reply += " I have no access to " + topic + "."
		} else if h, ok := r.help[groupOf(ranked[0])]; ok && len(s.Words) > 1 {
			plan.Reply = "Sorry, I didn't follow, so I changed nothing. " + h.Advice()
		}
	}
	return plan, true
}
