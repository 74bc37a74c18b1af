// Package calc is the skill of arithmetic, in words or symbols. Its family is math.
package calc

import (
	"embed"
	"errors"
	"math"
	"regexp"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

// New declares the calculator.
func New() skill.Skill {
	sums := actions.Spec{
		Name:        "math.calculate",
		Description: "Work out a sum.",
		Risk:        actions.Read,
		Aliases:     map[string]string{"question": "expression"},
	}
	tips := actions.Spec{Name: "math.tip", Description: "Work out a tip, or split a bill.", Risk: actions.Read}
	return skill.Skill{
		Actions: []*actions.Action{actions.Define(sums, calculate), actions.Define(tips, tip)},
		Grammar: understanding.Grammar{
			Data: data,
			Readers: map[string]understanding.Reader{
				"math.calculate": readSum,
				"math.start":     readStart,
				"math.tip":       readTip,
			},
			Kinds: pattern.Kinds{"share": regexp.MustCompile(`^[\d.]+ ?%$`).MatchString},
			Help: []understanding.Help{{
				Family: "math",
				Topic:  "arithmetic",
				Words:  []string{"sum", "calculation", "math"},
				Try:    []string{"what is 15 percent of 80", "twelve times seven", "what is the square root of 2"},
			}},
		},
	}
}

const longestExpression = 2000 // bytes

type sumArgs struct {
	Expression string   `json:"expression" jsonschema:"in symbols or words, such as 35 + 80"`
	Previous   *float64 `json:"previous,omitempty" jsonschema:"the number that 'that' in the expression stands for"`
}

// Sum is an expression as it was understood, and its value. The value is null if it has none.
type Sum struct {
	Expression string   `json:"expression"`
	Value      *float64 `json:"value"`
	text       string
}

// Reply implements actions.Result.
func (s Sum) Reply(time.Time) actions.Reply { return actions.Reply{Text: s.text} }

func calculate(_ actions.Context, args sumArgs) (*actions.Outcome[Sum], error) {
	v, err := evaluate(args.Expression, args.Previous, true)
	sum := Sum{Expression: v.said}
	switch {
	case errors.Is(err, errNoSum):
		return nil, actions.Ask(actions.Question{
			Text:     `I couldn't make a sum of that. How does it go, as in "12 times 7"?`,
			Takes:    takesRequest,
			Argument: "expression",
		})
	case err != nil:
		sum.text = "That has no answer: " + err.Error() + "."
	case math.IsNaN(v.n):
		sum.text = "That has no answer among the real numbers."
	case math.IsInf(v.n, 0):
		sum.text = "That has no answer that I can reach: it is infinite, or has more than 308 digits."
	default:
		sum.Value = new(phrase.Tidy(v.n))
		sum.text = phrase.Capital(v.said) + " is " + phrase.SayNumber(*sum.Value, 4) + v.unit + "."
	}
	return actions.Answer(sum), nil
}

// takesRequest leaves a question with no choices, so that the next words are understood afresh.
// A question that took any words would take them for a sum, whatever they were.
const takesRequest = actions.OneOf
