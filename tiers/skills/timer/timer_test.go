package timer_test

import (
	"testing"
	"time"

	"max/internal/problem"
	"max/tiers/actions"
	"max/tiers/skills/control"
	"max/tiers/skills/skilltest"
	"max/tiers/skills/timer"
	"max/tiers/understanding"
)

func TestATimerThroughItsLife(t *testing.T) {
	talk := skilltest.New(t, timer.New, control.New)
	set := talk.Expect("Could you set a tea timer for five minutes, please?", "timer.set", "Tea timer, 5 minutes.")
	if set.Slots.Seconds != 300 || set.Slots.Label != "tea" {
		t.Errorf("slots: %+v", set.Slots)
	}
	talk.Expect("make that ten", "timer.change", "10 minutes")
	talk.Wait(time.Minute)
	talk.Expect("pause", "timer.pause", "9 minutes left")
	if rang := talk.Wait(time.Hour); len(rang) != 0 {
		t.Errorf("a paused timer rang: %v", rang)
	}
	talk.Expect("resume the tea timer", "timer.resume", "9 minutes left")
	talk.Expect("add 90 seconds", "timer.add", "10 minutes and 30 seconds left")
	talk.Expect("take an hour off the timer", "timer.subtract", "more than remains")
	talk.Expect("how long is left?", "timer.status", "10 minutes and 30 seconds left on the tea timer")
	talk.Expect("cancel it", "timer.cancel", "tea timer")
	talk.Expect("undo that", "control.undo")
	if all := timer.List(talk.Log, talk.Now); len(all) != 1 || all[0].Left != 630 {
		t.Errorf("after the undo: %v", all)
	}
}

func TestMissingDetailsAreAskedFor(t *testing.T) {
	talk := skilltest.New(t, timer.New, control.New)
	talk.Expect("start an egg timer", "timer.set", "For how long?")
	talk.Expect("seven", "timer.set", "seconds, minutes or hours?")
	talk.Expect("minutes", "timer.set", "Egg timer, 7 minutes.")
	talk.Expect("set a 2-hour timer", "timer.set", "2 hours")
	talk.Expect("cancel the timer", "timer.cancel", "Which one?")
	talk.Expect("the egg one", "timer.cancel", "Cancelled: the egg timer")
	talk.Expect("cancel the rice timer", "timer.cancel", "no rice timer")
	talk.Expect("set a timer", "timer.set", "For how long?")
	talk.Expect("never mind", "control.cancel")
	talk.Expect("ten minutes", "")
	talk.Expect("set a timer for 900 years", "timer.set", "too long")
	talk.Expect("delete all my timers", "timer.cancel_all", "1 timer", "undo")
}

func TestAChoiceIsMadeByPlaceLengthOrAll(t *testing.T) {
	for answer, want := range map[string]string{
		"the second one":      "Cancelled: the rice timer",
		"the five minute one": "Cancelled: the timer for 5 minutes",
		"both":                "Cancelled 2 timers",
	} {
		talk := skilltest.New(t, timer.New, control.New)
		talk.Say("set a timer for five minutes and set a rice timer for ten minutes")
		talk.Say("cancel the timer")
		if got := talk.Say(answer).Reply; len(got) < len(want) || got[:len(want)] != want {
			t.Errorf("%q: got %q, want %q", answer, got, want)
		}
	}
}

func TestTimersOfOneNameAreToldApart(t *testing.T) {
	talk := skilltest.New(t, timer.New)
	talk.Say("set a pasta timer for ten minutes")
	talk.Say("set a pasta timer for four minutes")
	talk.Expect("cancel the pasta timer", "timer.cancel", "with 10 minutes left, or the pasta timer with 4 minutes")
	talk.Expect("the four minute one", "timer.cancel", "Cancelled")
	talk.Expect("how long is left", "timer.status", "10 minutes")
}

func TestANegativeLengthIsRefused(t *testing.T) {
	talk := skilltest.Learned(t, timer.New)
	if _, err := talk.Do("timer.set", `{"duration":"-5 minutes"}`); err == nil {
		t.Error("the action took it")
	}
	talk.Expect("set a timer for -5 minutes", "timer.set", "more than nothing")
	if set := timer.List(talk.Log, talk.Now); len(set) != 0 {
		t.Errorf("%+v", set)
	}
}

func TestTheTimerThatRangIsTheOneMeant(t *testing.T) {
	for _, said := range [][]string{{"stop the timer", "two more minutes"}, {"two more minutes"}} {
		talk := skilltest.New(t, timer.New, control.New)
		talk.Say("set an egg timer for four minutes")
		talk.Say("set a roast timer for an hour")
		talk.Wait(4 * time.Minute)
		talk.Restart()
		if len(said) == 2 {
			talk.Expect(said[0], "timer.dismiss", "egg timer is off")
		}
		talk.Expect(said[len(said)-1], "timer.add", "Egg timer, 2 minutes from now")
		if all := timer.List(talk.Log, talk.Now); len(all) != 2 || all[0].Left != 120 || all[1].Left != 56*60 {
			t.Errorf("after %q: %+v", said, all)
		}
	}
}

func TestTheOtherTimer(t *testing.T) {
	talk := skilltest.New(t, timer.New)
	talk.Say("set an egg timer for four minutes")
	talk.Say("set a roast timer for an hour")
	talk.Expect("pause the other one", "timer.pause", "egg timer")
	talk.Expect("cancel the second timer", "timer.cancel", "roast timer")
}

func TestEndings(t *testing.T) {
	talk := skilltest.New(t, timer.New)
	for text, want := range map[string]understanding.Ending{
		"set a timer for":           understanding.Unfinished,
		"set a timer for two hours": understanding.Open,
		"cancel all timers":         understanding.Closed,
	} {
		if got := talk.Turn(text).Ending(); got != want {
			t.Errorf("%q ends %v, want %v", text, got, want)
		}
	}
}

func TestCallsWithoutWords(t *testing.T) {
	talk := skilltest.New(t, timer.New)
	talk.MustDo("timer.set", `{"seconds":300,"label":"tea"}`)
	if got := talk.MustDo("timer.add", `{"label":"tea","duration":"2 minutes"}`); got.Slots.Seconds != 120 {
		t.Errorf("%+v", got)
	}
	for args, want := range map[string]problem.Code{
		`{}`:                     actions.NeedsDetail,
		`{"seconds":-5}`:         actions.Invalid,
		`{"seconds":1e300}`:      actions.Invalid,
		`{"duration":"soonish"}`: actions.Invalid,
		`{"seconds":"five"}`:     actions.BadArguments,
		`{"minutes":5}`:          actions.BadArguments,
	} {
		if got, _ := talk.Do("timer.set", args); got.Error == nil || got.Error.Code != want {
			t.Errorf("%s: got %+v, want %s", args, got.Error, want)
		}
	}
	if all := timer.List(talk.Log, talk.Now); len(all) != 1 || all[0].Left != 420 {
		t.Errorf("%+v", all)
	}
}

func TestAFractionIsNoName(t *testing.T) {
	talk := skilltest.New(t, timer.New)
	talk.Expect("start a timer for two thirds of an hour", "timer.set", "Timer set, 40 minutes.")
}

func TestTwoTimersInOneSentence(t *testing.T) {
	talk := skilltest.New(t, timer.New, control.New)
	talk.Expect("set two timers, one for 3 and one for 14 minutes", "timer.set", "3 minutes", "14 minutes")
	talk.Expect("undo", "control.undo")
	if all := timer.List(talk.Log, talk.Now); len(all) != 0 {
		t.Errorf("one undo left %+v", all)
	}
}

func TestATimerIsNamedInARemark(t *testing.T) {
	talk := skilltest.Learned(t, timer.New)
	talk.Say("set a rice timer for ten minutes")
	talk.Expect("and another one for the spring rolls, six minutes", "timer.set", "Spring rolls timer, 6 minutes.")
	talk.Expect("right the rice's cooked, cancel that one", "timer.cancel", "rice timer")
	talk.Expect("pause the rolls timer", "timer.pause", "spring rolls")
}

func TestATimerTellsWhenItEnds(t *testing.T) {
	talk := skilltest.Learned(t, timer.New)
	talk.Say("set a rice timer for 25 minutes")
	talk.Expect("what time will the rice timer go off", "timer.status", "until 10:25 AM")
}

func TestTheStopwatch(t *testing.T) {
	talk := skilltest.New(t, timer.New, control.New)
	talk.Expect("check the stopwatch", "timer.stopwatch_read", "isn't running")
	talk.Expect("start a stopwatch", "timer.stopwatch_start", "started")
	talk.Wait(70 * time.Second)
	talk.Restart()
	talk.Expect("how long has it been", "timer.stopwatch_read", "1 minute and 10 seconds")
	talk.Wait(20 * time.Second)
	talk.Expect("stop it", "timer.stopwatch_stop", "1 minute and 30 seconds")
	talk.Wait(time.Minute)
	talk.Expect("what's on the stopwatch", "timer.stopwatch_read", "stopped at 1 minute and 30 seconds")
}

func TestOnlyTheTimersThatAreMeantChange(t *testing.T) {
	talk := skilltest.Learned(t, timer.New)
	talk.Say("set a rice timer for 25 minutes")
	talk.Say("set a bean timer for 5 minutes")
	talk.Expect("make it twelve minutes all in", "timer.change", "Bean timer, 12 minutes", "!ice")
	talk.Expect("cancel all the timers except the rice one", "timer.cancel", "bean", "!rice")
	if turn := talk.Turn("the meter runs for an hour, set a timer for five minutes less than that"); turn.Changes() {
		t.Errorf("would say %q", turn.Record().Reply)
	}
}
