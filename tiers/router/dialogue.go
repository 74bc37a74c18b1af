package router

import (
	"encoding/json"
	"slices"

	"max/internal/pattern"
	"max/tiers/skill"
)

// focus is what the router itself keeps of a turn, in place of a skill's focus.
type focus struct {
	Offer *offer `json:"router_offer,omitempty"`
	Parts []part `json:"router_parts,omitempty"`
}

// offer is a request that waits for a yes. Without a verb, its text matches a phrasing.
type offer struct {
	Text string `json:"text"`
	Verb string `json:"verb,omitempty"`
}

func focusOf(e skill.Exchange) (f focus) {
	_ = json.Unmarshal(e.Focus, &f) // a skill's own focus reads as empty
	return f
}

// unfold gives the conversation as skills should see it: repeating changes nothing, and each
// part of a compound request is an exchange of its own.
func unfold(history []skill.Exchange) []skill.Exchange {
	for len(history) > 0 && history[len(history)-1].Skill == "control.repeat" {
		history = history[:len(history)-1]
	}
	if len(history) == 0 {
		return nil
	}
	last := history[len(history)-1]
	parts := focusOf(last).Parts
	if len(parts) == 0 {
		return history
	}
	history = slices.Clone(history[:len(history)-1])
	for _, p := range parts {
		last.Skill, last.Status, last.Focus = p.Skill, p.Status, p.Focus
		history = append(history, last)
	}
	return history
}

// exactInContext lets the words refer to any part of the last turn, the latest first.
func (r *Router) exactInContext(c Call) (skill.Plan, bool) {
	for last := c.Last(); ; c.History = c.History[:len(c.History)-1] {
		if plan, ok := r.exact(c); ok {
			return plan, true
		}
		if n := len(c.History); n < 2 || last.Seq == 0 || c.History[n-2].Seq != last.Seq {
			return skill.Plan{}, false
		}
	}
}

var (
	yes = pattern.Must(`(yes|yeah|yep|yup|sure|ok|right|correct|exactly|please|do it|go ahead|that is (right|it|correct)|i (do|did))
		[please|i (do|did)|do [it]|go ahead|that one|that is right|thanks]`)
	no = pattern.Must(`(no|nope|nah|do not|neither|none) [thanks|thank you|i did not|do not]`)
)

// IsYes reports whether the words agree, and say nothing else.
func IsYes(text string) bool { return pattern.NewSentence(text, nil).Is(yes) }

// ask turns a plan into a question about it.
func ask(plan skill.Plan, question string, o offer) skill.Plan {
	plan.Answer = skill.Answer{Status: skill.Asked, Certainty: skill.Unsure, Reply: question, Focus: focus{Offer: &o}}
	return plan
}

// accepted carries out an offer after a yes, and drops any skill's question after a no.
func (r *Router) accepted(c Call) (skill.Plan, bool) {
	last := c.Last()
	if _, ours := r.answers[skill.Family(last.Skill)]; !ours || last.Status != skill.Asked {
		return skill.Plan{}, false
	}
	if r.sentence(c).Is(no) {
		return skill.Plan{Skill: "control.cancel", Answer: skill.Answer{Reply: "OK."}}, true
	}
	o := focusOf(last).Offer
	if o == nil || !IsYes(c.Text) {
		return skill.Plan{}, false
	}
	c = c.saying(o.Text)
	c.History = unfold(c.History[:len(c.History)-1])
	if o.Verb == "" {
		return r.exact(c)
	}
	return r.loosely(o.Verb, c)
}

// answered gives the words to the skill that has just asked a question.
func (r *Router) answered(c Call) (skill.Plan, bool) {
	last := c.Last()
	answer := r.answers[skill.Family(last.Skill)]
	if answer == nil || last.Status != skill.Asked || focusOf(last).Offer != nil {
		return skill.Plan{}, false
	}
	c.Text = bare(r.sentence(c))
	return answer(c)
}

var howTo = pattern.Must(`how (do|can|would|should) (i|you|we) {request}|how to {request}`)

// howTo explains a request where the person asked how to make it.
func (r *Router) howTo(c Call) (skill.Plan, bool) {
	slots, ok := r.sentence(c.saying(bare(r.sentence(c)))).Slots(howTo)
	if !ok {
		return skill.Plan{}, false
	}
	plan, ok := r.exact(c.alone().saying(slots["request"]))
	h, helps := r.help[skill.Family(plan.Skill)]
	if !ok || !helps || !slices.Contains([]string{"timer", "alarm", "reminder", "list", "note", "volume", "frame"}, h.Family) {
		return skill.Plan{}, false
	}
	return skill.Plan{Skill: "help.topic", Answer: skill.Answer{Reply: "Just ask. " + h.Advice()}}, true
}
