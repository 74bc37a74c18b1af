// Package answer is the skill of words that ask for no action: questions, talk, and requests that
// MAX has to turn down.
//
// It keeps the order of answering. The person's own memory comes first: its recogniser outranks
// these readers whenever it has the answer, and a question about the person goes nowhere else.
// The library is next, and the bare model last.
package answer

import (
	"context"
	"embed"
	"log/slog"
	"time"

	"max/internal/problem"
	"max/tiers/actions"
	"max/tiers/skills/answer/chat"
	"max/tiers/skills/cloud"
	"max/tiers/skills/lookup"
	"max/tiers/skills/memory/english"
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
	Library *lookup.Library
	Chat    *chat.Chat
	Offers  *cloud.Offers
	// Concern says how surely words are about the person, their people or their things.
	Concern func(understanding.Input) english.Concern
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
			Recognizers: []understanding.Recognizer{recognizeAssent, a.recognizeGeneral},
		},
	}
}

type askArgs struct {
	Question string `json:"question"`
	Talk     bool   `json:"talk,omitempty" jsonschema:"the words ask for no information"`
	Library  bool   `json:"library,omitempty" jsonschema:"look in the library first"`
}

// Answered is what the library said, or else the local model.
type Answered struct {
	lookup.Answer
	Model   string          `json:"model,omitempty"`
	Unknown bool            `json:"unknown,omitempty"`
	Problem *problem.Report `json:"problem,omitempty"`
	Offer   *cloud.Offer    `json:"offer,omitempty"`

	talk bool
}

// Reply implements actions.Result.
func (a Answered) Reply(now time.Time) actions.Reply {
	if a.Citation != nil || a.Entry != nil {
		reply := a.Answer.Reply(now)
		reply.Skill = lookup.AnswerAction
		return reply
	}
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

type outcome = *actions.Outcome[Answered]

func (a answerer) ask(c actions.Context, args askArgs) (outcome, error) {
	var search lookup.Search
	if args.Library {
		search = a.Library.Begin(c, args.Question)
	}
	if !search.WantsSites() {
		return a.after(search, c, args), nil
	}
	// Unlike a stream, a job waits for the end of the turn, so no site sees a sentence that goes on.
	return actions.Job(Answered{Unknown: true}, func(ctx context.Context, _ func(string)) (outcome, error) {
		return a.after(search.AtSites(ctx), c, args), nil
	}), nil
}

// after gives what a search has found, and otherwise the model's answer.
func (a answerer) after(search lookup.Search, c actions.Context, args askArgs) outcome {
	if search.Answer != nil {
		return actions.Answer(Answered{Answer: *search.Answer})
	}
	request := chat.Request{Text: args.Question, History: c.History, Talk: args.Talk}
	generate := func(ctx context.Context, say func(string)) (outcome, error) {
		result := Answered{talk: args.Talk}
		if search.Fault != nil && ctx.Err() == nil {
			slog.Warn("cannot search the library", "error", search.Fault)
			result.Text = chat.NoLibrary + " "
			say(result.Text)
		}
		said, err := a.Chat.Answer(ctx, request, say)
		result.Text, result.Model, result.Unknown = result.Text+said.Text, said.Model, said.Unknown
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
	return actions.Stream(Answered{Unknown: true}, generate, prefetch)
}
