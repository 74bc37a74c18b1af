package app_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func connectEditor(t *testing.T, p *program) *mcp.ClientSession {
	t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "Some\nEditor"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: p.command(nil, "mcp")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func toolNames(t *testing.T, session *mcp.ClientSession) string {
	t.Helper()
	var names []string
	for tool, err := range session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, tool.Name)
	}
	return strings.Join(names, " ")
}

// callTool returns the result as JSON, or the error's text.
func callTool(t *testing.T, session *mcp.ClientSession, name, arguments string) (text string, ok bool) {
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return err.Error(), false
	}
	encoded, _ := json.Marshal(result)
	return string(encoded), !result.IsError
}

func TestAnMCPClientGetsOnlyWhatIsSwitchedOn(t *testing.T) {
	p := newProgram(t)
	session := connectEditor(t, p)
	if names := toolNames(t, session); names != "" {
		t.Fatalf("at first it offers %s", names)
	}
	if text, ok := callTool(t, session, "list.add", `{"items":["jam"]}`); ok {
		t.Fatal(text)
	}

	p.ask("remember that the shed key is under the blue pot") // the open client does not hold the data folder
	p.run("mcp", "allow", "list.add", "memory.search")
	allowed := strings.TrimSpace(p.run("config", "get", "mcp.actions"))
	p.run("config", "set", "mcp.actions", allowed+",memory.forget,config.set")
	if names := toolNames(t, session); names != "list.add memory.search" {
		t.Fatalf("it offers %s", names)
	}
	if text, ok := callTool(t, session, "list.add", `{"list":"Shopping list","items":["jam"]}`); !ok {
		t.Error(text)
	}
	if text, _ := callTool(t, session, "memory.search", `{"query":"shed key"}`); !strings.Contains(text, "blue pot") {
		t.Error(text)
	}
	for name, arguments := range map[string]string{"list.add": `{"items":7}`, "memory.forget": `{"everything":true}`} {
		if text, ok := callTool(t, session, name, arguments); ok {
			t.Errorf("%s %s: %s", name, arguments, text)
		}
	}

	p.run("mcp", "deny", "list")
	if text, ok := callTool(t, session, "list.add", `{"items":["tea"]}`); ok {
		t.Errorf("after it was switched off: %s", text)
	}
	if reply := p.ask("what's on my shopping list").Reply; !strings.Contains(reply, "jam") {
		t.Error(reply)
	}
	for _, action := range []string{"list.add", "memory.search"} {
		if rows := p.rows(action); len(rows) == 0 || rows[0].Actor != "mcp:Some Editor" {
			t.Errorf("the rows of %s are %+v", action, rows)
		}
	}
}
