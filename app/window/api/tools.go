package api

import (
	"max/tiers/runs/tools"
	"max/tiers/skills/agent"
)

// Servers lists the imported MCP servers.
func (a *API) Servers() []tools.Server { return tools.Servers(a.core.Log) }

// Tools lists the servers' tools and the agent's skills, with their stages.
func (a *API) Tools() []agent.Tool { return agent.Tools(a.core.Log, a.core.Actions) }

// ChooseServerFiles asks for files that list mcpServers.
func (a *API) ChooseServerFiles() ([]string, error) {
	return a.shell.ChooseFiles("Choose a file that lists mcpServers")
}
