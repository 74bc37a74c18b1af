package api

import (
	"os"

	"max/tiers/actions"
)

// Shareable is an action that the person may switch on for MCP clients.
type Shareable struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	ReadOnly    bool   `json:"read_only"`
	Shared      bool   `json:"shared"`
}

// Shareables lists them by name.
func (a *API) Shareables() (list []Shareable) {
	for _, action := range a.core.Actions.All() {
		if action.Delegable() {
			list = append(list, Shareable{
				Name:        action.Name,
				Description: action.Description,
				ReadOnly:    action.Risk == actions.Read,
				Shared:      action.Shared(a.core.Log),
			})
		}
	}
	return list
}

// MCPServer is an entry of another program's mcpServers.
type MCPServer struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env,omitempty"`
}

// MCPServer says how to start this MAX, with this data folder, as an MCP server.
func (a *API) MCPServer() (MCPServer, error) {
	program, err := os.Executable()
	server := MCPServer{Command: program, Args: []string{"mcp"}}
	if os.Getenv("MAX_HOME") != "" {
		server.Env = map[string]string{"MAX_HOME": a.core.Log.Dir()}
	}
	return server, err
}
