package cloud

import (
	"encoding/json"
	"slices"
	"strings"

	"max/providers"
	"max/tiers/skills/answer/chat"
	"max/tiers/turn"
)

const instructions = "You answer for a voice assistant, so write plain sentences that can be read aloud, " +
	"and be brief unless asked for more. " +
	"A name in square brackets stands for a private value; repeat it exactly where you need that value."

// mostContext is how many earlier exchanges go with a question, for words such as "it" and "why".
const mostContext = 2

// answering are the families whose every request is a question, whatever its form.
var answering = []string{"answer", "summarize", "draft", "math", "convert"}

// subject is a question and what may go with it.
type subject struct {
	question string
	before   []turn.Exchange
	passages []turn.Source
}

// lastSubject finds the question that "that" means, passing over what was only said about its answer.
func lastSubject(history []turn.Exchange) (subject, bool) {
	for i, e := range slices.Backward(history) {
		about := subject{question: e.Heard, before: history[:i], passages: e.Sources}
		family, asks := turn.Family(e.Skill), is(e.Heard, questioning)
		switch {
		case e.Skill == "memory.wrong", family == "control" && !asks:
		case onlyQueued(e):
			var queued Queued
			_ = json.Unmarshal(e.Result, &queued) // a turn that only asked for the question has none
			about.question = queued.Question
			return about, about.question != ""
		default:
			return about, asks || slices.Contains(answering, family)
		}
	}
	return subject{}, false
}

func onlyQueued(e turn.Exchange) bool { return e.Skill == actionAsk && e.Model == "" }

// request sends as little as serves: the question, the passages that its answer cited, and the
// unbroken run of a model's own answers before it. Facts, lists and notes stay on the PC.
func (s subject) request() providers.Request {
	var messages []providers.Message
	for _, e := range slices.Backward(s.before) {
		if e.Skill == actionApprove || onlyQueued(e) {
			continue
		}
		if !chat.ByModelAlone(e) || len(messages) == 2*mostContext {
			break
		}
		if e.Heard != s.question {
			answer := providers.Message{Role: providers.RoleAssistant, Text: chat.Bare(e.Reply)}
			messages = slices.Insert(messages, 0, fromUser(e.Heard), answer)
		}
	}
	var quotes []string
	for _, source := range s.passages {
		if source.Path != "" && source.Quote != "" {
			quotes = append(quotes, source.Quote)
		}
	}
	if len(quotes) > 0 {
		messages = append(messages, fromUser("From my files:\n"+strings.Join(quotes, "\n")))
	}
	return providers.Request{System: instructions, Messages: append(messages, fromUser(s.question))}
}

func fromUser(text string) providers.Message {
	return providers.Message{Role: providers.RoleUser, Text: text}
}
