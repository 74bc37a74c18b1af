package skills_test

import (
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/tiers"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/skills/list"
	"max/tiers/skills/timer"
	"max/tiers/turn"
)

func TestAnAnswerReachesItsQuestionPastAnAnnouncement(t *testing.T) {
	talk := converse(t)
	talk.Expect("remind me to call Bo", "reminder.set", "When")
	talk.Dialogue.Announce(dialogue.Announcement{Actor: talk.Actor, Result: actions.Message{Text: "The run is done."}})
	talk.Expect("at four", "reminder.set", "call Bo", "4 PM")
}

func TestAStatementThatWasAskedForIsNoFact(t *testing.T) {
	talk := converse(t)
	talk.Expect("Take a note", "note.add", "What's the note?")
	talk.Expect("the boiler needs a valve", "note.add")
	talk.Expect("read my notes", "note.read", "boiler needs a valve")
}

func TestWhatHasJustRungIsWhatTheTimerMeans(t *testing.T) {
	talk := converse(t)
	talk.Say("set an egg timer for four minutes")
	talk.Say("set a roast timer for an hour")
	talk.Wait(4 * time.Minute)
	talk.Say("stop the timer")
	talk.Expect("two more minutes", "timer.add", "gg timer", "!oast")
	left := map[string]bool{}
	for _, running := range timer.List(talk.Log, talk.Now) {
		left[running.Label] = true
	}
	if rang := talk.Wait(2 * time.Minute); !left["egg"] || !left["roast"] || len(rang) != 1 {
		t.Errorf("running: %v; then rang %q", left, rang)
	}
}

func TestTheOtherOneIsNeverThisOne(t *testing.T) {
	talk := converse(t)
	talk.Say("set a rice timer for ten minutes")
	if planned := talk.Turn("cancel the other one"); planned.Changes() {
		t.Error(planned.Record().Reply)
	}
}

func TestOneOfTwoRingingRemindersIsSnoozedByName(t *testing.T) {
	talk := converse(t)
	talk.Say("remind me to take my pills at 11 am")
	talk.Say("remind me to feed the cat at 11 am")
	talk.Wait(time.Hour)
	talk.Expect("snooze the pills one", "reminder.snooze")
	if rang := talk.Wait(15 * time.Minute); len(rang) != 1 || !strings.Contains(rang[0], "pills") {
		t.Errorf("rang %q", rang)
	}
}

func TestARemarkDoesNotContinueARequest(t *testing.T) {
	talk := converse(t)
	for _, c := range []struct {
		first, rest string
		want        bool
	}{
		{"Set a timer for ten minutes.", "and thirty seconds.", true},
		{"Add milk to the list.", "And some eggs.", true},
		{"Remind me to", "ring the bank at two.", true},
		{"What is the capital", "of Australia?", true},
		{"Set a timer for ten minutes.", "Did you lock the car?", false},
		{"Set a timer for ten minutes.", "Thanks.", false},
		{"Add milk to the list.", "Dinner is ready.", false},
		{"What is the capital of Australia?", "I think it's Sydney.", false},
	} {
		first := talk.Engine.Peek(t.Context(), tiers.Request{Text: c.first, Actor: audit.Voice})
		whole := strings.TrimRight(c.first, ".?") + " " + c.rest
		if got := first.Continues(t.Context(), c.rest, whole); got != c.want {
			t.Errorf("%q, then %q: continues is %t", c.first, c.rest, got)
		}
	}
}

func TestTalkAboutASkillChangesNothing(t *testing.T) {
	talk := converse(t)
	talk.Say("set a timer for an hour and add jam to the shopping list")
	for _, text := range []string{
		"How long should I boil an egg?", "don't set a timer", "Please do not cancel my timer",
		"I never asked you to add milk to the list", "how do I set a timer for ten minutes?",
		"should I set a timer for ten minutes?", "what happens if I clear the shopping list?",
		"did you cancel the timer?", "she set a timer for five minutes",
		"add this song to my play list", "why did you delete my list",
	} {
		if planned := talk.Turn(text); planned.Changes() {
			t.Errorf("%q would do %s: %s", text, planned.Record().Skill, planned.Record().Reply)
		}
	}
}

func TestNewWordingsAreGuessed(t *testing.T) {
	talk := converse(t)
	talk.Expect("get a countdown going for the potatoes, twenty minutes", "timer.set", "20 minutes")
	talk.Expect("we ran out of olive oil so stick it on the shopping list", "list.add", "shopping list: olive oil.")
	talk.Expect("I can hardly hear a word", "volume.up", "90")
}

func TestACompoundRequestIsOneChange(t *testing.T) {
	talk := converse(t)
	before := talk.Log.Seq()
	talk.Expect("Set a timer for one hour and ten minutes and add milk and bread to the list.",
		"timer.set", "1 hour and 10 minutes", "milk and bread")
	lists := list.All(talk.Log)
	if talk.Log.Seq() != before+1 || len(timer.List(talk.Log, talk.Now)) != 1 || len(lists[0].Items) != 2 {
		t.Fatalf("want one row, one timer and two items: %v", lists)
	}
	talk.Expect("undo", "control.undo")
	if len(timer.List(talk.Log, talk.Now))+len(list.All(talk.Log)) != 0 {
		t.Error("one undo did not reverse both parts")
	}
	talk.Say("add jam to the list, then set a timer for five minutes")
	talk.Expect("make that ten", "timer.change", "10 minutes")
	talk.Expect("start a timer and put rice on the list", "list.add", "list: rice.", "For how long?")
	talk.Expect("two minutes", "timer.set", "2 minutes")
	talk.Expect("set a bath timer for 9 minutes and order me a taxi", "timer.set", "Bath timer", "can't do this yet")
	talk.Expect("add the vet on Friday at 3 pm and foil to the shopping list", "calendar.add", "Vet", "list: foil.")
}

func TestACorrectionUndoesRedoesAndTeaches(t *testing.T) {
	talk := converse(t)
	talk.Expect("give me a shout in 25 minutes", "timer.set")
	talk.Expect("No, I meant a reminder.", "reminder.set", "Undone")
	if len(timer.List(talk.Log, talk.Now)) != 0 {
		t.Error("the timer still runs")
	}
	if got := talk.Plan("please give me a shout in two hours").Skill; got != "reminder.set" {
		t.Errorf("the taught wording goes to %q", got)
	}
	talk.Expect("undo", "control.undo")
	got := talk.Plan("give me a shout in 25 minutes").Skill
	if got != "timer.set" || len(timer.List(talk.Log, talk.Now)) != 1 {
		t.Errorf("undoing left the lesson (%s) or lost the timer", got)
	}
	talk.Expect("set an alarm for 4 pm", "alarm.set")
	talk.Expect("sorry, I meant a reminder", "reminder.set", "Undone")
	talk.Expect("set an alarm for 5 pm", "alarm.set")
}

func TestTheLastChangeCanBeRecalledAndTheLastReplyRepeated(t *testing.T) {
	talk := converse(t)
	talk.Expect("what did you just do", "control.recap", "haven't changed")
	talk.Say("add flour to the shopping list")
	talk.Expect("what did you just do", "control.recap", "flour")
	talk.Say("what's 6 times 7")
	talk.Expect("say that again", "control.repeat", "42")
}

func TestAChangedValueReplacesTheOldOne(t *testing.T) {
	talk := converse(t)
	talk.Say("remember that the shed code is 1122")
	talk.Say("what time is it")
	if talk.Say("we've changed the shed code, it's 7788 now").Status == turn.Asked {
		talk.Say("yes")
	}
	talk.Expect("what's the shed code", "memory.recall", "7788", "!1122")
}

func TestADayPicksOutAnAlarmOtherThanTheLastOne(t *testing.T) {
	talk := converse(t)
	talk.Say("set an alarm for 9 am on Sunday")
	talk.Say("set an alarm for 6 am on weekdays")
	talk.Expect("cancel the Sunday one", "alarm.cancel", "9 AM")
}

func TestAnotherKindOfAlarmChangesNone(t *testing.T) {
	talk := converse(t)
	talk.Say("set an alarm for 6 am")
	talk.Say("undo that")
	for _, text := range []string{"is the burglar alarm on", "what smoke alarms do I have", "turn off the car alarm"} {
		if planned := talk.Turn(text); planned.Changes() {
			t.Errorf("%q: %s", text, planned.Record().Reply)
		}
	}
}
