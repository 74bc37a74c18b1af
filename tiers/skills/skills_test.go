package skills_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"max/audit"
	"max/tiers/actions"
	"max/tiers/skills/skilltest"
	"max/tiers/turn"
)

func TestEveryActionIsDescribed(t *testing.T) {
	name, sentence := regexp.MustCompile(`^[a-z]+\.[a-z_]+$`), regexp.MustCompile(`^[A-Z].*\.$`)
	for _, a := range byPhrasings(t).Actions.All() {
		if !name.MatchString(a.Name) || !sentence.MatchString(a.Description) || a.Risk == "" {
			t.Errorf("%+v", a.Spec)
		}
		if a.Schema().Type != "object" || a.ResultSchema().Type != "object" {
			t.Errorf("%s must take and give an object", a.Name)
		}
	}
}

func TestNoArgumentsMakeDecidingPanicOrChangeAnything(t *testing.T) {
	talk := byPhrasings(t)
	talk.Say("set a timer for five minutes and add jam to the list")
	seq, caller := talk.Log.Seq(), actions.Caller{Actor: audit.Window, Via: actions.Control}
	values := map[string][]any{
		"string":  {"", " ", "jam", "tomorrow", "2026-03-05T07:00:00Z", "0001-01-01T00:00:00Z", "時\x00", "-1"},
		"number":  {0, -1, 0.5, 90, 1e300},
		"integer": {0, -1, 1, 7, 1 << 52},
		"boolean": {true, false},
		"array":   {[]string{}, []string{""}, []string{"jam", "jam"}},
	}
	for _, a := range talk.Actions.All() {
		schema := a.Schema()
		rapid.Check(t, func(t *rapid.T) {
			args := map[string]any{}
			for _, name := range schema.PropertyOrder {
				choices := values[schema.Properties[name].Type]
				if len(choices) > 0 && (slices.Contains(schema.Required, name) || rapid.Bool().Draw(t, "given")) {
					args[name] = rapid.SampledFrom(choices).Draw(t, name)
				}
			}
			record := talk.Engine.Plan(t.Context(), caller, actions.NewCall(a.Name, args)).Record()
			if _, err := json.Marshal(record); err != nil || talk.Log.Seq() != seq {
				t.Fatalf("%s %v: %v", a.Name, args, err)
			}
		})
	}
}

func TestWhatHelpSuggestsWorksWithoutTheEncoder(t *testing.T) {
	talk := byPhrasings(t)
	talk.Say("set a timer for an hour")
	for _, s := range talk.skills {
		for _, h := range s.Grammar.Help {
			talk.Expect("help with "+h.Topic, "help.topic", h.Try[0])
			for _, text := range h.Try {
				if got := talk.Plan(text).Skill; turn.Family(got) != h.Family {
					t.Errorf("%q goes to %q, want %s", text, got, h.Family)
				}
			}
		}
	}
}

func TestTheOrderOfTheSkillsSettlesNothing(t *testing.T) {
	forward, backward := converse(t), assemble(t)
	slices.Reverse(backward.skills)
	backward.Install(skilltest.Classifier(t), backward.skills...)
	for _, text := range []string{
		"set a rice timer for ten minutes", "add two minutes", "remind me to water the fern at six", "make it seven",
		"add rice to the list", "take it off", "note that the van needs oil", "delete it", "my locker is number 12",
		"what's my locker number", "no, it's 14", "what's 14 times 3", "how many cups in a litre", "cancel it",
		"stop", "undo that", "wake me at six", "cancel that", "who wrote Emma", "that's wrong", "never mind",
	} {
		if a, b := forward.Say(text), backward.Say(text); a.Skill != b.Skill || a.Reply != b.Reply {
			t.Errorf("%q: %s %q, but in reverse %s %q", text, a.Skill, a.Reply, b.Skill, b.Reply)
		}
	}
}

func TestDecidingAnyWordsChangesNothing(t *testing.T) {
	talk := byPhrasings(t)
	talk.Doubt = func(string) float64 { return 5 }
	words := strings.Fields(`set add a timer for to my list and then note that no i meant volume remove from 5 ten
		minutes remind me at forget is % - , . ' ? ( é İ 時 1e99 it um`)
	talk.Say("set a timer for five minutes and add jam to the list")
	seq := talk.Log.Seq()
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 12).Draw(t, "words"), " ")
		if a, b := talk.Plan(text), talk.Plan(text); a.Skill != b.Skill || a.Reply != b.Reply || talk.Log.Seq() != seq {
			t.Fatalf("%q: %q, then %q", text, a.Reply, b.Reply)
		}
	})
	long := strings.Repeat("add jam to the pot and ", 400) + "stir"
	if plan := talk.Plan("take a note: " + long); plan.Slots.Label != long {
		t.Errorf("a long note went to %q", plan.Skill)
	}
}
