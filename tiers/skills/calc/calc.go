// Package calc is the skill of arithmetic, in words or symbols. Its family is math.
package calc

import (
	"embed"
	"errors"
	"math"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

//go:embed *.txt
var data embed.FS

// Skill declares the calculator.
var Skill = router.Skill{
	Data:  data,
	Verbs: map[string]router.Verb{"math.calculate": calculate, "math.start": start},
	Help: []router.Help{{Family: "math", Topic: "arithmetic",
		Try: []string{"what is 15 percent of 80", "twelve times seven", "what is the square root of 2"}}},
}

// result is the focus of a sum, which "that" refers to.
type result struct {
	Value float64 `json:"value"`
}

var (
	arithmetic = pattern.Must(`math|maths|calculate|calculation|calculator|arithmetic|sum|sums|add|plus|minus|subtract|times|multiply|multiplied|
		divide|divided|percent|percentage|root|equation|total|average`)
	// These change what the numbers mean, so they are left to a model.
	advanced = pattern.Must(`derivative|integral|differentiate|integrate|area|volume|perimeter|circumference|prime|factors|probability|
		interest|median|deviation|binary|hex|matrix|limit|why|explain|history`)
)

func calculate(c router.Call) (skill.Plan, bool) {
	var last *float64
	if r, ok := skill.FocusOf[result](c.Last(), "math"); ok && c.Last().Slots.Value != nil {
		last = &r.Value
	}
	// "7-30" in answer to another skill's question is no sum.
	if c.Last().Status == skill.Asked && skill.Family(c.Last().Skill) != "math" && len(pattern.Words(c.Text)) < 3 || c.Has(advanced) {
		return skill.Plan{}, false
	}
	v, err := evaluate(c.Text, last, !c.Exact)
	switch {
	case errors.Is(err, errNoSum):
		return skill.Plan{Answer: skill.Answer{Status: skill.Asked, Reply: `I couldn't make a sum of that. How does it go, as in "12 times 7"?`}},
			!c.Exact && c.Has(arithmetic) && len(phrase.Numbers(c.Text)) > 0
	case err != nil:
		return skill.Plan{Answer: skill.Answer{Reply: "That has no answer: " + err.Error() + "."}}, true
	case math.IsNaN(v.n):
		return skill.Plan{Answer: skill.Answer{Reply: "That has no answer among the real numbers."}}, true
	case math.IsInf(v.n, 0):
		return skill.Plan{Answer: skill.Answer{Reply: "That has no answer that I can reach: it is infinite, or has more than 308 digits."}}, true
	}
	n := phrase.Tidy(v.n)
	return skill.Plan{Slots: skill.Slots{Value: &n},
		Answer: skill.Answer{Reply: phrase.Capital(v.said) + " is " + phrase.SayNumber(n, 4) + v.unit + ".", Focus: result{n}}}, true
}

func start(c router.Call) (skill.Plan, bool) {
	if len(phrase.Numbers(c.Text)) > 1 {
		plan, ok := calculate(c)
		plan.Skill = "math.calculate"
		return plan, ok
	}
	return skill.Plan{Answer: skill.Answer{Status: skill.Asked, Reply: "What should I work out?"}}, c.Has(arithmetic) && !c.Has(advanced)
}
