package timer_test

import (
	"testing"
	"time"

	"max/tiers/skill"
	"max/tiers/skills/control"
	"max/tiers/skills/skilltest"
	"max/tiers/skills/timer"
)

func TestATimerThroughItsLife(t *testing.T) {
	talk := skilltest.New(t, timer.Skill, control.Skill)
	plan := talk.Expect("Could you set a tea timer for five minutes, please?", "timer.set", "Tea timer, 5 minutes.")
	if plan.Slots.Seconds != 300 || plan.Slots.Label != "tea" {
		t.Errorf("slots: %+v", plan.Slots)
	}
	talk.Expect("make that ten", "timer.change", "10 minutes")
	talk.Now = talk.Now.Add(time.Minute)
	talk.Expect("pause", "timer.pause", "9 minutes left")
	if due := timer.Skill.Due(talk.Log); len(due) != 0 {
		t.Errorf("a paused timer is due: %v", due)
	}
	talk.Now = talk.Now.Add(time.Hour)
	talk.Expect("resume the tea timer", "timer.resume", "9 minutes left")
	talk.Expect("add 90 seconds", "timer.add", "10 minutes and 30 seconds left")
	talk.Expect("take an hour off the timer", "timer.subtract", "more than remains")
	talk.Expect("how long is left?", "timer.status", "10 minutes and 30 seconds left on the tea timer")
	talk.Expect("cancel it", "timer.cancel", "tea timer")
	talk.Expect("undo that", "control.undo")
	if due := timer.Skill.Due(talk.Log); len(due) != 1 || due[0].At.Sub(talk.Now) != 630*time.Second {
		t.Errorf("after the undo: %v", due)
	}
}

func TestMissingDetailsAreAskedFor(t *testing.T) {
	talk := skilltest.New(t, timer.Skill, control.Skill)
	talk.Expect("start an egg timer", "timer.set", "For how long?")
	talk.Expect("seven", "timer.set", "seconds, minutes or hours?")
	talk.Expect("minutes", "timer.set", "Egg timer, 7 minutes.")
	talk.Expect("a 2-hour timer", "timer.set", "2 hours")
	talk.Expect("cancel the timer", "timer.cancel", "Which one?")
	talk.Expect("the egg one", "timer.cancel", "Cancelled: the egg timer")
	talk.Expect("cancel the rice timer", "timer.cancel", "no rice timer")
	talk.Expect("set a timer", "timer.set", "For how long?")
	talk.Expect("never mind", "control.cancel")
	talk.Expect("ten minutes", "")
	talk.Expect("set a timer for 900 years", "timer.set", "too long")
	talk.Expect("delete all my timers", "timer.cancel_all", "1 timer", "undo")
}

func TestEndings(t *testing.T) {
	talk := skilltest.New(t, timer.Skill)
	for text, want := range map[string]skill.Ending{
		"set a timer for": skill.Unfinished, "set a timer for two hours": skill.Open, "cancel all timers": skill.Closed,
	} {
		if got := talk.Plan(text).Ending; got != want {
			t.Errorf("%q ends %v, want %v", text, got, want)
		}
	}
}
