package skills_test

import (
	"context"
	"testing"

	"max/internal/pattern"
	"max/tiers/skill"
	"max/tiers/skills"
	"max/tiers/skills/skilltest"
)

func TestHearingTakesAsksOrLeaves(t *testing.T) {
	talk := skilltest.New(t, skills.All()...)
	talk.Say("set a quinoa timer for ten minutes")
	likely := func(wording string, nats float64) {
		talk.Doubt = func(text string) float64 {
			if pattern.Plain(text) == wording {
				return nats
			}
			return 20
		}
	}
	likely("pause the quinoa timer", 1)
	talk.Expect("Pause the quinoah timer.", "timer.pause", "Paused")
	likely("cancel all timers", 12)
	talk.Expect("Cancel all tigers.", "")
	likely("cancel all timers", 2)
	if plan := talk.Plan("Cancel all tigers."); plan.Act == nil || plan.Heard != "Cancel all timers." {
		t.Errorf("a likely wording was not taken: %+v", plan)
	}
	likely("cancel all timers", 7.5)
	if plan := talk.Expect("Cancel all tigers.", "timer.cancel_all", "Did you mean"); plan.Act != nil {
		t.Error("a doubtful wording was acted on")
	}
	talk.Expect("Yes.", "timer.cancel_all", "Cancelled 1 timer")
}

func TestPlainRequestsAreNotHeardAgain(t *testing.T) {
	talk := converse(t)
	talk.Router.People = func() []string { return []string{"Tim", "Skye", "Milly"} }
	talk.Say("set a tea timer for ten minutes and add jam to the shopping list")
	recall := talk.Router.WithPeople(skill.DeciderFunc(func(context.Context, skill.Request) (skill.Plan, bool) { return skill.Plan{}, false }))
	for _, text := range []string{"What time is it?", "Set a timer for ten minutes.", "Add milk to my shopping list.", "Pause the tea timer.",
		"Why is the sky blue?", "Who painted the Mona Lisa?", "How far is it from Paris to Rome?", "Switch the porch light on."} {
		talk.Doubt = func(wording string) float64 {
			t.Errorf("%q cost a pass of the recogniser, for %q", text, wording)
			return 20
		}
		if talk.Plan(text).Skill == "" {
			recall.Decide(t.Context(), skill.Request{Text: text, Doubt: talk.Doubt})
		}
	}
}

func TestAMisheardPersonIsMended(t *testing.T) {
	talk := skilltest.New(t, skills.All()...)
	talk.Router.People = func() []string { return []string{"Okafor"} }
	echo := talk.Router.WithPeople(skill.DeciderFunc(func(_ context.Context, r skill.Request) (skill.Plan, bool) {
		return skill.Plan{Answer: skill.Answer{Reply: r.Text}}, true
	}))
	for nats, want := range map[float64]string{1: "Who is Okafor?", 9: "Who is Okafer?"} {
		if plan, _ := echo.Decide(t.Context(), skill.Request{Text: "Who is Okafer?", Doubt: func(string) float64 { return nats }}); plan.Reply != want {
			t.Errorf("at %g nats memory was asked %q, want %q", nats, plan.Reply, want)
		}
	}
}
