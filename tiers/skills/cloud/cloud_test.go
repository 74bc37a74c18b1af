package cloud

import (
	"context"
	"strings"
	"testing"

	"max/audit"
	"max/audit/audittest"
	"max/audit/settings"
	"max/spendgate"
	"max/tiers"
	"max/tiers/skill"
)

type rig struct {
	t         *testing.T
	log       *audit.Log
	gate      *spendgate.Gate
	engine    *tiers.Engine
	local     skill.Answer
	partial   string
	corrected int
}

func newRig(t *testing.T, model string) *rig {
	r := &rig{t: t, log: audittest.Open(t), local: skill.Answer{Reply: "A guess.", Model: "small", Certainty: skill.Unsure}}
	r.gate = spendgate.Open(spendgate.Config{Log: r.log, Connect: func(context.Context, string, string) (spendgate.Call, error) {
		t.Fatal("a turn reached a provider")
		return nil, nil
	}})
	r.set("cloud.model", model)
	r.set("budget.monthly_usd", "5")
	offers := New(r.gate)
	memory := skill.DeciderFunc(func(_ context.Context, request skill.Request) (skill.Plan, bool) {
		if request.Text == "that's wrong" {
			return skill.Plan{Skill: skillWrong, Answer: skill.Answer{Reply: "Noted.", Act: func(*audit.Tx) error { r.corrected++; return nil }}}, true
		}
		return skill.Plan{Skill: "memory.remember", Answer: skill.Answer{Reply: "Stored."}}, strings.HasPrefix(request.Text, "remember")
	})
	chat := skill.DeciderFunc(func(context.Context, skill.Request) (skill.Plan, bool) {
		return skill.Plan{Skill: "answer.model", Tier: 2, Generate: func(_ context.Context, say func(string)) skill.Answer {
			say(r.partial)
			return r.local
		}}, true
	})
	r.engine = tiers.New(r.log, offers, offers.AfterCorrection(memory), offers.AfterModel(chat))
	return r
}

func (r *rig) set(key, value string) {
	if _, err := settings.Set(r.log, audit.Window, key, value); err != nil {
		r.t.Fatal(err)
	}
}

// say runs a turn and checks its status and words, and how many requests wait after it.
func (r *rig) say(text string, status skill.Status, words string, waiting int) spendgate.Request {
	r.t.Helper()
	var spoken strings.Builder
	record := r.engine.Prepare(r.t.Context(), skill.Request{Text: text, Actor: audit.Voice}).Finish(func(text string) { spoken.WriteString(text) })
	if record.Status != status || !strings.Contains(spoken.String(), words) || len(r.gate.Pending()) != waiting {
		r.t.Fatalf("%q: %s, said %q, %d waiting; want %s, %q, %d", text, record.Status, spoken.String(), len(r.gate.Pending()), status, words, waiting)
	}
	request, _ := r.gate.Get(record.Approval)
	return request
}

func TestWishes(t *testing.T) {
	for text, want := range map[string]wish{
		"Ask Claude.": {"Claude", ""}, "could you ask claude about that instead": {"Claude", ""}, "No, try Gemini instead.": {"Gemini", ""},
		"Get a better answer": {}, "can I have a second opinion on that?": {}, "ask a bigger model": {}, "What does Grok think?": {"Grok", ""},
		"That's not it, ask Claude":               {"Claude", ""},
		"Ask Claude, why is the sea salty?":       {"Claude", "why is the sea salty?"},
		"please ask Chat GPT to write a limerick": {"GPT", "write a limerick"},
		"ask the cloud about tides":               {"", "Tell me about tides"},
		"ask the cloud model how tides work":      {"", "how tides work"},
		"How deep is Loch Ness? Ask Codex.":       {"Codex", "How deep is Loch Ness?"},
	} {
		if got, ok := parseWish(text); !ok || got != want {
			t.Errorf("%q is %+v, %v; want %+v", text, got, ok, want)
		}
	}
	for _, text := range []string{"remind me to ask Claude about the van", "ask Claudette to ring", "ask Claude's sister", "who was Claude Monet",
		"what is a cloud", "use cloud storage for photos", "note this down, ask Claude", "what does gemini mean", "how do I give a better answer in interviews"} {
		if got, ok := parseWish(text); ok {
			t.Errorf("%q was taken as %+v", text, got)
		}
	}
}

func TestFallingShort(t *testing.T) {
	r := newRig(t, "anthropic/claude-haiku-4-5")
	r.say("Why is the sea salty?", skill.Answered, "A guess.", 0)
	r.local = skill.Answer{Reply: "I don't know.", Model: "small", Certainty: skill.Unknown}
	card := r.say("And lakes?", skill.Waiting, "I don't know. A request to Claude is waiting.", 1)
	if !strings.HasSuffix(card.Text, "User: Why is the sea salty?\n\nAssistant: A guess.\n\nUser: And lakes?") || !strings.Contains(card.Reason, "cannot answer") {
		t.Errorf("%+v", card)
	}
	r.partial, r.local = "Rivers carry", skill.Answer{Reply: "The model stopped.", Status: skill.Failed}
	r.say("And rivers?", skill.Waiting, "Rivers carry The model stopped. A request", 2)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r.engine.Prepare(ctx, skill.Request{Text: "Stopped", Actor: audit.Voice}).Finish(func(string) {})
	r.engine.Preview(t.Context(), skill.Request{Text: "ask Claude why"})
	r.set("cloud.enabled.anthropic/claude-haiku-4-5", "off")
	r.say("And ponds?", skill.Failed, "The model stopped.", 2)
}

func TestNothingIsQueuedWithoutACloudModel(t *testing.T) {
	r := newRig(t, "")
	r.say("Why is the sea salty?", skill.Answered, "A guess.", 0)
	r.say("that's wrong", skill.Answered, "Noted.", 0)
	r.say("ask Claude", skill.Answered, "No cloud model is set up", 0)
	r.local.Certainty = skill.Unknown
	r.say("And lakes?", skill.Answered, "A guess.", 0)
}

func TestAskingAndCorrecting(t *testing.T) {
	r := newRig(t, "anthropic/claude-haiku-4-5")
	r.say("remember that the gate code is 4417", skill.Answered, "Stored.", 0)
	r.say("that's wrong", skill.Answered, "Noted.", 0)
	r.say("ask Claude", skill.Asked, "What should I ask?", 0)
	if card := r.say("How do locks work?", skill.Waiting, "Claude", 1); card.Question != "How do locks work?" || card.Context != 0 {
		t.Errorf("%+v", card)
	}
	r.say("No, thanks.", skill.Answered, "won't send", 0)

	r.say("Who built Petra?", skill.Answered, "A guess.", 0)
	first := r.say("that's wrong", skill.Waiting, "Noted. A request", 1)
	if again := r.say("get a better answer", skill.Waiting, "already waiting", 1); first.Question != "Who built Petra?" || again.ID != first.ID || r.corrected != 2 {
		t.Errorf("%+v, then %s; %d corrections", first, again.ID, r.corrected)
	}
	r.set("cloud.enabled.cli/gemini", "on")
	if other := r.say("ask Gemini instead", skill.Waiting, "Gemini", 1); other.Model != "cli/gemini" || other.Question != first.Question {
		t.Errorf("%+v", other)
	}
	r.say("ask Grok how old Petra is", skill.Waiting, "Grok isn't set up. A request to Claude", 2)
}

func TestWordsNeverApprove(t *testing.T) {
	r := newRig(t, "anthropic/claude-haiku-4-5")
	r.say("approve", skill.Answered, "No cloud request", 0)
	card := r.say("ask Claude who built Petra", skill.Waiting, "waiting", 1)
	for _, text := range []string{"Yes.", "yes please, go ahead", "Approve it", "approve all spending", "approve " + card.ID, "I approve the request"} {
		if got := r.say(text, skill.Waiting, "in the window", 1); got.Status != spendgate.Waiting {
			t.Errorf("%q left it %s", text, got.Status)
		}
	}
	r.say("Who built Rome?", skill.Answered, "A guess.", 1)
	r.say("no", skill.Answered, "A guess.", 1)
	r.say("approve the request", skill.Waiting, "in the window", 1)
	r.say("deny the request", skill.Answered, "won't send", 0)
}
