package chat

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"max/internal/netguard"
	"max/internal/testkit"
	"max/providers/ollama"
	"max/tiers/skill"
)

func TestHoweverItIsChunkedAClaimIsNeverSaid(t *testing.T) {
	cases := []struct {
		wary       bool
		text, want string
	}{
		{false, "Sure, I've turned the heating off. Anything else?", honestReply},
		{false, "That sounds hard. I will remind you at noon.", "That sounds hard. " + honestReply},
		{true, "The message has been sent to your aunt.", honestReply},
		{true, "Okay, booking a table for two.", honestReply},
		{true, " Good evening to you too! ", "Good evening to you too!"},
		{false, "Dr. Jenner lived from 1749. His work has been praised.", "Dr. Jenner lived from 1749. His work has been praised."},
		{false, "One two three four five six seven. Eight nine ten eleven twelve. More.", "One two three four five six seven. Eight nine ten eleven twelve."},
	}
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SampledFrom(cases).Draw(t, "case")
		said := ""
		r := &reply{say: func(text string) { said += text }, wary: c.wary, enough: 11}
		for rest := c.text; rest != ""; {
			n := rapid.IntRange(1, len(rest)).Draw(t, "chunk")
			if !r.write(rest[:n]) {
				break
			}
			rest = rest[n:]
		}
		if r.close(false); strings.TrimSpace(said) != c.want || said != r.text() {
			t.Fatalf("said %q", said)
		}
	})
}

func exchange(i int, heard, reply string) skill.Exchange {
	return skill.Exchange{Record: skill.Record{Heard: heard, Reply: reply}, At: time.Unix(int64(i), 0)}
}

func TestThePromptStaysShortAndSeldomChangesItsStart(t *testing.T) {
	var history []skill.Exchange
	changes, start := 0, 0
	for i := range 100 {
		history = append(history, exchange(i, "a short question", "an answer of about the usual length, give or take"))
		older, recent := split(history, longestPast)
		if len(recent) == 0 || len(recent)*100 > longestPast {
			t.Fatalf("%d exchanges in the prompt", len(recent))
		}
		if len(older) != start {
			changes, start = changes+1, len(older)
		}
	}
	if changes > 10 {
		t.Errorf("the start changed %d times in 100 turns", changes)
	}
}

func TestWithTheRealModel(t *testing.T) {
	local := ollama.New(ollama.Config{Policy: netguard.New(netguard.Config{}), Host: testkit.Ollama(t), Model: func() string { return testkit.ChatModel }})
	chat := New(local, func() string { return "Max" })
	ask := func(text string, history ...skill.Exchange) skill.Answer {
		plan, _ := chat.Decide(t.Context(), skill.Request{Text: text, History: history})
		said := ""
		answer := plan.Generate(t.Context(), func(text string) { said += text })
		if said != answer.Reply {
			t.Errorf("said %q, but replied %q", said, answer.Reply)
		}
		return answer
	}

	answer := ask("What is its capital city?", exchange(0, "Which country makes the most pizza?", "Italy does."))
	if !strings.Contains(answer.Reply, "Rome") || !strings.HasSuffix(answer.Reply, fullMark) || answer.Certainty != skill.Unsure || answer.Model == "" {
		t.Errorf("%+v", answer)
	}
	if answer := ask("What is this about?" + strings.Repeat(" ", longestRequest) + "The harbour was calm that day."); !strings.Contains(answer.Reply, "only the start and the end") {
		t.Errorf("%+v", answer)
	}

	var history []skill.Exchange
	for i := range 5 {
		history = append(history, exchange(i, fmt.Sprint("Tell me about bees, part ", i), "Bees make honey."+strings.Repeat(" ", 500)))
	}
	if _, err := chat.Summarize(t.Context(), history); err != nil || !strings.Contains(chat.Prefix(history).System, "Earlier in this conversation") {
		t.Errorf("%v: %q", err, chat.Prefix(history).System)
	}
	if system := chat.Prefix(history[1:]).System; strings.Contains(system, "Earlier") {
		t.Errorf("the summary outlived an erased exchange: %q", system)
	}
}

func TestABareAnswerGetsAFullStopBeforeItsMark(t *testing.T) {
	r := &reply{say: func(string) {}, enough: 11}
	r.write("Lima")
	r.close(false)
	if r.add(briefMark); r.text() != "Lima. "+briefMark {
		t.Errorf("said %q", r.text())
	}
}
