package core

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"max/audit"
	"max/providers"
	"max/providers/ollama"
	run "max/tiers/runs"
	"max/tiers/runs/tools"
	"max/tiers/runs/trust"
	"max/tiers/skill"
	"max/tiers/skills/agent"
	drafting "max/tiers/skills/draft"
	"max/tiers/skills/oversight"
)

// How often old runs are looked for.
const pruneEvery = 6 * time.Hour

type runParts struct {
	// Runs is the step runner, and Tools the MCP client.
	Runs  *run.Runner
	Tools *tools.Client
}

// openRuns sets c.startRuns, and puts the agent's tools ahead of c.unable.
func (c *Core) openRuns() error {
	c.Tools = tools.New(c.Log, c.Policy)
	c.onClose(c.Tools.Close)
	c.Runs = run.New(run.Config{Log: c.Log, Gate: c.Gate, Notify: func(s run.Summary) {
		title, record := oversight.Report(s)
		c.Announce(title, c.Engine.Tell(s.Actor, record).Reply)
	}})
	c.onClose(c.Runs.Close)
	if err := c.Memory.UseRunner(c.Runs); err != nil {
		return err
	}
	drafts, err := drafting.New(c.Runs, c.Local)
	if err != nil {
		return err
	}
	local := &yielding{Local: c.Local}
	goals, err := agent.New(agent.Config{Log: c.Log, Runs: c.Runs, Local: local, Tools: c.Tools, Skills: c.router,
		Memory: c.Memory, Library: c.Library, Embedder: c.Embedder, Behind: c.Foreground.Behind})
	if err != nil {
		return err
	}
	c.askCloud = firstOf(oversight.Replies{Runs: c.Runs}, c.askCloud)
	c.startRuns, c.unable = firstOf(drafts, goals), goals.Before(c.unable)
	c.whileResident(func(ctx context.Context) {
		local.resident.Store(true)
		if err := c.Runs.Resume(ctx); err != nil && ctx.Err() == nil {
			slog.Warn("cannot resume the runs", "error", err)
		}
		for due := true; due; due = sleep(ctx, pruneEvery) {
			if err := c.Runs.Prune(ctx, time.Now()); err != nil && ctx.Err() == nil {
				slog.Warn("cannot delete the steps of old runs", "error", err)
			}
		}
	})
	return nil
}

func firstOf(first, second skill.Decider) skill.Decider {
	return skill.DeciderFunc(func(ctx context.Context, r skill.Request) (skill.Plan, bool) {
		if plan, ok := first.Decide(ctx, r); ok {
			return plan, true
		}
		return second.Decide(ctx, r)
	})
}

// yielding is the local model for background work. While a turn could come, it never leaves Ollama
// with a long prompt to read, which nothing can interrupt.
type yielding struct {
	*ollama.Local
	resident atomic.Bool
}

func (y *yielding) Chat(ctx context.Context, request providers.Request, onText func(string)) (providers.Response, error) {
	if y.resident.Load() {
		if err := y.WarmInSlices(ctx, request); err != nil {
			return providers.Response{}, err
		}
	}
	return y.Local.Chat(ctx, request, onText)
}

func (c *Core) forgetRuns(tx *audit.Tx, matches func(string) bool) error {
	return c.Runs.Forget(tx, matches)
}

// Tool is a skill that the agent can use, or an MCP server's tool, with the trust in it.
type Tool struct {
	trust.Standing
	Description string `json:"description"`
	Allowed     bool   `json:"allowed"`
	// Changed says that its server changed it after it was allowed.
	Changed bool `json:"changed"`
}

// AllTools lists the MCP tools, and then the skills.
func (c *Core) AllTools() (all []Tool) {
	for _, t := range tools.All(c.Log) {
		all = append(all, Tool{trust.Of(c.Log, t.Name), t.Description, t.Allowed, t.Changed})
	}
	for name, description := range agent.Skills {
		all = append(all, Tool{Standing: trust.Of(c.Log, name), Description: description, Allowed: true})
	}
	return all
}
