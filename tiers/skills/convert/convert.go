// Package convert is the skill of units: length, mass, volume, cooking measures,
// temperature, speed, area, time, data, energy and pressure.
package convert

import (
	"embed"
	"fmt"
	"math"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

//go:embed *.txt
var data embed.FS

// Skill declares the conversions.
var Skill = router.Skill{
	Data:  data,
	Verbs: map[string]router.Verb{"convert.units": convert},
	Help: []router.Help{{Family: "convert", Topic: "unit conversions",
		Try: []string{"what is 5 miles in kilometers", "how many teaspoons in a quarter cup", "convert 180 Celsius to Fahrenheit"}}},
}

// focus is the last conversion, for "and in feet?" and "what about 12?".
type focus struct {
	Amount float64 `json:"amount"`
	From   string  `json:"from"`
	To     string  `json:"to"`
}

var (
	converting = pattern.Must(`convert|converting|conversion|conversions|converted|metric|imperial`)
	measuring  = pattern.Must(`unit|units|measurement|measurements|measure|measures|metric`)
	relating   = pattern.Must(`in|into|to|many|much|is|as|convert`)
)

func convert(c router.Call) (skill.Plan, bool) {
	r := read(c.Text)
	if c.Exact && r.stray > 0 {
		return skill.Plan{}, false
	}
	given, target := r.sides()
	last, follows := skill.FocusOf[focus](c.Last(), "convert")
	switch follows = follows && r.stray == 0 && last.From != ""; {
	case len(given) == 0 && target.dimension == "temperature" && len(r.numbers) == 1: // "70 degrees to Celsius"
		given = []mention{{unit: units[target.usual], amount: r.numbers[0]}}
	case len(given) == 1 && !given[0].counted && target.size == 0 && given[0].dimension == "temperature" && len(r.numbers) == 1:
		target, given = given[0].unit, []mention{{unit: units[given[0].usual], amount: r.numbers[0]}}
	case follows && len(r.mentions) == 0 && len(r.numbers) == 1:
		given, target = []mention{{unit: units[last.From], amount: r.numbers[0]}}, units[last.To]
	case follows && len(r.mentions) == 1 && !r.mentions[0].counted:
		given, target = []mention{{unit: units[last.From], amount: last.Amount}}, r.mentions[0].unit
	case follows && target.size == 0 && len(given) > 0 && given[0].dimension == units[last.To].dimension:
		target = units[last.To]
	case len(given) == 0 || target.size == 0 && !c.Has(converting):
		return skill.Plan{Answer: skill.Answer{Status: skill.Asked, Reply: `From what to what? Say it like "3 cups in liters".`}},
			!c.Exact && c.Has(converting) && (c.Has(measuring) || len(r.mentions) > 0)
	case target.size == 0:
		target = units[given[0].usual]
	case c.Exact && (len(r.numbers) > 0 || !c.Has(relating)):
		return skill.Plan{}, false
	}
	return answer(given, target, c.Exact)
}

func answer(given []mention, target unit, exact bool) (skill.Plan, bool) {
	if target.dimension == "money" || given[0].dimension == "money" {
		other := []string{"dollar", "pound"}
		return skill.Plan{Skill: "control.unable", Answer: skill.Answer{Certainty: skill.Unknown,
				Reply: "I can't convert money yet: exchange rates change daily, and I have none."}},
			slices.Contains(other, target.one) && slices.Contains(other, given[0].one)
	}
	target = target.beside(given[0].unit)
	var base float64
	var said []string
	for i, m := range given {
		m.unit = m.beside(target)
		if given[i] = m; m.dimension != given[0].dimension {
			return skill.Plan{}, false
		}
		base += m.toBase(m.amount)
		said = append(said, m.say(m.amount, 4))
	}
	from, subject := given[0].unit, strings.Join(said, " ")
	plan := skill.Plan{Answer: skill.Answer{Focus: focus{from.fromBase(base), strings.ToLower(from.one), strings.ToLower(target.one)}}}
	n := phrase.Tidy(target.fromBase(base))
	switch pair := from.dimension + " " + target.dimension; {
	case math.IsInf(n*1e3, 0) || from == target:
		return plan, false
	case pair == "volume mass" || pair == "mass volume":
		water := base * 1000 // a liter weighs 1,000 grams
		if from.dimension == "mass" {
			water = base / 1000
		}
		plan.Certainty = skill.Likely
		plan.Reply = fmt.Sprintf("That depends on what you measure, as one is a weight and the other a volume. For water, %s is %s.", subject, target.say(target.fromBase(water), 1))
	case from.dimension != target.dimension:
		plan.Reply = fmt.Sprintf("Those don't convert: %s measure %s, and %s measure %s.", from.many, from.dimension, target.many, target.dimension)
		return plan, exact && from.dimension != "time" && target.dimension != "time" // "how many miles in an hour" is about something else
	default:
		if target.dimension == "temperature" {
			n = phrase.Tidy(math.Round(n*1e9) / 1e9)
		}
		plan.Slots.Value = &n
		plan.Reply = subject + " is " + target.say(n, 2) + "."
	}
	return plan, true
}

// beside settles a name with two meanings by the unit it is converted to or from.
func (u unit) beside(other unit) unit {
	switch {
	case u.one == "ounce" && other.dimension == "volume":
		return units["fluid ounce"]
	case u.one == "kilometer" && other.dimension == "temperature":
		return units["kelvin"]
	case u.one == "stick of butter" && other.dimension == "volume":
		u.dimension, u.size = "volume", gallon/32
	}
	return u
}

func (u unit) say(n float64, decimals int) string {
	number := phrase.SayNumber(n, decimals)
	if strings.TrimPrefix(number, "about ") == "1" {
		return number + " " + u.one
	}
	return number + " " + u.many
}
