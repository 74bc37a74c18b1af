// Package chance is the skill of coins, dice and random numbers.
package chance

import (
	"cmp"
	"embed"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

const (
	mostThrows = 20
	largest    = 1_000_000_000
	usualSides = 6
)

// New declares the coin and the dice.
func New() skill.Skill {
	coin := actions.Spec{Name: "chance.coin", Description: "Toss a coin.", Risk: actions.Read}
	dice := actions.Spec{Name: "chance.dice", Description: "Roll dice, or pick a number at random.", Risk: actions.Read}
	return skill.Skill{
		Actions: []*actions.Action{actions.Define(coin, toss), actions.Define(dice, roll)},
		Grammar: understanding.Grammar{
			Data:    data,
			Readers: map[string]understanding.Reader{"chance.coin": readCoin, "chance.dice": readDice},
			Kinds:   pattern.Kinds{"dice": isNotation},
			Help: []understanding.Help{{
				Family: "chance",
				Topic:  "coins and dice",
				Words:  []string{"coin", "dice", "die"},
				Try:    []string{"flip a coin", "roll two dice", "pick a number between 1 and 10"},
			}},
		},
	}
}

func checkedCount(count int) (int, error) {
	if count < 0 || count > mostThrows {
		return 0, actions.Refuse(actions.Invalid, "I can throw 1 to %d at once.", mostThrows)
	}
	return max(1, count), nil
}

type coinArgs struct {
	Count int `json:"count,omitempty" jsonschema:"how many tosses; one without it"`
}

// Tosses is how each coin fell: "heads" or "tails".
type Tosses struct {
	Sides []string `json:"sides"`
}

// Reply implements actions.Result.
func (t Tosses) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: phrase.Capital(phrase.Join(t.Sides)) + "."}
}

func toss(_ actions.Context, args coinArgs) (*actions.Outcome[Tosses], error) {
	count, err := checkedCount(args.Count)
	if err != nil {
		return nil, err
	}
	var tosses Tosses
	for range count {
		tosses.Sides = append(tosses.Sides, []string{"heads", "tails"}[between(0, 1)])
	}
	return actions.Answer(tosses), nil
}

func between(lowest, highest int) int {
	return lowest + rand.IntN(highest-lowest+1) //nolint:gosec // a game, not a secret
}

type diceArgs struct {
	Count   int  `json:"count,omitempty" jsonschema:"how many dice or numbers; one without it"`
	Lowest  *int `json:"lowest,omitempty" jsonschema:"the lowest that can come up; 1 without it"`
	Highest *int `json:"highest,omitempty" jsonschema:"the highest that can come up; 6 without it"`
	Plus    int  `json:"plus,omitempty" jsonschema:"a number to add to the total"`
}

// Rolls is what came up, and its total.
type Rolls struct {
	Rolls []int `json:"rolls"`
	Plus  int   `json:"plus,omitempty"`
	Value int   `json:"value"`
}

// Reply implements actions.Result.
func (r Rolls) Reply(time.Time) actions.Reply {
	if len(r.Rolls) == 1 && r.Plus == 0 {
		return actions.Reply{Text: fmt.Sprintf("It's %d.", r.Value)}
	}
	var each []string
	for _, n := range r.Rolls {
		each = append(each, strconv.Itoa(n))
	}
	text := phrase.Join(each)
	if r.Plus > 0 {
		text += fmt.Sprintf(", plus %d", r.Plus)
	} else if r.Plus < 0 {
		text += fmt.Sprintf(", minus %d", -r.Plus)
	}
	return actions.Reply{Text: fmt.Sprintf("%s. That makes %d.", text, r.Value)}
}

func roll(_ actions.Context, args diceArgs) (*actions.Outcome[Rolls], error) {
	count, err := checkedCount(args.Count)
	if err != nil {
		return nil, err
	}
	lowest, highest := *cmp.Or(args.Lowest, new(1)), *cmp.Or(args.Highest, new(usualSides))
	switch {
	case min(lowest, highest, args.Plus) < -largest || max(lowest, highest, args.Plus) > largest:
		return nil, actions.Refuse(actions.Invalid, "I pick numbers up to a billion.")
	case lowest > highest:
		return nil, actions.Refuse(actions.Invalid, "There is no number from %d up to %d.", lowest, highest)
	}
	rolls := Rolls{Plus: args.Plus, Value: args.Plus}
	for range count {
		n := between(lowest, highest)
		rolls.Rolls, rolls.Value = append(rolls.Rolls, n), rolls.Value+n
	}
	return actions.Answer(rolls), nil
}
