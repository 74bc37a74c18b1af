package router

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"max/audit"
	"max/internal/pattern"
	"max/tiers/skill"
)

const mostJoints = 8 // tried in one request

// part is what one request of a compound leaves for the next turn.
type part struct {
	Skill  string          `json:"skill"`
	Status skill.Status    `json:"status,omitempty"`
	Focus  json.RawMessage `json:"focus,omitempty"`
}

var joint = pattern.Must(`and [then|also]|then`)

// exactParts takes a request whose every part matches a phrasing. It comes before matching the
// whole, where free text would swallow the second part.
func (r *Router) exactParts(c Call) (skill.Plan, bool) { return combine(r.split(c, r.exact)) }

// mixedParts also takes parts that are guessed, or that MAX cannot do, beside an exact one.
func (r *Router) mixedParts(c Call) (skill.Plan, bool) {
	anchored := false
	plans := r.split(c, func(c Call) (skill.Plan, bool) {
		if plan, ok := r.exact(c); ok {
			anchored = anchored || plan.Act != nil
			return plan, true
		}
		if len(pattern.Words(c.Text)) < 3 {
			return skill.Plan{}, false
		}
		if plan, ok := r.guessed(c); ok {
			return plan, plan.Act != nil
		}
		plan, ok := r.cannot(c)
		plan.Reply = `I can't do this yet: "` + strings.TrimRight(c.Text, ".!?") + `".`
		return plan, ok
	})
	plan, ok := combine(plans)
	return plan, ok && anchored && plan.Act != nil
}

// split cuts a request at "and", "then" and punctuation into parts that decide accepts, each as
// short as can be. It returns nothing unless they cover the request.
func (r *Router) split(c Call, decide Verb) []skill.Plan {
	s := r.sentence(c)
	ends, begins := joints(s)
	var from func(start int) []skill.Plan
	failed := map[int]bool{}
	from = func(start int) []skill.Plan {
		for i, end := range ends {
			if end <= start || failed[begins[i]] || start == 0 && end == len(s.Words) {
				continue
			}
			plan, ok := decide(c.alone().saying(s.Slice(start, end)))
			if !ok || skill.Family(plan.Skill) == "control" && plan.Skill != "control.unable" || plan.Skill == "help.overview" {
				continue
			}
			if end == len(s.Words) {
				return []skill.Plan{plan}
			}
			if rest := from(begins[i]); rest != nil {
				return append([]skill.Plan{plan}, rest...)
			}
		}
		failed[start] = true
		return nil
	}
	return from(0)
}

// joints lists where a part could end, and where the next would then begin.
func joints(s *pattern.Sentence) (ends, begins []int) {
	for i := 1; i < len(s.Words)-1 && len(ends) < mostJoints; i++ {
		if after := s.Ends(joint, i); len(after) > 0 {
			ends, begins = append(ends, i), append(begins, slices.Max(after))
			i = slices.Max(after)
		} else if gap := s.Words[i-1].End; gap < s.Words[i].Start && strings.ContainsAny(s.Text[gap:s.Words[i].Start], ",.;?") {
			ends, begins = append(ends, i), append(begins, i)
		}
	}
	return append(ends, len(s.Words)), append(begins, len(s.Words))
}

// combine makes one plan of several, so that they share a row and an undo.
func combine(plans []skill.Plan) (skill.Plan, bool) {
	if len(plans) < 2 {
		return skill.Plan{}, false
	}
	ending := plans[len(plans)-1].Ending
	// What is done comes first, and a question last.
	rank := func(p skill.Plan) int {
		return slices.Index([]bool{p.Status != skill.Asked && p.Skill != "control.unable", p.Status != skill.Asked, true}, true)
	}
	slices.SortStableFunc(plans, func(a, b skill.Plan) int { return rank(a) - rank(b) })
	whole := skill.Plan{Skill: plans[0].Skill, Ending: ending}
	var replies []string
	var parts []part
	for _, p := range plans {
		if whole.Status == skill.Asked {
			replies = slices.Insert(replies, len(replies)-1, "Ask me for the other "+skill.Family(p.Skill)+" afterwards.")
			continue
		}
		encoded, err := json.Marshal(p.Focus)
		if err != nil {
			return skill.Plan{}, false
		}
		replies, parts = append(replies, p.Reply), append(parts, part{p.Skill, p.Status, encoded})
		whole.Slots, whole.Act, whole.Sources = merge(whole.Slots, p.Slots), both(whole.Act, p.Act), append(whole.Sources, p.Sources...)
		if p.Status == skill.Asked {
			whole.Status = skill.Asked
		}
	}
	whole.Reply, whole.Focus = strings.Join(replies, " "), focus{Parts: parts}
	return whole, true
}

func merge(a, b skill.Slots) skill.Slots {
	return skill.Slots{Seconds: cmp.Or(a.Seconds, b.Seconds), At: cmp.Or(a.At, b.At), Label: cmp.Or(a.Label, b.Label),
		List: cmp.Or(a.List, b.List), Items: slices.Concat(a.Items, b.Items), Value: cmp.Or(a.Value, b.Value)}
}

func both(a, b func(*audit.Tx) error) func(*audit.Tx) error {
	if a == nil {
		return b
	}
	return func(tx *audit.Tx) error {
		if err := a(tx); err != nil || b == nil {
			return err
		}
		return b(tx)
	}
}
