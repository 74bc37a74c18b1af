package skills_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"max/tiers/turn"
)

var verbOfIntent = map[string]string{
	"HassStartTimer": "timer.set", "HassCancelTimer": "timer.cancel", "HassCancelAllTimers": "timer.cancel_all",
	"HassIncreaseTimer": "timer.add", "HassDecreaseTimer": "timer.subtract", "HassPauseTimer": "timer.pause",
	"HassUnpauseTimer": "timer.resume", "HassTimerStatus": "timer.status", "HassGetCurrentDate": "clock.date",
	"HassGetCurrentTime": "clock.time", "HassNevermind": "control.cancel", "HassListAddItem": "list.add",
	"HassShoppingListAddItem": "list.add", "HassListCompleteItem": "list.remove", "HassListRemoveItem": "list.remove",
	"HassShoppingListCompleteItem": "list.remove",
}

// BenchmarkHomeAssistant checks action and slots on the sentences that name no room or device.
// Where a sentence picks a timer by its length, that timer and a decoy exist, and the plan must
// act on it without asking.
func BenchmarkHomeAssistant(b *testing.B) {
	talk := converse(b)
	var right share
	for _, row := range rows(b, "commands", "home-assistant.jsonl") {
		var want struct {
			Text, Intent string
			Slots        struct {
				Hours, Minutes, Seconds float64
				StartHours              float64 `json:"start_hours"`
				StartMinutes            float64 `json:"start_minutes"`
				StartSeconds            float64 `json:"start_seconds"`
				Name, Item, Area        string
			}
		}
		if err := json.Unmarshal([]byte(row[0]), &want); err != nil {
			b.Fatal(err)
		}
		s := want.Slots
		if s.Area != "" {
			continue
		}
		amount, length := s.Hours*3600+s.Minutes*60+s.Seconds, s.StartHours*3600+s.StartMinutes*60+s.StartSeconds
		if length > 0 {
			talk.Say(fmt.Sprintf("set a timer for %g seconds and set a decoy timer for 9 days", length))
			talk.Say("what time is it")
		}
		got := talk.Plan(want.Text)
		ok := got.Skill == verbOfIntent[want.Intent] && got.Slots.Seconds == cmp.Or(amount, length)
		if s.Item != "" {
			ok = ok && slices.Equal(got.Slots.Items, []string{s.Item})
			ok = ok && strings.EqualFold(got.Slots.List, cmp.Or(s.Name, "shopping"))
		} else {
			ok = ok && got.Slots.Label == s.Name
		}
		if length > 0 {
			ok = ok && got.Status != turn.Asked
			ok = ok && !strings.Contains(got.Reply, "decoy") && !strings.Contains(got.Reply, "no timer")
			talk.Say("cancel all timers")
		}
		if right.count(ok); !ok {
			b.Logf("%q: %s %+v", want.Text, got.Skill, got.Slots)
		}
	}
	b.ReportMetric(right.percent(), "%right")
	b.ReportMetric(float64(right.all), "sentences")
}
