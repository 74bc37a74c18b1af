// Package interpret lets a local model that can call tools choose the action for a request that
// tier 1 did not follow. A model gets that job only once it has passed a trial, and the person
// confirms any change that it chooses.
package interpret

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"max/audit"
	"max/providers"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/turn"
	"max/tiers/understanding"
)

const (
	actionInterpret = "answer.interpret"
	mostOffered     = 4
	patience        = 10 * time.Second
)

// Model is the local model.
type Model interface {
	providers.Model
	// CallsTools gives the model's name, and whether it can call tools.
	CallsTools(ctx context.Context) (name string, able bool, err error)
}

// Config is what interpreting works with.
type Config struct {
	Log     *audit.Log
	Actions *actions.Registry
	Model   Model
	// Behind runs the trial between turns.
	Behind func(ctx context.Context, work func(context.Context) error) error
}

// Interpreter asks the model.
type Interpreter struct{ config Config }

// New returns the interpreter.
func New(config Config) *Interpreter { return &Interpreter{config} }

// Skill declares interpreting, and the trial.
func (i *Interpreter) Skill() skill.Skill {
	spec := actions.ForPerson
	return skill.Skill{
		Actions: []*actions.Action{
			actions.Define(spec(actionInterpret, "Have the local model choose an action for some words.",
				actions.Read), i.interpret),
			actions.Define(spec("answer.trial", "Measure how well the local model chooses actions.",
				actions.Change), i.trial),
		},
		Resident: i.tryOnce,
	}
}

type interpretArgs struct {
	Text  string   `json:"text"`
	Among []string `json:"among" jsonschema:"the names of the actions to choose from"`
}

// Read hands unclear words to the model. It is nil while no model has passed the trial.
func (i *Interpreter) Read(in understanding.Input) *understanding.Reading {
	if !slices.ContainsFunc(trials.All(i.config.Log), Trial.passed) {
		return nil
	}
	return understanding.Call(actionInterpret, interpretArgs{Text: in.Text, Among: in.LikelyActions(mostOffered)})
}

// Interpreted is the call that the model chose, if it chose one that can be made.
type Interpreted struct {
	Call  *actions.Call `json:"call,omitempty"`
	Model string        `json:"model,omitempty"`

	reply actions.Reply
}

// Reply implements actions.Result.
func (r Interpreted) Reply(time.Time) actions.Reply {
	reply := r.reply
	if r.Call == nil {
		reply = actions.Reply{Text: understanding.NotFollowed, Skill: "control.unable", Certainty: turn.Unknown}
	}
	reply.Tier, reply.Model = 2, r.Model
	return reply
}

func (i *Interpreter) interpret(c actions.Context, args interpretArgs) (*actions.Outcome[Interpreted], error) {
	work := func(ctx context.Context, _ func(string)) (*actions.Outcome[Interpreted], error) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		name, _, _ := i.config.Model.CallsTools(ctx)
		if trial, _ := trials.Get(i.config.Log, name); !trial.passed() {
			return actions.Answer(Interpreted{}), nil
		}
		result := Interpreted{Model: name}
		if plan, _ := i.choose(ctx, c.Now, args); plan != nil { // a model that fails has chosen nothing
			result.Call, result.reply = &plan.Call, replyTo(*plan)
		}
		return actions.Answer(result), nil
	}
	return actions.Stream(Interpreted{}, work, nil), nil
}

func replyTo(plan actions.Plan) actions.Reply {
	if !plan.Changes() {
		return plan.Reply()
	}
	question := &actions.Question{Text: plan.Check(), Takes: actions.Agreement, Call: plan.Call}
	return actions.Reply{Text: question.Text, Skill: plan.Call.Action, Status: turn.Asked, Question: question}
}

const instructions = "You are a voice assistant. People often only hint at what they want done. " +
	"If one of the tools does it, call that tool. Take its arguments from the user's words, and invent none. " +
	"If the words are only a remark, or are for somebody else, reply: ok."

// choose gives the plan of the model's call, or nil if it makes none that an agent could make.
func (i *Interpreter) choose(ctx context.Context, now time.Time, args interpretArgs) (*actions.Plan, error) {
	request := providers.Request{
		System:    instructions,
		Messages:  []providers.Message{{Role: providers.RoleUser, Text: args.Text}},
		MaxTokens: 120,
	}
	for _, name := range args.Among {
		if a := i.config.Actions.Get(name); a != nil && a.Delegable() {
			schema, _ := json.Marshal(a.SchemaInWords()) // plain data
			tool := providers.Tool{Name: name, Description: a.Description, Parameters: schema}
			request.Tools = append(request.Tools, tool)
		}
	}
	if len(request.Tools) == 0 {
		return nil, nil
	}
	response, err := i.config.Model.Chat(ctx, request, nil)
	if err != nil || len(response.ToolCalls) != 1 || !slices.Contains(args.Among, response.ToolCalls[0].Name) {
		return nil, err
	}
	call := actions.Call{Action: response.ToolCalls[0].Name, Args: response.ToolCalls[0].Arguments}
	caller := actions.Caller{Actor: audit.Max, Via: actions.Agent}
	plan := i.config.Actions.Plan(actions.Context{Context: ctx, Caller: caller, Now: now}, call)
	if plan.Err() != nil || plan.Streams() {
		return nil, nil
	}
	return &plan, nil
}
