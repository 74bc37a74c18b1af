// Package agent is tier 3: a workflow that loops over a model and tools, for a goal with no known
// path. Its tools are the actions that may be delegated, and the tools of MCP servers. What it
// reports as done comes from the calls that it made, never from the model's word.
package agent

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"strings"

	"max/audit"
	"max/internal/pattern"
	"max/providers"
	"max/retrieval"
	"max/tiers/actions"
	"max/tiers/runs"
	"max/tiers/runs/tools"
	"max/tiers/runs/trust"
	"max/tiers/skills/oversight"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
	"max/tiers/understanding/classify"
)

//go:embed phrasings.txt examples.txt
var data embed.FS

const (
	startAction = "agent.start"
	longestGoal = 2000 // bytes
)

// Config is what the agent works with. Embedder, Classifier and Behind may be left out.
type Config struct {
	Log   *audit.Log
	Runs  *runs.Runner
	Local providers.Model
	Tools *tools.Client
	// Actions may be filled after New returns.
	Actions  *actions.Registry
	Embedder retrieval.Embedder
	// Classifier is the shipped one by default.
	Classifier understanding.Classifier
	// Behind runs work between turns. A turn may cancel it, and then it is run again.
	Behind func(ctx context.Context, work func(context.Context) error) error
}

type agent struct {
	Config
	workflow *runs.Workflow
}

// New declares the workflow, and the action that starts it.
func New(config Config) (skill.Skill, error) {
	a := newAgent(config)
	workflow, err := runs.Define(a.Runs, oversight.Agent, a.steps()...)
	if err != nil {
		return skill.Skill{}, err
	}
	a.workflow = workflow
	start := actions.Spec{
		Name:        startAction,
		Description: "Work on that in the background, step by step.",
		Risk:        actions.Change,
		PersonOnly:  true,
	}
	return skill.Skill{
		Actions: []*actions.Action{actions.Define(start, a.start)},
		Grammar: understanding.Grammar{
			Data: data,
			Readers: map[string]understanding.Reader{
				startAction:                readGoal,
				startAction + " addressed": readAddressed,
			},
			Recognizers: []understanding.Recognizer{a.recognizeTool, recognizeDependentParts},
			Kinds:       pattern.Kinds{"goal": isGoal},
		},
	}, nil
}

func newAgent(config Config) *agent {
	if config.Behind == nil {
		config.Behind = func(ctx context.Context, work func(context.Context) error) error { return work(ctx) }
	}
	if config.Classifier == nil {
		config.Classifier = classify.Shipped()
	}
	return &agent{Config: config}
}

type startArgs struct {
	Goal string `json:"goal" jsonschema:"what to get done, in words"`
}

func (a *agent) start(c actions.Context, args startArgs) (*actions.Outcome[oversight.Report], error) {
	goal := strings.TrimSpace(args.Goal)
	if goal == "" {
		return nil, actions.Need("goal", actions.Words, "What shall I work on?")
	}
	if len(goal) > longestGoal {
		why := fmt.Sprintf("That goal is too long for me: I take %d letters at most.", longestGoal)
		if c.Via != actions.Conversation {
			return nil, actions.Refuse(actions.Invalid, "%s", why)
		}
		// As an error, it would lose its skill and tier.
		refused := runs.Summary{Workflow: oversight.Agent, Status: runs.Failed, Failed: true, Report: why}
		return actions.Answer(oversight.NewReport(refused)), nil
	}
	run := runs.Summary{ID: audit.NewID(), Workflow: oversight.Agent, Title: cmp.Or(c.Said, goal), Actor: c.Actor}
	started := oversight.Started(run, "I've started on that. I'll tell you when it's done.")
	return actions.Commit(started, func(tx *audit.Tx) error {
		return a.Runs.Start(tx, a.workflow, run.ID, run.Title, state{Goal: goal})
	}), nil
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
