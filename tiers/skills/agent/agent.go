// Package agent reaches goals of several steps. One that has a flowchart goes to the tier 2 workflow
// of package task. Any other is tier 3: a loop over a model and tools, which are the actions that
// may be delegated and the tools of MCP servers. What either reports as done comes from the calls
// that it made, never from a model's word.
package agent

import (
	"context"
	"embed"
	"errors"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/providers"
	"max/retrieval"
	"max/tiers/actions"
	"max/tiers/runs"
	"max/tiers/runs/tools"
	"max/tiers/runs/trust"
	"max/tiers/skills/agent/find"
	"max/tiers/skills/agent/task"
	"max/tiers/skills/oversight"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
	"max/tiers/understanding/classify"
)

//go:embed phrasings.txt examples.txt
var data embed.FS

// Config is what the agent works with. It can do without those from Library on.
type Config struct {
	Log   *audit.Log
	Runs  *runs.Runner
	Local providers.Model
	Tools *tools.Client
	// Actions may be filled after New returns.
	Actions *actions.Registry

	Library  *retrieval.Library
	Embedder retrieval.Embedder
	// Kept lists the person's notes, among the other words that skills keep.
	Kept func(now time.Time) []skill.Kept
	// CallsTools gives the local model's name, and whether it has a way of its own to call tools.
	CallsTools func(ctx context.Context) (name string, able bool, err error)
	// Classifier is the shipped one by default.
	Classifier understanding.Classifier
	// Behind runs work between turns. A turn may cancel it, and then it is run again.
	Behind func(ctx context.Context, work func(context.Context) error) error
}

type agent struct {
	Config
	loop, task *runs.Workflow
	finder     *find.Finder
}

// New declares the workflows, and the action that starts one.
func New(config Config) (skill.Skill, error) {
	a := newAgent(config)
	a.finder = &find.Finder{
		Actions:    a.Actions,
		Classifier: a.Classifier,
		Embedder:   a.Embedder,
		Library:    a.Library,
		Kept:       a.Kept,
	}
	var badLoop, badTask error
	a.loop, badLoop = runs.Define(a.Runs, oversight.Agent, a.steps()...)
	a.task, badTask = task.Define(a.Runs, a.Log, a.finder)
	start := actions.ForPerson(startAction, "Work on that step by step.", actions.Change)
	return skill.Skill{
		Actions: []*actions.Action{actions.Define(start, a.start)},
		Grammar: understanding.Grammar{
			Data: data,
			Readers: map[string]understanding.Reader{
				startAction:                a.readGoal,
				startAction + " addressed": a.readAddressed,
			},
			Recognizers: []understanding.Recognizer{a.recognizeTool, a.recognizeGoal},
			Complete:    a.complete,
			Review:      a.review,
			Kinds:       pattern.Kinds{"goal": isGoal},
			Bind:        func(u *understanding.Understanding) { a.finder.Understanding = u },
		},
	}, errors.Join(badLoop, badTask)
}

func newAgent(config Config) *agent {
	if config.Behind == nil {
		config.Behind = func(ctx context.Context, work func(context.Context) error) error { return work(ctx) }
	}
	if config.Kept == nil {
		config.Kept = func(time.Time) []skill.Kept { return nil }
	}
	if config.CallsTools == nil {
		config.CallsTools = func(context.Context) (string, bool, error) { return "", false, nil }
	}
	if config.Classifier == nil {
		config.Classifier = classify.Shipped()
	}
	return &agent{Config: config}
}

// Tool is an action that the agent can use, or an MCP server's tool, with the trust in it.
type Tool struct {
	trust.Standing
	Description string `json:"description"`
	Allowed     bool   `json:"allowed"`
	// Changed says that its server changed it after it was allowed.
	Changed bool `json:"changed"`
}

// Tools lists the MCP tools, and then the actions that may be delegated.
func Tools(log *audit.Log, registry *actions.Registry) (all []Tool) {
	for _, t := range tools.All(log) {
		all = append(all, Tool{
			Standing:    trust.Of(log, t.Name),
			Description: t.Description,
			Allowed:     t.Allowed,
			Changed:     t.Changed,
		})
	}
	for _, action := range delegable(registry) {
		all = append(all, Tool{Standing: trust.Of(log, action.Name), Description: action.Description, Allowed: true})
	}
	return all
}

func delegable(registry *actions.Registry) (found []*actions.Action) {
	for _, action := range registry.All() {
		if action.Delegable() {
			found = append(found, action)
		}
	}
	return found
}

// changes reports whether a tool is an action that changes something.
func (a *agent) changes(tool string) bool {
	action := a.Actions.Get(tool)
	return action != nil && action.Risk != actions.Read
}
