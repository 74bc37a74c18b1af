package calc

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"max/audit"
	"max/tiers/skills/skill"
	"max/tiers/skills/skilltest"
)

func newSkill(*audit.Log) skill.Skill { return New() }

func TestSums(t *testing.T) {
	talk := skilltest.New(t, newSkill)
	for text, want := range map[string]float64{
		"What's twelve times seven?": 84, "2+3*4": 14, "(2+3)*4": 20, "10-4-3": 3, "8/2/2": 2, "2^3^2": 512,
		"-3 squared minus 1": -10,
		"0.1 plus 0.2":       .3, "1,200 divided by 1 1/2": 800, "15% of 80": 12, "80 plus 15 percent": 92,
		"20 percent off 50":        40,
		"what percent of 80 is 20": 25, "20 is what percent of 80": 25, "a 15% tip on $40": 6,
		"two thirds of ninety": 60, "3/4 of 12": 9,
		"the square root of 144": 12, "the fourth root of 81": 3, "two to the tenth power": 1024, "5!": 120,
		"subtract 4 from 9": 5,
		"add 2, 3 and 4":    9, "multiply 6 by minus 2": -12, "the average of 2 and 4 and 9": 5,
		"how many times does 4 go into 20": 5,
		"the remainder of 17 divided by 5": 2, "add 2 and 3, then multiply by 4": 20, "sine of 30 degrees": .5,
		"increase 50 by 10%": 55,
	} {
		if got := talk.Plan(text); got.Slots.Value == nil || math.Abs(*got.Slots.Value-want) > 1e-12 {
			t.Errorf("%q: %q, want %v", text, got.Reply, want)
		}
	}
	for _, text := range []string{
		"seven", "what is 1984", "add milk and eggs", "add 5 minutes", "what is 9/11",
		"555-123-4567", "5 and 6", "times square", "2x + 3 = 7", "take 5",
	} {
		talk.Expect(text, "")
	}
}

func TestRepliesAndFollowUps(t *testing.T) {
	talk := skilltest.New(t, newSkill)
	talk.Expect("what is 1000 times 12", "math.calculate", "1,000 times 12 is 12,000.")
	talk.Expect("divided by 7", "math.calculate", "12,000 divided by 7 is about 1,714.2857.")
	talk.Expect("six plus three", "math.calculate", "is 9.")
	talk.Expect("and the square root of that?", "math.calculate", "The square root of 9 is 3.")
	talk.Expect("now add 5", "math.calculate", "3 plus 5 is 8.")
	talk.Expect("1 divided by 0", "math.calculate", "divided by zero")
	talk.Expect("square root of minus 4", "math.calculate", "real numbers")
	talk.Expect("9^9^9", "math.calculate", "308 digits")
}

func TestTalkAroundASumIsDropped(t *testing.T) {
	if v, err := evaluate("my son wonders about 5 apples plus 3 apples today", nil, true); err != nil || v.n != 8 {
		t.Errorf("got %v, %v", v, err)
	}
	if v, err := evaluate("5 feet plus 3 inches plus 1 yard", nil, true); err == nil {
		t.Errorf("added unlike things: %v", v)
	}
}

func TestTheReadBackMeansTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 5000)
		a, b, c := n.Draw(t, "a"), n.Draw(t, "b"), n.Draw(t, "c")
		v, err := evaluate(fmt.Sprintf("%d-%d*%d", a, b, c), nil, false)
		again, _ := evaluate(v.said, nil, false)
		if err != nil || v.n != float64(a-b*c) || again.n != v.n {
			t.Fatalf("%v, then %v: %v", v, again, err)
		}
	})
}

func TestAnyWordsEndInAValueOrAnError(t *testing.T) {
	words := strings.Fields(`1 0 2.5 third ( ) + - * / ^ % of and by to from add divide average root that squared off
		into zebra at double change`)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 9).Draw(t, "words"), " ")
		if v, err := evaluate(text, new(2.0), true); err == nil && v.said == "" {
			t.Fatalf("%q has a value but no read-back", text)
		}
	})
}

func TestEverydaySums(t *testing.T) {
	for text, want := range map[string]float64{
		"90 plus VAT at 20 percent":           108,
		"so 12 days at 45 a day":              540,
		"we planted 6 rows of 15":             90,
		"0.4 as a percentage":                 40,
		"the percent change from 50 to 60":    20,
		"how many 20s in 300":                 15,
		"what is 4 plus 5 and then double it": 18,
		"what about times 3":                  30,
		"less 10 percent":                     9,
	} {
		if v, err := evaluate(text, new(10.0), true); err != nil || math.Abs(v.n-want) > 1e-9 {
			t.Errorf("%q: %v, %v; want %v", text, v, err, want)
		}
	}
	if v, err := evaluate("say 4 plus 5 and afterwards you might double the lot", nil, true); err == nil {
		t.Errorf("an operation was dropped: %v", v)
	}
}

func TestTheActionTakesAnExpression(t *testing.T) {
	talk := skilltest.New(t, newSkill)
	for _, args := range []string{`{"expression": "35 + 80"}`, `{"question": "35 + 80"}`} {
		if got := talk.MustDo("math.calculate", args); *got.Slots.Value != 115 {
			t.Errorf("%s: %q", args, got.Reply)
		}
	}
	for _, args := range []string{`{"expression": ""}`, `{"expression": "a zebra"}`, `{}`} {
		if got, err := talk.Do("math.calculate", args); err == nil {
			t.Errorf("%s: %q", args, got.Reply)
		}
	}
}

func TestABillIsTippedAndSplit(t *testing.T) {
	talk := skilltest.New(t, newSkill)
	if got := talk.Expect("what's a 15% tip on 80", "math.tip", "is 12, which makes 92"); *got.Slots.Value != 12 {
		t.Errorf("the value is %v", *got.Slots.Value)
	}
	talk.Expect("split it three ways", "math.tip", "about 30.67 each")
	talk.Expect("wait, there are five of us", "math.tip", "is 18.40 each")
	talk.Expect("what about 20 percent", "math.tip", "is 19.20 each")
	talk.Expect("split 50 between 4", "math.tip", "12.50 each", "!tip")
	talk.Expect("times 2", "math.calculate", "is 25.")
	for _, args := range []string{
		`{"bill": -5, "people": 2}`, `{"bill": 5, "people": 2.5}`, `{"bill": 5}`, `{"bill": 1e300, "percent": 5}`,
	} {
		if got, err := talk.Do("math.tip", args); err == nil {
			t.Errorf("%s: %q", args, got.Reply)
		}
	}
}

func TestATipIsNeverAssumed(t *testing.T) {
	talk := skilltest.Learned(t, newSkill)
	talk.Expect("how much should we tip on 70 dollars", "math.tip", "What percent")
	talk.Expect("ten", "math.tip", "is 7,")
}

func TestASumIsScaled(t *testing.T) {
	talk := skilltest.Learned(t, newSkill)
	talk.Expect("what is 8 times 5", "math.calculate", "is 40.")
	talk.Expect("what's six weeks of that", "math.calculate", "is 240.")
}
