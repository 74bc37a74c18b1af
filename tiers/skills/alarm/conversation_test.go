package alarm_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/internal/problem"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/skills/alarm"
	"max/tiers/skills/control"
	"max/tiers/skills/skill"
	"max/tiers/skills/skilltest"
	"max/tiers/understanding"
)

func twoRinging(t *testing.T, talk *skilltest.Talk) *skilltest.Talk {
	talk.Say("remind me to take my pills at 11")
	talk.Say("remind me to ring Sue at 11")
	if rang := talk.Wait(time.Hour); len(rang) != 2 {
		t.Fatalf("rang %q", rang)
	}
	return talk
}

func TestOneOfTwoRingsIsSnoozedByName(t *testing.T) {
	for _, talk := range []*skilltest.Talk{start(t), skilltest.Learned(t, alarms)} {
		twoRinging(t, talk).Expect("snooze the pills one", "reminder.snooze", "10 minutes", "pills")
		if left := alarm.Pending(talk.Log); len(left) != 1 || left[0].Label != "take my pills" {
			t.Errorf("left: %+v", left)
		}
	}
}

func TestABareSnoozeAsksWhich(t *testing.T) {
	talk := twoRinging(t, start(t))
	if asked := talk.Say("snooze"); !strings.HasPrefix(asked.Reply, "Which one?") {
		t.Fatalf("got %q", asked.Reply)
	}
	talk.Expect("the Sue one", "reminder.snooze", "Sue")
	talk.Expect("snooze for 5 minutes", "reminder.snooze", "5 minutes")
	if left := alarm.Pending(talk.Log); len(left) != 2 || left[0].Label != "take my pills" {
		t.Errorf("left: %+v", left)
	}
}

type report struct{}

func (report) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: "The run is over.", Skill: "agent.report"}
}

func TestAnAnnouncementLeavesTheQuestionOpen(t *testing.T) {
	talk := start(t)
	talk.Expect("remind me to call Bo", "reminder.set", "When")
	talk.Dialogue.Announce(dialogue.Announcement{Actor: talk.Actor, Result: report{}})
	talk.Dialogue.Flush()
	talk.Expect("at four", "reminder.set", "today at 4 PM to call Bo")
}

func TestFollowUps(t *testing.T) {
	talk := start(t)
	talk.Expect("remind me tomorrow at 3 to pay Ann's fees", "reminder.set")
	talk.Expect("it got moved to Monday at 11", "reminder.change", "Monday at 11 AM")
	talk.Expect("make that half past", "reminder.change", "Monday at 11:30 AM")
	talk.Expect("sorry, it's Bo's fees not Ann's", "reminder.change", "to pay Bo's fees, Monday")
	talk.Expect("remind me two hours before that", "reminder.set", "Monday at 9:30 AM to pay Bo's fees")
}

func TestTheSubjectKeepsItsOwnTimes(t *testing.T) {
	for _, talk := range []*skilltest.Talk{start(t), skilltest.Learned(t, alarms)} {
		for text, want := range map[string]string{
			"remind me at 6 to print the Monday rota":             "today at 6 PM to print the Monday rota.",
			"remind me to set the kiln at 900 in 15 minutes":      "in 15 minutes to set the kiln at 900.",
			"remind me to: lock the shed at nine pm":              "today at 9 PM to lock the shed.",
			"remind me to send the bid by end of the week at 3":   "Friday at 3 PM to send the bid.",
			"wake me at 7:10 on school days":                      "every weekday at 7:10 AM.",
			"set an alarm for 5 am, my coach leaves at 6:30 am":   "set for tomorrow at 5 AM.",
			"set an alarm for 6:40 except in the summer holidays": "When should it be?",
		} {
			if got := talk.Plan(text).Reply; !strings.HasSuffix(got, want) {
				t.Errorf("%q\n got %q\nwant %q", text, got, want)
			}
		}
	}
}

func TestAKnownDateFillsTheTime(t *testing.T) {
	dates := func(_ understanding.Input, words string) (time.Time, bool) {
		return time.Date(2026, 5, 20, 0, 0, 0, 0, time.UTC), words == "her birthday"
	}
	talk := skilltest.Learned(t, control.New, func(log *audit.Log) skill.Skill { return alarm.New(log, dates) })
	talk.Expect("remind me a week before her birthday to get a card", "reminder.set", "May 13 at 9 AM to get a card")
	talk.Expect("remind me three days before the regatta to pack", "reminder.set", "don't know when", "regatta")
	talk.Expect("on Friday at 2", "reminder.set", "Friday at 2 PM to pack")
	talk.Expect("remind me about her birthday at 7 pm the day before", "reminder.set", "May 19 at 7 PM")
}

func TestCallsWithoutWords(t *testing.T) {
	talk := start(t)
	for _, c := range [][3]string{
		{"reminder.set", `{"text":"post the form","when":"tomorrow at 4"}`, "tomorrow at 4 PM: post the form."},
		{"reminder.set", `{"text":"to bleed radiators","when":"2 hours"}`, "in 2 hours to bleed radiators."},
		{"alarm.set", `{"when":"7"}`, "today at 7 PM."},
		{"alarm.set", `{"at":"2026-03-09T06:00:00Z","repeat":"FREQ=WEEKLY;BYDAY=MO"}`, "every Monday at 6 AM."},
		{"reminder.change", `{"label":"form","at":"2026-03-06T12:00:00Z"}`, "Friday at 12 PM."},
		{"reminder.cancel", `{"label":"post the form"}`, "Cancelled the reminder: post the form, Friday at 12 PM."},
	} {
		record := talk.MustDo(c[0], c[1])
		if !strings.HasSuffix(record.Reply, c[2]) {
			t.Errorf("%s %s: got %q, want %q", c[0], c[1], record.Reply, c[2])
		}
		if slots, _ := json.Marshal(record.Slots); strings.HasSuffix(c[0], ".set") {
			talk.MustDo(c[0], string(slots))
			talk.MustDo("control.undo", `{}`)
		}
	}
	const at = `"at":"2026-03-09T06:00:00Z"`
	for args, want := range map[string]problem.Code{
		`{}`:                            actions.NeedsDetail,
		`{"at":"2026-03-01T06:00:00Z"}`: actions.NeedsDetail,
		`{"at":"9999-03-01T06:00:00Z"}`: actions.Invalid,
		`{` + at + `,"repeat":"often"}`: actions.Invalid,
		`{` + at + `,"repeat":"FREQ=DAILY;BYSECOND=1,2"}`: actions.Invalid,
		`{` + at + `,"repeat":"FREQ=SECONDLY"}`:           actions.NeedsDetail,
	} {
		if got, _ := talk.Do("alarm.set", args); got.Error == nil || got.Error.Code != want {
			t.Errorf("%s: got %+v, want %s", args, got.Error, want)
		}
	}
}

func TestRemindersCanBeSearched(t *testing.T) {
	talk := start(t)
	talk.Say("remind me tomorrow at 2 to see the notary")
	if kept := alarms(talk.Log).Keeps(talk.Now); len(kept) != 1 || kept[0].Text != "see the notary, tomorrow at 2 PM" {
		t.Errorf("got %+v", kept)
	}
}

func TestAFollowUpChangesOnlyWhatItNames(t *testing.T) {
	talk := skilltest.Learned(t, alarms)
	talk.Say("remind me every weekday at 3 pm to leave for school")
	talk.Expect("not on Fridays though", "reminder.change", "Monday", "Thursday", "3 PM", "!Friday")
	talk.Say("remind me to post the form at 5 pm")
	talk.Expect("move it to tomorrow, leave the time", "reminder.change", "post the form", "tomorrow at 5 PM")
	talk.Expect("hmm, make it ten past five instead", "reminder.change", "post the form", "tomorrow at 5:10 PM")
	talk.Say("move it to 5 pm")
	talk.Expect("have it say post the signed form", "reminder.change", "post the signed form", "5 PM")
	talk.Expect("add to that bring the stamps", "reminder.change", "signed form, bring the stamps")
}
