package convert

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"max/tiers/skills/skilltest"
)

func TestConversions(t *testing.T) {
	talk := skilltest.New(t, Skill)
	for text, want := range map[string]float64{
		"What's 5 miles in kilometres?": 8.04672, "how many teaspoons are in a quarter cup": 12, "how many ounces in a gallon": 128,
		"how many ounces in a pound": 16, "convert 100°C to F": 212, "minus 40 fahrenheit in celsius": -40, "32 degrees in celsius": 0,
		"five foot ten in cm": 177.8, `6'1" in inches`: 73, "1 1/2 cups to tablespoons": 24, "2kg in g": 2000, "inches to cm": 2.54,
		"60 miles an hour in km/h": 96.56064, "an hour and a half in seconds": 5400, "how many square feet in an acre": 43560,
		"3 GB in megabytes": 3000, "convert 10 inches": 25.4, "half a cup of milk is how many tablespoons": 8, "how many months in a year": 12,
	} {
		if got := talk.Plan(text); got.Slots.Value == nil || math.Abs(*got.Slots.Value-want) > 1e-9 {
			t.Errorf("%q: %q, want %v", text, got.Reply, want)
		}
	}
	for _, text := range []string{"ten minutes", "how many miles to Boston", "how many calories in a cup of rice", "how many days in March", "2 hours 5 minutes", "how many miles in an hour"} {
		talk.Expect(text, "")
	}
}

func TestRepliesAndFollowUps(t *testing.T) {
	talk := skilltest.New(t, Skill)
	talk.Expect("2 meters in feet", "convert.units", "2 meters is about 6.56 feet.")
	talk.Expect("and in inches?", "convert.units", "78.74 inches")
	talk.Expect("what about 3", "convert.units", "3 meters is about 118.11 inches")
	talk.Expect("how many grams in a cup of sugar", "convert.units", "depends", "For water", "236.6 grams")
	talk.Expect("5 kilos in meters", "convert.units", "don't convert")
	talk.Expect("convert 20 pounds to dollars", "control.unable", "exchange rates")
}

func TestThereAndBack(t *testing.T) {
	names := slices.Sorted(maps.Keys(units))
	rapid.Check(t, func(t *rapid.T) {
		from := units[rapid.SampledFrom(names).Draw(t, "unit")]
		if from.dimension == "money" {
			return
		}
		amount, to := float64(rapid.IntRange(2, 900).Draw(t, "amount")), units[from.usual]
		given, target := read(fmt.Sprintf("%v %s in %s", amount, from.many, to.many)).sides()
		plan, ok := answer(given, target, true)
		if !ok || plan.Slots.Value == nil || math.Abs(from.fromBase(to.toBase(*plan.Slots.Value))-amount) > 1e-6 {
			t.Fatalf("%v %s: %q", amount, from.many, plan.Reply)
		}
	})
}
