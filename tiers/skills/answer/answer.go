// Package answer is the skill of words that ask for no action: general questions and talk, which
// go to the local model, and requests that MAX has to turn down.
package answer

import (
	"context"
	"embed"
	"time"

	"max/internal/problem"
	"max/tiers/actions"
	"max/tiers/skills/answer/chat"
	"max/tiers/skills/cloud"
	"max/tiers/skills/skill"
	"max/tiers/turn"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

const (
	actionAsk         = "answer.ask"
	actionUnable      = "control.unable"
	actionAcknowledge = "control.acknowledge"
)

// Config is what answering works with.
type Config struct {
	Chat   *chat.Chat
	Offers *cloud.Offers
	// Personal reports whether words are about the person, their people or their things.
	Personal func(understanding.Input) bool
	// Interpret may find another way with a request that was not followed.
	Interpret understanding.Reader
	// StillReading reports whether some of the person's files are not searchable yet.
	StillReading func() bool
}

type answerer struct{ Config }

// New declares answering.
func New(config Config) skill.Skill {
	spec := func(name, description string) actions.Spec {
		return actions.Spec{Name: name, Description: description, Risk: actions.Read, PersonOnly: true}
	}
	a := answerer{config}
	return skill.Skill{
		Actions: []*actions.Action{
			actions.Define(spec(actionAsk, "Ask the local language model."), a.ask),
			actions.Define(spec(actionUnable, "Say that MAX lacks an ability, or did not follow."), unable),
			actions.Define(spec(actionAcknowledge, "Acknowledge thanks, or a yes or no to nothing."), acknowledge),
		},
		Grammar: understanding.Grammar{
			Data: data,
			Readers: map[string]understanding.Reader{
				"talk":                a.readTalk,
				"question":            a.readQuestion,
				understanding.Unable:  readUnable,
				understanding.Unclear: a.readUnclear,
			},
			Recognizers: []understanding.Recognizer{recognizeAssent},
		},
	}
}

type askArgs struct {
	Question string `json:"question"`
	Talk     bool   `json:"talk,omitempty" jsonschema:"the words ask for no information"`
}

// Answered is what the local model said.
type Answered struct {
	Text    string          `json:"text"`
	Model   string          `json:"model,omitempty"`
	Unknown bool            `json:"unknown,omitempty"`
	Problem *problem.Report `json:"problem,omitempty"`
	Offer   *cloud.Offer    `json:"offer,omitempty"`

	talk bool
}

// Reply implements actions.Result.
func (a Answered) Reply(time.Time) actions.Reply {
	reply := actions.Reply{Text: a.Text, Skill: "answer", Tier: 2, Model: a.Model, Certainty: turn.Unsure}
	reply.Aside = a.talk
	if a.Unknown {
		reply.Certainty = turn.Unknown
	}
	if a.Problem != nil {
		reply.Status, reply.Problem = turn.Failed, a.Problem
	}
	return a.Offer.Add(reply)
}

func (a answerer) ask(c actions.Context, args askArgs) (*actions.Outcome[Answered], error) {
	request := chat.Request{Text: args.Question, History: c.History, Talk: args.Talk}
	generate := func(ctx context.Context, say func(string)) (*actions.Outcome[Answered], error) {
		said, err := a.Chat.Answer(ctx, request, say)
		result := Answered{Text: said.Text, Model: said.Model, Unknown: said.Unknown, talk: args.Talk}
		switch {
		case err != nil:
			result.Problem = new(problem.Of(err))
		case ctx.Err() == nil && !args.Talk && a.StillReading():
			result.Text += " " + chat.StillReading
		}
		if said.Unknown && !args.Talk {
			result.Offer = a.Offers.AfterShortfall(c, args.Question, err != nil)
		}
		if result.Offer == nil {
			return actions.Answer(result), nil
		}
		return actions.Commit(result, result.Offer.Queue), nil
	}
	prefetch := func(ctx context.Context) { a.Chat.Prefetch(ctx, request) }
	return actions.Stream(Answered{Unknown: true}, generate, prefetch), nil
}
