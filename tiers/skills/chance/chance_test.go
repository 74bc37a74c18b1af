package chance_test

import (
	"encoding/json"
	"slices"
	"testing"

	"max/audit"
	"max/tiers/skills/chance"
	"max/tiers/skills/skill"
	"max/tiers/skills/skilltest"
)

func newSkill(*audit.Log) skill.Skill { return chance.New() }

const tries = 300 // so many that a face of the dice below never fails to come up

func TestACoinFallsBothWays(t *testing.T) {
	talk := skilltest.New(t, newSkill)
	seen := map[string]bool{}
	for range tries {
		seen[talk.Plan("flip a coin").Reply] = true
	}
	if len(seen) != 2 || !seen["Heads."] || !seen["Tails."] {
		t.Errorf("saw %v", seen)
	}
	talk.Expect("toss a coin three times", "chance.coin", ", ", " and ")
	talk.Expect("again", "chance.coin", ", ", " and ")
}

func TestDiceCoverTheirRange(t *testing.T) {
	talk := skilltest.New(t, newSkill)
	for text, want := range map[string]struct{ count, lowest, highest int }{
		"roll a die":                    {count: 1, lowest: 1, highest: 6},
		"roll 3d4":                      {count: 3, lowest: 1, highest: 4},
		"throw two eight sided dice":    {count: 2, lowest: 1, highest: 8},
		"pick a number between 0 and 3": {count: 1, lowest: 0, highest: 3},
	} {
		var all []int
		for range tries {
			var got chance.Rolls
			if err := json.Unmarshal(talk.Plan(text).Result, &got); err != nil {
				t.Fatalf("%q: %v", text, err)
			}
			all = append(all, got.Rolls...)
		}
		if len(all) != tries*want.count || slices.Min(all) != want.lowest || slices.Max(all) != want.highest {
			t.Errorf("%q: %d rolls from %d to %d", text, len(all), slices.Min(all), slices.Max(all))
		}
	}
}

func TestImpossibleDiceAreRefused(t *testing.T) {
	talk := skilltest.New(t, newSkill)
	for _, args := range []string{`{"count": -1}`, `{"count": 1000}`, `{"highest": 0}`, `{"highest": 9000000000000}`} {
		if got, err := talk.Do("chance.dice", args); err == nil {
			t.Errorf("%s: %q", args, got.Reply)
		}
	}
}
