package alarm_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/tiers/schedule"
	"max/tiers/skills/alarm"
	"max/tiers/skills/control"
	"max/tiers/skills/skill"
	"max/tiers/skills/skilltest"
	"max/tiers/understanding"
)

func alarms(log *audit.Log) skill.Skill { return alarm.New(log, nil) }

func start(t *testing.T) *skilltest.Talk { return skilltest.New(t, alarms, control.New) }

func TestSetting(t *testing.T) {
	talk := start(t) // Wednesday, 10 AM
	for _, c := range [][2]string{
		{"Set an alarm for 6:30 a.m.", "Alarm set for tomorrow at 6:30 AM."},
		{"wake me up at seven", "Alarm set for tomorrow at 7 AM."},
		{"wake me at one", "Alarm set for today at 1 PM."},
		{"set an alarm for 20 minutes", "Alarm set for today at 10:20 AM."},
		{"set a gym alarm for six every weekday", "Gym alarm set for every weekday at 6 AM."},
		{"set alarms for 6 and 6:30 tomorrow", "Alarm set for tomorrow at 6 AM and tomorrow at 6:30 AM."},
		{"set an alarm for 8 pm to take my pills", "Alarm set for today at 8 PM, to take your pills."},
		{"Remind me to call the dentist at four.", "I'll remind you today at 4 PM to call the dentist."},
		{"remind me tomorrow to feed my cat at 8", "I'll remind you tomorrow at 8 AM to feed your cat."},
		{"in half an hour remind me to stir", "I'll remind you in 30 minutes to stir."},
		{"remind me at 5 that the party is on Friday", "I'll remind you today at 5 PM that the party is on Friday."},
		{"remind me to move the 3 pm call at noon", "I'll remind you today at 12 PM to move the 3 pm call."},
		{"I must post the form, remind me tonight", "I'll remind you today at 8 PM to post the form."},
		{"remind me 10 minutes before my interview at 3", "I'll remind you today at 2:50 PM about your interview."},
		{
			"set a reminder to pay rent monthly on the 1st at 9",
			"I'll remind you the 1st of every month at 9 AM to pay rent.",
		},
		{"remind me every two hours to stretch", "I'll remind you every 2 hours to stretch."},
		{"remind me today at 8 am to run", "That time has passed. When should it be?"},
		{"remind me on February 30 at 9 to run", "The calendar has no such day. When should it be?"},
		{"remind me every second to blink", "Once a minute is the most I can repeat. When should it be?"},
		{
			"remind me at 8 am and 8 pm every day to floss",
			"I'll remind you every day at 8 AM and every day at 8 PM to floss.",
		},
		{"set an alarm for 9 am EST", "I only set times by this PC's clock. What time is that here?"},
		{"remind me how to tie a bowline", ""},
		{"set the burglar alarm", ""},
		{
			"remind me at 5 to " + strings.Repeat("feed", 130),
			"That's too long: I keep 500 characters at most. Put it in a note instead.",
		},
	} {
		if got := talk.Plan(c[0]).Reply; got != c[1] {
			t.Errorf("%q\n got %q\nwant %q", c[0], got, c[1])
		}
	}
	talk.Now = talk.Now.Add(15 * time.Hour)
	talk.Expect("wake me tomorrow at 7", "alarm.set", "today at 7 AM")
}

func TestMissingDetailsAreAskedFor(t *testing.T) {
	talk := start(t)
	if turn := talk.Turn("Remind me to"); turn.Ending() != understanding.Unfinished || turn.Changes() {
		t.Errorf("an unfinished request: %+v", turn.Record())
	}
	talk.Expect("Remind me to", "reminder.set", "What should")
	talk.Expect("water the ferns", "reminder.set", "When")
	talk.Expect("Friday", "reminder.set", "What time on Friday?")
	plan := talk.Expect("four thirty", "reminder.set", "Friday at 4:30 PM: water the ferns")
	if plan.Slots.Label != "water the ferns" || plan.Slots.At.Format(time.RFC3339) != "2026-03-06T16:30:00Z" {
		t.Errorf("slots: %+v", plan.Slots)
	}
	talk.Expect("set an alarm", "alarm.set", "For what time?")
	talk.Expect("why is the sky blue", "")
	talk.Expect("set an alarm for tomorrow", "alarm.set", "What time tomorrow?")
	talk.Expect("six", "alarm.set", "tomorrow at 6 AM")
	talk.Expect("remind me in ten minutes", "reminder.set", "What should")
	talk.Expect("nothing", "reminder.set", "I'll remind you in 10 minutes.")
}

func TestChangingAndCancelling(t *testing.T) {
	talk := start(t)
	talk.Expect("wake me at 6", "alarm.set")
	talk.Expect("make that seven", "alarm.change", "tomorrow at 7 AM")
	talk.Expect("no, PM", "alarm.change", "today at 7 PM")
	talk.Expect("make it every Monday", "alarm.change", "every Monday at 7 PM")
	talk.Expect("cancel it", "alarm.cancel", "every Monday")
	talk.Expect("undo", "control.undo")
	talk.Expect("set an alarm for 6 am every day", "alarm.set")
	talk.Expect("move my 6 am alarm to 6:45", "alarm.change", "every day at 6:45 AM")
	talk.Expect("push it back 15 minutes", "alarm.change", "every day at 7 AM")
	talk.Expect("cancel tomorrow's alarm", "alarm.cancel", "Skipping", "Friday at 7 AM")
	talk.Expect("cancel my 9 am alarm", "alarm.cancel", "no such alarm")
	talk.Expect("what alarms do I have", "alarm.list", "2 alarms", "7 AM (skipped until Friday)")
	talk.Expect("cancel the alarm", "alarm.cancel", "Which one?")
	talk.Expect("the evening one", "alarm.cancel", "Cancelled", "Monday")
	talk.Expect("remind me to call Ann at 3", "reminder.set")
	talk.Expect("remind me to call Bob at 4", "reminder.set")
	talk.Expect("cancel the reminder to call Cy", "reminder.cancel", "no such reminder")
	talk.Expect("move the reminder to call Bob to Friday", "reminder.change", "Friday at 4 PM")
	talk.Expect("what reminders do I have next week", "reminder.list", "no such")
	talk.Expect("delete the Ann reminder", "reminder.cancel", "call Ann")
	talk.Expect("clear all my reminders", "reminder.cancel_all", "1 reminder", "undo")
	left := alarm.Pending(talk.Log)
	if len(left) != 1 {
		t.Fatalf("left: %+v", left)
	}
	talk.MustDo("alarm.cancel", fmt.Sprintf(`{"id":%q}`, left[0].ID))
	if left := alarm.Pending(talk.Log); len(left) != 0 {
		t.Errorf("left: %+v", left)
	}
}

// ringOnce runs the real scheduler, on the real clock, until it has rung.
func ringOnce(t *testing.T, talk *skilltest.Talk) (rang []string) {
	ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
	defer stop()
	schedule.Run(ctx, talk.Log, func(a schedule.Announcement) {
		rang = append(rang, a.Text)
		stop()
	}, alarms(talk.Log).Due)
	return rang
}

func TestAfterDaysAsleepItRingsOnceAndCanBeSnoozed(t *testing.T) {
	talk := start(t)
	talk.Now = time.Now().UTC().AddDate(0, 0, -5)
	talk.Expect("snooze", "alarm.snooze", "Nothing has rung")
	talk.Expect("wake me at 7 am every day", "alarm.set")
	rang := ringOnce(t, talk)
	if len(rang) != 1 || !strings.Contains(rang[0], "7 AM alarm") || !strings.Contains(rang[0], "late") {
		t.Fatalf("rang %q", rang)
	}
	talk.Now = time.Now().UTC()
	talk.Expect("turn off the alarm", "alarm.dismiss", "rings again")
	talk.Expect("snooze for 5 minutes", "alarm.snooze", "5 minutes")
	if left := alarm.Pending(talk.Log); len(left) != 2 || left[0].At.Before(talk.Now.Add(-time.Minute)) {
		t.Errorf("left: %+v", left)
	}
}

func TestARepeatKeepsItsHourWhenClocksChange(t *testing.T) {
	talk := start(t)
	zone, err := time.LoadLocation("America/Chicago")
	if err != nil {
		t.Fatal(err)
	}
	talk.Now = time.Date(2026, 3, 6, 22, 0, 0, 0, zone)
	talk.Expect("wake me every day at 7", "alarm.set")
	due := alarms(talk.Log).Due(talk.Log)[0]
	if gap := due.Again(due.At).Sub(due.At); gap != 23*time.Hour {
		t.Errorf("the second ring is %v after the first", gap)
	}
}

func TestSavingFromAForm(t *testing.T) {
	talk := start(t)
	for _, when := range []string{"", "soon", "tomorrow", "yesterday at 7", "at 7 unless it rains"} {
		if _, err := talk.Do("alarm.set", fmt.Sprintf(`{"label":"gym","when":%q}`, when)); err == nil {
			t.Errorf("%q was taken as a time", when)
		}
	}
	talk.MustDo("alarm.set", `{"label":"gym","when":"every weekday 6:30"}`)
	id := alarm.Pending(talk.Log)[0].ID
	for _, edit := range []struct{ label, when, want string }{
		{label: "swim", when: "", want: "every weekday at 6:30 AM"},
		{label: "swim", when: "7:15", want: "every weekday at 7:15 AM"},
		{label: "", when: "every Sunday", want: "every Sunday at 7:15 AM"},
	} {
		talk.MustDo("alarm.change", fmt.Sprintf(`{"id":%q,"label":%q,"when":%q}`, id, edit.label, edit.when))
		all := alarm.Pending(talk.Log)
		if len(all) != 1 || all[0].Label != edit.label || all[0].When(talk.Now) != edit.want {
			t.Errorf("%+v: got %+v", edit, all)
		}
	}
}
