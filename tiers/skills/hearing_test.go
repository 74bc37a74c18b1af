package skills_test

import (
	"strings"
	"testing"

	"max/internal/pattern"
)

// likely has the recogniser find one other wording so many nats less likely than its own.
func (w *whole) likely(wording string, nats float64) {
	w.Doubt = func(text string) float64 {
		if pattern.Plain(text) == wording {
			return nats
		}
		return 20
	}
}

func TestHearingTakesAsksOrLeaves(t *testing.T) {
	talk := byPhrasings(t)
	talk.Say("set a quinoa timer for ten minutes")
	talk.likely("pause the quinoa timer", 1)
	talk.Expect("Pause the quinoah timer.", "timer.pause", "Paused")

	talk.likely("cancel all timers", 12)
	if talk.Turn("Cancel all tigers.").Changes() {
		t.Error("an unlikely wording was taken")
	}
	talk.likely("cancel all timers", 2)
	if planned := talk.Turn("Cancel all tigers."); !planned.Changes() || planned.Heard() != "Cancel all timers." {
		t.Errorf("a likely wording was not taken: %+v", planned.Record())
	}
	talk.likely("cancel all timers", 7.5)
	talk.Expect("Cancel all tigers.", "timer.cancel_all", "Did you mean")
	talk.Expect("Yes.", "timer.cancel_all", "Cancelled 1 timer")
}

func TestPlainRequestsAreNotHeardAgain(t *testing.T) {
	talk := converse(t)
	for _, text := range []string{
		"remember that Tim is my brother", "remember that Skye is my dog", "remember that Milly is my boss",
		"set a tea timer for ten minutes and add jam to the shopping list",
	} {
		talk.Say(text)
	}
	for _, text := range []string{
		"What time is it?", "Set a timer for ten minutes.", "Add milk to my shopping list.", "Pause the tea timer.",
		"Why is the sky blue?", "Who painted the Mona Lisa?", "How far is it from Paris to Rome?",
		"Switch the porch light on.",
	} {
		talk.Doubt = func(wording string) float64 {
			t.Errorf("%q cost a pass of the recogniser, for %q", text, wording)
			return 20
		}
		talk.Plan(text)
	}
}

func TestAMisheardPersonIsMended(t *testing.T) {
	talk := converse(t)
	talk.Say("remember that Okafor is my landlord")
	for nats, mended := range map[float64]bool{1: true, 9: false} {
		talk.likely("who is okafor", nats)
		if got := talk.Plan("Who is Okafer?"); strings.Contains(got.Heard, "Okafor") != mended {
			t.Errorf("at %g nats it was taken as %q", nats, got.Heard)
		}
	}
}
