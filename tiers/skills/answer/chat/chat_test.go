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
	"max/tiers/turn"
)

func TestHoweverItIsChunkedAClaimOrADoseIsNeverSaid(t *testing.T) {
	const (
		jenner = "Dr. Jenner lived from 1749. His work has been praised."
		twelve = "One two three four five six seven. Eight nine ten eleven twelve."
	)
	cases := []struct {
		wary       bool
		text, want string
	}{
		{false, "Sure, I've turned the heating off. Anything else?", honestReply},
		{false, "That sounds hard. I will remind you at noon.", "That sounds hard. " + honestReply},
		{true, "The message has been sent to your aunt.", honestReply},
		{true, "Okay, booking a table for two.", honestReply},
		{true, " Good evening to you too! ", "Good evening to you too!"},
		{true, "I'll make it three loaves.", honestReply},
		{false, "For an adult it is 400mg every six hours.", "For an adult it is " + NoDose},
		{false, "For an adult it is 2 tablets a day.", "For an adult it is " + NoDose},
		{false, jenner, jenner},
		{false, twelve + " More.", twelve},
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

func exchange(i int, heard, reply string) turn.Exchange {
	record := turn.Record{Heard: heard, Reply: reply, Skill: "answer", Model: "small", Status: turn.Answered}
	return turn.Exchange{Record: record, At: time.Unix(int64(i), 0)}
}

func TestTheModelReadsOnlyItsOwnAnswers(t *testing.T) {
	history := []turn.Exchange{exchange(0, "why is the sea salty", "Rivers carry salt.")}
	for _, other := range []turn.Record{
		{Skill: "timer.set", Reply: "Pasta timer, 12 minutes."},
		{Skill: "control.unable", Reply: "Sorry, I can't do that yet."},
		{Skill: "answer.passages", Model: "small", Reply: "Going by lease", Sources: []turn.Source{{Path: "lease"}}},
		{Skill: "answer", Model: "small", Reply: honestReply, Certainty: turn.Unknown},
	} {
		other.Status = turn.Answered
		history = append(history, turn.Exchange{Record: other})
	}
	read := New(nil, func() string { return "Max" }).Prefix(history).Messages
	if len(read) != 2 || read[1].Text != "Rivers carry salt." {
		t.Errorf("the model reads %+v", read)
	}
}

func TestThePromptStaysShortAndSeldomChangesItsStart(t *testing.T) {
	var history []turn.Exchange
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
	local := ollama.New(ollama.Config{
		Policy: netguard.New(netguard.Config{}),
		Host:   testkit.Ollama(t),
		Model:  func() string { return testkit.ChatModel },
	})
	chat := New(local, func() string { return "Max" })
	ask := func(text string, history ...turn.Exchange) Answer {
		said := ""
		answer, err := chat.Answer(t.Context(), Request{Text: text, History: history},
			func(text string) { said += text })
		if err != nil || said != answer.Text {
			t.Errorf("said %q, but replied %q: %v", said, answer.Text, err)
		}
		return answer
	}

	answer := ask("What is its capital city?", exchange(0, "Which country makes the most pizza?", "Italy does."))
	marked := strings.HasSuffix(answer.Text, fullMark)
	if !strings.Contains(answer.Text, "Rome") || !marked || answer.Unknown || answer.Model == "" {
		t.Errorf("%+v", answer)
	}
	answer = ask("What is this about?" + strings.Repeat(" ", longestRequest) + "The harbour was calm that day.")
	if !strings.Contains(answer.Text, "only the start and the end") {
		t.Errorf("%+v", answer)
	}

	var history []turn.Exchange
	for i := range 5 {
		padded := "Bees make honey." + strings.Repeat(" ", 500)
		history = append(history, exchange(i, fmt.Sprint("Tell me about bees, part ", i), padded))
	}
	_, err := chat.Summarize(t.Context(), history)
	if err != nil || !strings.Contains(chat.Prefix(history).System, "Earlier in this conversation") {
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
