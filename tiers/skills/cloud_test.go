package skills_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"max/audit"
	"max/audit/settings"
	"max/spendgate"
	"max/tiers"
	"max/tiers/skills/cloud"
	"max/tiers/turn"
)

const haiku = "anthropic/claude-haiku-4-5"

type paying struct {
	*whole
	t *testing.T
}

func withCloud(t *testing.T, model string) paying {
	p := paying{converse(t), t}
	p.Actor = audit.Voice
	p.set("cloud.model", model)
	p.set("budget.monthly_usd", "5")
	return p
}

func (p paying) set(key, value string) {
	if _, err := settings.Set(p.Log, audit.Window, key, value); err != nil {
		p.t.Fatal(err)
	}
}

// say runs a turn and checks its status and words, and how many requests wait after it.
func (p paying) say(text string, status turn.Status, words string, waiting int) spendgate.Request {
	p.t.Helper()
	spoken, request := "", tiers.Request{Text: text, Actor: p.Actor}
	record := p.Engine.Prepare(p.t.Context(), request).Finish(func(text string) { spoken += text })
	pending := len(p.gate.Pending())
	if record.Status != status || !strings.Contains(spoken, words) || pending != waiting {
		p.t.Fatalf("%q: %s, said %q, %d waiting; want %s, %q, %d",
			text, record.Status, spoken, pending, status, words, waiting)
	}
	card, _ := p.gate.Get(record.Approval)
	return card
}

func TestWishesForACloudModel(t *testing.T) {
	const before = "Who built Petra?"
	p := withCloud(t, haiku)
	p.Say(before)
	for text, want := range map[string]string{
		"Ask Claude.": before,
		"could you ask claude about that instead": before,
		"No, try Gemini instead.":                 before,
		"Get a better answer":                     before,
		"can I have a second opinion on that?":    before,
		"What does Grok think?":                   before,
		"That's not it, ask Claude":               before,
		"Ask Claude, why is the sea salty?":       "why is the sea salty?",
		"please ask Chat GPT to write a limerick": "write a limerick",
		"ask the cloud about tides":               "Tell me about tides",
		"ask the cloud model how tides work":      "how tides work",
		"How deep is Loch Ness? Ask Codex.":       "How deep is Loch Ness?",
	} {
		var queued cloud.Queued
		if record := p.Plan(text); json.Unmarshal(record.Result, &queued) != nil || queued.Question != want {
			t.Errorf("%q: %s asks %q, want %q", text, record.Skill, queued.Question, want)
		}
	}
	for _, text := range []string{
		"remind me to ask Claude about the van", "ask Claudette to ring", "ask Claude's sister", "who was Claude Monet",
		"what is a cloud", "use cloud storage for photos", "note this down, ask Claude", "what does gemini mean",
		"how do I give a better answer in interviews",
	} {
		if record := p.Plan(text); record.Skill == "answer.cloud" {
			t.Errorf("%q was taken as %s", text, record.Result)
		}
	}
}

func TestACloudModelIsOfferedWhenTheLocalOneFallsShort(t *testing.T) {
	p := withCloud(t, haiku)
	p.say("Why is the sea salty?", turn.Answered, "A guess.", 0)
	p.model.text = "I don't know."
	card := p.say("Are lakes salty?", turn.Waiting, "I don't know. A request to Claude is waiting.", 1)
	sent := "User: Why is the sea salty?\n\nAssistant: A guess.\n\nUser: Are lakes salty?"
	if !strings.HasSuffix(card.Text, sent) || !strings.Contains(card.Reason, "cannot answer") {
		t.Errorf("%+v", card)
	}
	p.model.text, p.model.err = "", errors.New("the model stopped")
	p.say("Are rivers salty?", turn.Waiting, "the model stopped. A request", 2)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p.Engine.Prepare(ctx, tiers.Request{Text: "Why is ice slippery?", Actor: audit.Voice}).Finish(func(string) {})
	p.Plan("ask Claude why")
	p.set("cloud.enabled."+haiku, "off")
	p.say("Are ponds salty?", turn.Failed, "the model stopped.", 2)
}

func TestNothingIsQueuedWithoutACloudModel(t *testing.T) {
	p := withCloud(t, "")
	p.say("Why is the sea salty?", turn.Answered, "A guess.", 0)
	p.say("ask Claude", turn.Answered, "No cloud model is set up", 0)
	p.model.text = "I don't know."
	p.say("Are lakes salty?", turn.Answered, "I don't know.", 0)
}

func TestAskingACloudModelAndCallingAnAnswerWrong(t *testing.T) {
	p := withCloud(t, haiku)
	p.Say("remember that the gate code is 4417")
	p.say("ask Claude", turn.Asked, "What should I ask?", 0)
	card := p.say("How do locks work?", turn.Waiting, "Claude", 1)
	if card.Question != "How do locks work?" || card.Context != 0 {
		t.Errorf("%+v", card)
	}
	p.say("No, thanks.", turn.Answered, "won't send", 0)

	p.say("Who built Petra?", turn.Answered, "A guess.", 0)
	first := p.say("that's wrong", turn.Waiting, "A request", 1)
	again := p.say("get a better answer", turn.Waiting, "already waiting", 1)
	if first.Question != "Who built Petra?" || again.ID != first.ID {
		t.Errorf("%+v, then %s", first, again.ID)
	}
	p.set("cloud.enabled.cli/gemini", "on")
	other := p.say("ask Gemini instead", turn.Waiting, "Gemini", 1)
	if other.Model != "cli/gemini" || other.Question != first.Question {
		t.Errorf("%+v", other)
	}
	p.say("ask Grok how old Petra is", turn.Waiting, "Grok isn't set up. A request to Claude", 2)
}

func TestTheConversationSaysAtOnceHowARequestEnded(t *testing.T) {
	p := withCloud(t, haiku)
	estimate := &spendgate.Charge{Amount: 20_000, Basis: spendgate.Estimated}
	for want, end := range map[string]spendgate.Request{
		"denied. Nothing was sent": {Status: spendgate.Denied},
		"on its way. No cost":      {Status: spendgate.Cancelled, Charge: estimate},
		"count the $0.02":          {Status: spendgate.Failed, Charge: estimate},
		"It cost $0.0006.":         {Status: spendgate.Failed, Charge: &spendgate.Charge{Amount: 600}},
	} {
		card := p.say("ask Claude who built Petra", turn.Waiting, "waiting", 1)
		card, _ = p.gate.Deny(audit.Window, card.ID)
		card.Status, card.Charge = end.Status, end.Charge
		announcement, _ := cloud.Announcement(card)
		p.Dialogue.Announce(announcement)
		if told := p.Notices(); len(told) != 1 || !strings.Contains(told[0].Text, want) {
			t.Errorf("told %+v, want %q", told, want)
		}
		if again := p.Plan("ask Claude"); !strings.Contains(string(again.Result), "who built Petra") {
			t.Errorf("after %q, it would ask %s", want, again.Result)
		}
	}
}

func TestWordsNeverApproveAPaidCall(t *testing.T) {
	p := withCloud(t, haiku)
	p.say("approve", turn.Answered, "No cloud request", 0)
	card := p.say("ask Claude who built Petra", turn.Waiting, "waiting", 1)
	for _, text := range []string{
		"Yes.", "yes please, go ahead", "Approve it", "approve all spending", "approve " + card.ID,
		"I approve the request",
	} {
		if got := p.say(text, turn.Waiting, "in the window", 1); got.Status != spendgate.Waiting {
			t.Errorf("%q left it %s", text, got.Status)
		}
	}
	p.say("Who built Rome?", turn.Answered, "A guess.", 1)
	p.Say("no")
	p.say("approve the request", turn.Waiting, "in the window", 1)
	p.say("deny the request", turn.Answered, "won't send", 0)
}
