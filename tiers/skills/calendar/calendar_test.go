package calendar_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestTheAgendaHasRemindersAndAlarms(t *testing.T) {
	talk := start(t)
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

func TestItsOwnCalendar(t *testing.T) {
	talk := start(t)
	talk.Expect("what's on tomorrow", agenda, "isn't connected", "max connect calendar")
	talk.Expect("put lunch with Noor on Friday at noon", add, "Lunch with Noor, on Friday at 12 PM")
	talk.Expect("move it to one", change, "Friday at 1 PM")
	talk.Expect("where is it", find, "no place")
	talk.Expect("add dentist at Mill Lane on Friday at 1:30 to my calendar", add, "clashes with Lunch")
	talk.Expect("when do I next see the dentist", find, "Friday at 1:30 PM, at Mill Lane")
	talk.Expect("where is the dentist", find, "at Mill Lane")
	talk.Expect("am I free on Friday afternoon", free, "from 12 PM to 1 PM and from 2:30 PM to 6 PM")
	talk.Expect("am I free on Friday at two", free, "not free", "Dentist", "!Lunch")
	talk.Expect("am I free on Thursday afternoon", free, "You're free tomorrow in the afternoon.")
	talk.Expect("am I free tomorrow from seven till ten pm", free, "from 7 PM to 10 PM")
	talk.Say("remind me on Friday at 9 am to pack")
	talk.Expect("what's on Friday", agenda, "3 things", "At 9 AM, reminder to pack. At 1 PM, Lunch with Noor.")
	talk.Expect("cancel Friday's lunch", cancel, "Cancelled Lunch with Noor")
	talk.Expect("undo", undo, "Undone")
	talk.Expect("clear my calendar on Friday", wipe, "2 events")
	talk.Expect("what's on Friday", agenda, "1 thing", "pack")
	talk.Expect("undo", undo, "Undone")
	talk.Expect("what's on Friday", agenda, "3 things")
}

func TestTimesInWords(t *testing.T) {
	talk := start(t)
	for when, want := range map[string]string{
		"tomorrow from two to four":        "tomorrow from 2 PM to 4 PM",
		"nine to eleven on Monday":         "Monday from 9 AM to 11 AM",
		"Friday 2-3:30pm":                  "Friday from 2 PM to 3:30 PM",
		"Friday from seven to nine pm":     "Friday from 7 PM to 9 PM",
		"Friday from 10 pm until 1 am":     "Friday from 10 PM to 1 AM",
		"tomorrow at ten to four":          "tomorrow at 3:50 PM",
		"tomorrow at 9 for half an hour":   "tomorrow from 9 AM to 9:30 AM",
		"in two hours":                     "today at 12 PM",
		"all day on Saturday":              "Saturday, all day",
		"from August 3 to August 10":       "from Monday, August 3 to Monday, August 10",
		"every Monday at 6 pm":             "every Monday at 6 PM, starting Monday",
		"every weekday from 9 to 9:15":     "every weekday at 9 AM",
		"on Friday":                        "What time on Friday?",
		"next week":                        "Which day next week?",
		"on Friday at 3 unless it's rainy": "When is it?",
		"every ten minutes":                "once a day at most",
	} {
		got, err := talk.Do(add, fmt.Sprintf(`{"label":"pottery","when":%q}`, when))
		if !strings.Contains(fmt.Sprint(got.Reply, err), want) {
			t.Errorf("%s: got %q, %v", when, got.Reply, err)
		}
	}
}

func TestItAsksForWhatIsMissing(t *testing.T) {
	talk := start(t)
	talk.Expect("put dinner with Ada in my calendar", add, "When is it?")
	talk.Expect("Saturday", add, "What time on Saturday?")
	talk.Expect("seven", add, "Saturday at 7 PM")
	talk.Expect("push it back half an hour", change, "7:30 PM")
	talk.Expect("make it two hours", change, "from 7:30 PM to 9:30 PM")
	talk.Expect("move it to Sunday", change, "Sunday at 7:30 PM")
	talk.Expect("put the fair in my diary on Monday", add, "What time")
	talk.Expect("all day", add, "Monday, all day")
	talk.Say("put dinner with Bo on Tuesday at 8")
	talk.Say("what's on today")
	talk.Expect("cancel dinner", cancel, "Which one")
	talk.Expect("the one with Bo", cancel, "Cancelled Dinner with Bo on Tuesday at 8 PM")
	talk.Expect("remove Monday's meeting from my calendar", cancel, "Do you mean Fair")
}

func TestASeriesIsChangedOnceOrForAll(t *testing.T) {
	talk := start(t)
	talk.Say("put yoga in my calendar every Thursday at 6 pm")
	talk.Expect("move yoga to seven", change, "This one or all?")
	talk.Expect("this one", change, "tomorrow at 7 PM")
	talk.Expect("what's on next week", agenda, "6 PM")
	talk.Expect("move it to five", change, "This one or all?")
	talk.Expect("all", change, "Every Yoga")
	talk.Expect("what's on March 19", agenda, "5 PM")
	talk.Expect("cancel it", cancel, "This one or all?")
	talk.Expect("just this one", cancel, "March 19")
	talk.Expect("what's on this month", agenda, "3 things", "Tomorrow at 7 PM", "!March 19")
	talk.Say("cancel yoga tomorrow")
	talk.Expect("the whole series", cancel, "Cancelled every Yoga")
	talk.Expect("what's on this month", agenda, "no events")
}

func TestAnEventIsAnnouncedOnce(t *testing.T) {
	talk := start(t)
	talk.Say("put lunch with Noor at the Anchor today at noon")
	rings := func(wait time.Duration, want string) {
		t.Helper()
		if got := strings.Join(talk.Wait(wait), " "); got != want {
			t.Errorf("at %s it rang %q, want %q", talk.Now, got, want)
		}
	}
	rings(109*time.Minute, "")
	rings(time.Minute, "Coming up at 12 PM: Lunch with Noor, at the Anchor.")
	talk.Expect("rename it to team lunch", change, "called Team lunch")
	rings(time.Minute, "")
	talk.Say("move it to one")
	rings(time.Hour, "Coming up at 1 PM: Team lunch, at the Anchor.")
	rings(time.Hour, "")
}

func TestAFileIsReadOnly(t *testing.T) {
	talk := start(t)
	talk.connectFile(ics(dentist, "UID:bad|DTSTART:never"))
	talk.Expect("cancel the dentist", cancel, "club.ics, which I can only read")
	talk.Expect("what's on Friday", agenda, "1 event in your calendar that I can't read")
	talk.Expect("put coffee with Lou tomorrow at 3", add, "Added", "clashes with Dentist")
	talk.Expect("clear my calendar tomorrow", wipe, "Cancelled 1 event", "I left Dentist")
}

func TestArgumentsPastTheirLimitsAreRefused(t *testing.T) {
	talk := start(t)
	talk.Say("put lunch with Noor on Friday at noon")
	for _, call := range [][2]string{
		{add, `{"label":"x","at":"9999-12-31T23:00:00Z"}`},
		{add, `{"label":"x","when":"tomorrow at 3","seconds":-1}`},
		{add, `{"label":"` + strings.Repeat("x", 500) + `","when":"tomorrow at 3"}`},
		{change, `{"label":"lunch","shift":1e300}`},
		{change, `{"label":"lunch","longer":-7200}`},
		{cancel, `{"id":"none"}`},
		{cancel, `{}`},
		{wipe, `{}`},
		{free, `{"until":"2126-01-01T00:00:00Z"}`},
	} {
		if got, err := talk.Do(call[0], call[1]); err == nil {
			t.Errorf("%s %s: %s", call[0], call[1], got.Reply)
		}
	}
}

func TestFollowUpsPointAtWhatWasSaid(t *testing.T) {
	talk := start(t)
	talk.Expect("put parents evening in my calendar", add, "When is it?")
	talk.Expect("tomorrow at 6", add, "Parents evening, tomorrow at 6 PM")
	talk.Expect("it's at the school hall", change, "at the school hall")
	talk.Say("put coffee with Lou tomorrow at 5:30 pm")
	talk.Say("remind me tomorrow at 9 am to pack")
	talk.Say("what's on tomorrow")
	talk.Expect("cancel the second one", cancel, "Coffee with Lou")
	talk.Say("undo")
	talk.Expect("clear my calendar tomorrow at 5:30 pm", wipe, "1 event", "Coffee")
	talk.Wait(72 * time.Hour)
	talk.Expect("when was my last parents evening", find, "was on Thursday")
}
