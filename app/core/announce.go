package core

import (
	"sync/atomic"

	"max/spendgate"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/runs"
	"max/tiers/schedule"
	"max/tiers/skills/cloud"
	"max/tiers/skills/oversight"
	"max/tiers/turn"
	"max/voice"
)

// announcer shows what MAX says unasked, and speaks it if MAX is listening. It never waits.
type announcer struct {
	events *Bus
	loop   atomic.Pointer[voice.Loop]
}

func (a *announcer) present(n dialogue.Notice) {
	a.events.Publish(Event{Kind: EventNotice, Title: n.Title, Text: n.Text, Notice: &n})
	a.speak(voice.Announcement{Text: n.Text, Held: n.Held, Heard: n.Heard})
}

// ring waits behind no question: a timer is of no use late.
func (a *announcer) ring(r schedule.Announcement) {
	rang := &actions.Ref{Kind: turn.Family(r.Action), ID: r.ID}
	a.events.Publish(Event{Kind: EventNotice, Title: r.Title, Text: r.Text, Ring: rang})
	a.speak(voice.Announcement{Text: r.Text})
}

func (a *announcer) say(title, text string) {
	a.events.Publish(Event{Kind: EventNotice, Title: title, Text: text})
	a.speak(voice.Announcement{Text: text})
}

func (a *announcer) sayAll(title string, texts []string) {
	for _, text := range texts {
		a.say(title, text)
	}
}

func (a *announcer) speak(announcement voice.Announcement) {
	if loop := a.loop.Load(); loop != nil {
		loop.Announce(announcement)
	}
}

func announceRun(talk *dialogue.Dialogue) func(runs.Summary) {
	return func(s runs.Summary) {
		report := oversight.NewReport(s)
		talk.Announce(dialogue.Announcement{Title: report.Title(), Actor: s.Actor, Request: s.Title, Result: report})
	}
}

// announceCloudEndings also tells of the calls that the last run of MAX left under way.
func announceCloudEndings(gate *spendgate.Gate, talk *dialogue.Dialogue) {
	announce := func(r spendgate.Request) {
		if announcement, ours := cloud.Announcement(r); ours {
			talk.Announce(announcement)
		}
	}
	gate.OnFinish(announce)
	for _, r := range gate.Interrupted() {
		announce(r)
	}
}
