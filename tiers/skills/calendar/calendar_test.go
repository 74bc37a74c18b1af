package calendar_test

import (
	"testing"

	"max/audit"
	"max/tiers/skills/alarm"
	"max/tiers/skills/calendar"
	"max/tiers/skills/skill"
	"max/tiers/skills/skilltest"
)

func TestTheAgendaHasRemindersAndAlarms(t *testing.T) {
	talk := skilltest.New(t, calendar.New, func(log *audit.Log) skill.Skill { return alarm.New(log, nil) })
	const agenda = "calendar.agenda"
	talk.Expect("what have I got tomorrow", agenda, "no reminders or alarms tomorrow")
	talk.Say("remind me tomorrow at 3 pm to collect my suit")
	talk.Say("wake me at 7 every weekday")
	talk.Say("remind me on Saturday at 10 am to wash the car")

	talk.Expect("what have I got tomorrow", agenda,
		"2 things tomorrow. At 7 AM, alarm. At 3 PM, reminder to collect your suit.")
	talk.Expect("what about Friday", agenda, "7 AM", "!suit")
	talk.Expect("and the weekend?", agenda, "Saturday at 10 AM", "!7 AM")
	talk.Expect("what's on tomorrow afternoon", agenda, "suit", "!7 AM")
	talk.Expect("what's on my calendar next week", agenda, "1 thing", "Every weekday at 7 AM")
	talk.Expect("what's on my calendar", agenda, "no reminders or alarms today")
	talk.Expect("what do I have yesterday", agenda, "has passed")
	if _, err := talk.Do(agenda, `{"when":"some day"}`); err == nil {
		t.Error("words that name no day were taken for one")
	}
}
