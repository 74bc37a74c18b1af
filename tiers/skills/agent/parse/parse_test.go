package parse

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"max/tiers/skills/agent/goal"
)

func nothingKnown(goal.Subject, goal.Need) bool { return false }

// outline has each step's kind and words.
func outline(steps []goal.Step) string {
	var all []string
	for _, s := range steps {
		words := []string{s.Subject.Source, s.Subject.From, s.List, s.To, s.Label, s.When}
		words = slices.Concat(s.Subject.Asks, words, s.Items, s.Says, s.Shifts)
		words = slices.DeleteFunc(words, func(w string) bool { return w == "" })
		all = append(all, string(s.Kind)+"("+strings.Join(words, "; ")+")")
	}
	return strings.Join(all, " ")
}

// The sentences are model-written.
var goals = [][2]string{
	{
		"Everything for the marinade needs to go on my market list.",
		"find(Everything for the marinade) add(market)",
	},
	{
		"Put what I need for the soup on the shopping list; I have leeks and stock.",
		"find(what I need for the soup) add(shopping; leeks; stock)",
	},
	{
		"Marta's back on Friday, so put the cereal she likes on the shopping list.",
		"find(the cereal Marta likes) add(shopping)",
	},
	{
		"Check the flight email and put the check-in and the pick-up in my diary",
		"find(the check-in; the flight email) event() find(the pick-up; the flight email) event()",
	},
	{
		"Add an event for when the warranty runs out",
		"find(when the warranty runs out) event()",
	},
	{
		"Three days ahead of our anniversary, remind me to order flowers.",
		"find(our anniversary) remind(order flowers; Three days ahead of)",
	},
	{
		"Remind me to pay the gym on the day it's due, with the amount, and do the same for the club",
		"find(the gym is due) find(the amount for the gym) remind(pay the gym; on the day) " +
			"find(the club is due) find(the amount for the club) remind(pay the club; on the day)",
	},
	{
		"Remind me on Monday at 9 to phone Heatwell, and put their number in the reminder.",
		"find(Heatwell's number) remind(phone Heatwell; on Monday at 9)",
	},
	{
		"Remind me on Friday at 4 to ring the roofer, and include his number so I can call straight away",
		"find(the roofer's number) remind(ring the roofer; on Friday at 4)",
	},
	{
		"Put on a timer for the bread's baking time",
		"find(the bread's baking time) timer()",
	},
	{
		"Write to Aerline, just as a draft, asking to add a bag and quoting my booking code",
		"find(my booking code) draft(Aerline; asking to add a bag)",
	},
	{
		"Ask whoever has my ladder if I can fetch it",
		"draft(whoever has my ladder; asking if I can fetch it)",
	},
	{
		"Find the deposit deadline, put it in the calendar, and transfer the money to Graham.",
		"find(the deposit deadline) event() do()",
	},
}

func TestGoalsAreReadWhateverTheirOrder(t *testing.T) {
	for _, c := range goals {
		if got := outline(Goal(c[0], nothingKnown)); got != c[1] {
			t.Errorf("%s\n\tgot  %s\n\twant %s", c[0], got, c[1])
		}
	}
}

func TestPlainRequestsAreNoGoals(t *testing.T) {
	for _, text := range []string{
		"add the dog food to my shopping list",
		"add a kitchen timer to the shopping list",
		"mark everything on the work list as done",
		"start a list for Ruby's party",
		"move the bulbs from my shopping list to my hardware list",
		"remind me tomorrow at 9 to call the man who fixed the boiler",
		"remind me tomorrow to check when the insurance runs out",
		"remind me what time my alarm is",
		"remind me the day after tomorrow to pay the rent",
		"put lunch with Dev in my calendar on Friday at 1",
		"note that the recipe wants 180 for 25 minutes",
		"make a note of the serial number, C02 XK1",
		"text Jo saying the price is too high",
		"don't add the soup ingredients to my list",
		"did you put the date of the fair in my calendar",
		"add timer at (",
	} {
		if steps := Goal(text, nothingKnown); steps != nil {
			t.Errorf("%q is read as %s", text, outline(steps))
		}
	}
}

func TestJumbledWordsGiveADeedOrNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func() []string { return strings.Fields(goals[random.IntN(len(goals))][0]) }
	for range 300 {
		first, second := some(), some()
		words := slices.Concat(first[:random.IntN(len(first)+1)], second[random.IntN(len(second)):])
		words = slices.DeleteFunc(words, func(string) bool { return random.IntN(8) == 0 })
		text, known := strings.Join(words, " "), func(goal.Subject, goal.Need) bool { return random.IntN(2) == 0 }
		steps := Goal(text, known)
		if parts, _ := Parts(text, known); len(parts) > 0 && !parts[len(parts)-1].IsDeed() {
			t.Errorf("the parts of %q are %s", words, outline(parts))
		}
		if len(steps) > 0 && !steps[len(steps)-1].IsDeed() {
			t.Errorf("%q is read as %s", words, outline(steps))
		}
	}
}

func BenchmarkPlainRequest(b *testing.B) {
	for b.Loop() {
		Goal("remind me tomorrow at 9 to call the man who fixed the boiler", nothingKnown)
	}
}

func TestOnlyAPlainLiteralIsKept(t *testing.T) {
	item := func(items ...string) goal.Step { return goal.Step{Kind: goal.Add, Items: items} }
	remind := func(label string) goal.Step { return goal.Step{Kind: goal.Remind, Label: label} }
	for _, deed := range []goal.Step{
		item("the bits we still need for the boat"),
		item("whatever Ida likes"),
		item("them"),
		item("rope", "add tar as well"),
		remind("brunch with Ida, and remind me to book it"),
		remind("ring Ida and put foil on the shopping list"),
		remind("mend it, and put which one in the reminder"),
		{Kind: goal.Event, Label: "when the ferry sails"},
		{Kind: goal.Note, Label: "the gate code"},
	} {
		if NoLiteral(deed) == "" {
			t.Errorf("%q is kept", deed.Said())
		}
	}
	for _, deed := range []goal.Step{
		item("Where the Wild Things Are", "everything bagels"),
		item("put the bins out", "write a letter to Gran"),
		remind("ask who is coming and put the kettle on"),
		{Kind: goal.Event, Label: "drinks and dinner with Ida"},
		{Kind: goal.Note, Label: "the gate code is 4471"},
	} {
		if words := NoLiteral(deed); words != "" {
			t.Errorf("%q is not kept", words)
		}
	}
}

func TestWhatAPlanPassesOverIsAccountedFor(t *testing.T) {
	const text = "set a timer for ten minutes in the hallway, put it in my calendar and feed the cat"
	steps, unread := Account(text, []goal.Step{{Kind: goal.Timer, Length: "ten minutes"}})
	if len(steps) != 3 || steps[1].Words != "put it in my calendar" || steps[2].Words != "feed the cat" {
		t.Errorf("%+v", steps)
	}
	if !slices.Equal(unread, []string{"hallway"}) {
		t.Errorf("%q are unread", unread)
	}
}

func TestAConditionComesBeforeItsBranches(t *testing.T) {
	steps, asked := Branching("Is it raining? If so, wake me at 6, otherwise wake me at 7", nothingKnown)
	if !asked || len(steps) != 3 || steps[0].Words != "it is raining" ||
		steps[1].Only != goal.Then || steps[2].Only != goal.Else || steps[2].When != "at 7" {
		t.Errorf("%+v", steps)
	}
	if steps, _ := Branching("if you can, wake me at 6", nothingKnown); steps != nil {
		t.Errorf("a courtesy is read as %s", outline(steps))
	}
}

func TestUnmarkedSpeechIsPunctuated(t *testing.T) {
	for said, want := range map[string]string{
		"whens the regatta remind me the day before": "when's the regatta, remind me the day before",
		"text Ida saying please remind me later":     "text Ida saying please remind me later",
		"See when it ends. Remind me then":           "See when it ends. Remind me then",
	} {
		if got := Punctuated(said); got != want {
			t.Errorf("%q became %q", said, got)
		}
	}
}
