package api

import (
	"max/app/core"
	"max/audit"
	"max/tiers/runs/tools"
	"max/tiers/runs/trust"
)

// Servers lists the imported MCP servers.
func (a *API) Servers() []tools.Server { return tools.Servers(a.core.Log) }

// Tools lists the servers' tools and the agent's skills, with their stages.
func (a *API) Tools() []core.Tool { return a.core.AllTools() }

// ImportServers asks for mcpServers files and reads them. It starts nothing.
func (a *API) ImportServers() (outcomes []tools.Imported, err error) {
	paths, err := a.shell.ChooseFiles("Choose a file that lists mcpServers")
	for _, path := range paths {
		imported, err := a.core.Tools.Import(audit.Window, path)
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, imported...)
	}
	return outcomes, err
}

// AllowTool allows a server or one tool, or stops allowing it.
func (a *API) AllowTool(name string, allowed bool) error {
	if !allowed {
		return a.core.Tools.Deny(audit.Window, name)
	}
	_, err := a.core.Tools.Allow(a.ctx, audit.Window, name)
	return err
}

// SetStage promotes or demotes a tool or a skill.
func (a *API) SetStage(name string, stage trust.Stage) error {
	return trust.Set(a.core.Log, audit.Window, name, stage)
}

// MarkReadOnly is the person's word on whether a tool changes nothing.
func (a *API) MarkReadOnly(name string, readOnly bool) error {
	return trust.MarkReadOnly(a.core.Log, audit.Window, name, readOnly)
}
