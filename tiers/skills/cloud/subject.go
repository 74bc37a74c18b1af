package cloud

import (
	"slices"
	"strings"

	"max/providers"
	"max/tiers/skill"
	"max/tiers/skills/answer/chat"
)

const instructions = "You answer for a voice assistant, so write plain sentences that can be read aloud, and be brief unless asked for more. " +
	"A name in square brackets stands for a private value; repeat it exactly where you need that value."

// mostContext is how many earlier exchanges go with a question, for words such as "it" and "why".
const mostContext = 2

// subject is a question and what may go with it.
type subject struct {
	question string
	before   []skill.Exchange
	passages []skill.Source
}

// lastSubject finds the question that "that" means, passing over what was only said about its answer.
func lastSubject(history []skill.Exchange) (subject, bool) {
	for i, e := range slices.Backward(history) {
		about := subject{question: e.Heard, before: history[:i], passages: e.Sources}
		asked, _ := skill.FocusOf[focus](e, "answer")
		switch family := skill.Family(e.Skill); {
		case e.Skill == skillWrong, family == "control" && !patterns().question.MatchString(e.Heard):
			continue
		case e.Skill == skillCloud && e.Model == "":
			about.question = asked.Question
			return about, about.question != ""
		case family == "memory":
			return about, patterns().question.MatchString(e.Heard) // what MAX was told to remember or forget is no question
		default:
			return about, slices.Contains([]string{"answer", "summarize", "draft", "math", "convert"}, family) || patterns().question.MatchString(e.Heard)
		}
	}
	return subject{}, false
}

// request sends as little as serves: the question, the passages that its answer cited, and the
// unbroken run of a model's own answers before it. Facts, lists and notes stay on the PC.
func (s subject) request() providers.Request {
	var messages []providers.Message
	for _, e := range slices.Backward(s.before) {
		if e.Skill == skillApprove || e.Skill == skillCloud && e.Model == "" {
			continue
		}
		if e.Model == "" || e.Status != skill.Answered || len(e.Sources) > 0 || skill.Family(e.Skill) != "answer" || len(messages) == 2*mostContext {
			break
		}
		if e.Heard != s.question {
			messages = slices.Insert(messages, 0,
				providers.Message{Role: providers.RoleUser, Text: e.Heard}, providers.Message{Role: providers.RoleAssistant, Text: chat.Bare(e.Reply)})
		}
	}
	var quotes []string
	for _, source := range s.passages {
		if source.Path != "" && source.Quote != "" {
			quotes = append(quotes, source.Quote)
		}
	}
	if len(quotes) > 0 {
		messages = append(messages, providers.Message{Role: providers.RoleUser, Text: "From my files:\n" + strings.Join(quotes, "\n")})
	}
	return providers.Request{System: instructions, Messages: append(messages, providers.Message{Role: providers.RoleUser, Text: s.question})}
}
