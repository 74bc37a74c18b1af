package briefing_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"max/providers/feeds/feedstest"
	"max/tiers/skills/briefing"
)

func TestItHasWhatIsConnectedAndNoMore(t *testing.T) {
	r := start(t)
	r.Expect("good morning", briefing.Action, "Good morning. It's Wednesday, March 4.", "nothing on", "!connect")
	r.connect(t)
	r.Say("remind me to post the parcel at 4 pm")
	record := r.Expect("what's my day like", briefing.Action, "Galway", "4 PM", "post the parcel", "Bridge reopens")
	var day briefing.Briefing
	if err := json.Unmarshal(record.Result, &day); err != nil || len(day.Weather.Hours) != 14 {
		t.Errorf("%v: %s", err, record.Result)
	}
	r.Expect("more on the second story", "news.story", "Sailings stop")
}

func TestAFullDayStaysShort(t *testing.T) {
	r := start(t)
	long := strings.Repeat("very long words ", 12)
	r.connect(t).Publish(feedstest.Story{Title: "One " + long}, feedstest.Story{Title: "Two " + long})
	if _, err := r.services.Refresh(t.Context(), "feed"); err != nil {
		t.Fatal(err)
	}
	for hour := 1; hour < 10; hour++ {
		r.Say(fmt.Sprintf("remind me at %d pm to write %s", hour, long))
	}
	if reply := r.Expect("brief me", briefing.Action, "1 PM", "more.").Reply; len(strings.Fields(reply)) > 100 {
		t.Error(reply)
	}
}

func TestAScheduledBriefingIsWordedAsItRings(t *testing.T) {
	r := start(t)
	r.Expect("give me my briefing every weekday at seven", "briefing.schedule", "every weekday at 7 AM")
	r.Expect("move my briefing to 7:30", "briefing.schedule", "every weekday at 7:30 AM", "instead of")
	r.connect(t)
	rang := r.Wait(21*time.Hour + 30*time.Minute)
	if len(rang) != 1 || !strings.Contains(rang[0], "Thursday") || !strings.Contains(rang[0], "24°C") {
		t.Errorf("it rang %q", rang)
	}
	r.Expect("when is my briefing", "briefing.status", "every weekday at 7:30 AM")
	r.Expect("cancel my briefing", "briefing.cancel", "Cancelled")
	if rang := r.Wait(48 * time.Hour); len(rang) > 0 {
		t.Errorf("it rang %q", rang)
	}
}

func TestTimesOfASchedule(t *testing.T) {
	r := start(t)
	r.Expect("brief me tomorrow at eight", "briefing.schedule", "tomorrow at 8 AM")
	r.Expect("set my daily briefing for 6:15", "briefing.schedule", "every day at 6:15 AM")
	r.Expect("brief me every morning", "briefing.schedule", "At what time?")
	r.Expect("seven", "briefing.schedule", "every day at 7 AM")
	r.Expect("make it eight", "briefing.schedule", "every day at 8 AM,")
	r.Expect("move my briefing to nine", "briefing.schedule", "every day at 9 AM,")
	r.Expect("brief me every 5 minutes", "briefing.schedule", "once a day at most")
	r.Expect("give me my briefing for today", briefing.Action)
}
