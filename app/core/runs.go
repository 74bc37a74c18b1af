package core

import (
	"max/tiers/run"
	"max/tiers/tools"
	"max/tiers/trust"
)

type runParts struct {
	// Runs is the step runner, and Tools the MCP client.
	Runs  *run.Runner
	Tools *tools.Client
}

// openRuns sets c.startRuns.
func (c *Core) openRuns() error {
	c.Tools = tools.New(c.Log, c.Policy)
	c.onClose(c.Tools.Close)
	c.Runs = run.New(run.Config{Log: c.Log, Gate: c.Gate})
	c.onClose(c.Runs.Close)
	return nil
}

// Standings lists the trust in each skill and allowed tool that the agent can use.
func (c *Core) Standings() (all []trust.Standing) {
	for _, t := range tools.All(c.Log) {
		if t.Allowed {
			all = append(all, trust.Of(c.Log, t.Name))
		}
	}
	return all
}
