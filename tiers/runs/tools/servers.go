// Package tools is MAX's MCP client. A server is started or contacted only once a person has
// allowed it, and a tool is called only while it is exactly as it was when allowed.
package tools

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"max/audit"
	"max/tiers/runs/trust"
)

const largestFile = 16 << 20

// Server is an imported MCP server: a program, or a URL.
type Server struct {
	Name    string   `json:"name"`
	Command string   `json:"command,omitempty"`
	Args    []string `json:"args,omitempty"`
	Dir     string   `json:"dir,omitempty"`
	URL     string   `json:"url,omitempty"`
	// File is set when the server has variables or headers. They often hold keys, so they are
	// read from it at each start and never stored.
	File    string `json:"file,omitempty"`
	Allowed bool   `json:"allowed"`
}

// Address is the URL or the command line.
func (s Server) Address() string {
	return cmp.Or(s.URL, strings.Join(append([]string{s.Command}, s.Args...), " "))
}

// Tool is one of a server's tools, as last listed.
type Tool struct {
	Name        string          `json:"name"` // SERVER/TOOL
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
	Allowed     bool            `json:"allowed"`
	// Changed says that it was allowed, and then the server changed it.
	Changed bool `json:"changed,omitempty"`
}

var (
	servers = audit.Guarded("mcp.server", func(from, to *Server) bool {
		return to != nil && to.Allowed && (from == nil || !from.Allowed || from.Address() != to.Address())
	})
	known = audit.Guarded("mcp.tool", func(from, to *Tool) bool {
		return to != nil && to.Allowed && (from == nil || !from.Allowed)
	})
)

// Servers lists the imported servers by name.
func Servers(state audit.State) []Server { return servers.All(state) }

// All lists by name the tools of the servers that have been allowed.
func All(state audit.State) []Tool { return known.All(state) }

func toolsOf(state audit.State, server string) []Tool {
	return slices.DeleteFunc(All(state), func(t Tool) bool { return !strings.HasPrefix(t.Name, server+"/") })
}

// entry is a server in an mcpServers file.
type entry struct {
	Type      string
	Command   string
	Args      []string
	Cwd       string
	Env       map[string]any
	URL       string
	ServerURL string
	HTTPURL   string
	Headers   map[string]any
	Disabled  bool
}

func readFile(path string) (map[string]json.RawMessage, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, largestFile+1))
	if err != nil {
		return nil, err
	}
	if len(text) > largestFile {
		return nil, fmt.Errorf("%s is larger than %d MB; copy its mcpServers into a file of their own", path, largestFile>>20)
	}
	var file struct{ McpServers, Servers map[string]json.RawMessage }
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &file); err != nil {
		return nil, fmt.Errorf("%s is not plain JSON: %w; remove any comments and trailing commas", path, err)
	}
	if len(file.McpServers) == 0 {
		file.McpServers = file.Servers
	}
	if len(file.McpServers) == 0 {
		return nil, fmt.Errorf(`%s lists no servers; it should look like {"mcpServers": {"NAME": {"command": …}}}`, path)
	}
	return file.McpServers, nil
}

var serverName = regexp.MustCompile(`^[\pL\pN@][\pL\pN@ ._-]{0,63}$`)

func parse(path, name string, raw json.RawMessage) (s Server, e entry, err error) {
	if err := json.Unmarshal(raw, &e); err != nil {
		return s, e, fmt.Errorf("its entry is malformed: %w", err)
	}
	s = Server{Name: name, Command: e.Command, Dir: e.Cwd, URL: cmp.Or(e.URL, e.ServerURL, e.HTTPURL)}
	if s.Args = append(s.Args, e.Args...); len(e.Env)+len(e.Headers) > 0 {
		s.File = path
	}
	u, malformed := url.Parse(s.URL)
	switch {
	case !serverName.MatchString(name):
		err = errors.New("a name takes up to 64 letters, digits, spaces, dots, dashes and underscores; rename it")
	case e.Disabled:
		err = errors.New("the file has it disabled")
	case strings.EqualFold(e.Type, "sse"):
		err = errors.New("it uses the old SSE transport; give its streamable HTTP address instead")
	case (s.Command == "") == (s.URL == ""):
		err = errors.New("it needs either a command or a url")
	case s.URL != "" && (malformed != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil):
		err = errors.New("its url must be http or https, with any password in a header")
	}
	return s, e, err
}

// Imported is what became of one server in a file.
type Imported struct {
	Server  string `json:"server"`
	Outcome string `json:"outcome"` // imported, unchanged or skipped
	Reason  string `json:"reason"`
}

// Import reads an mcpServers file, given by its absolute path, and starts nothing. A server whose
// entry has changed must be allowed again.
func (c *Client) Import(actor, path string) (outcomes []Imported, err error) {
	entries, err := readFile(path)
	if err != nil {
		return nil, err
	}
	_, err = c.log.Commit(audit.Entry{Actor: actor, Action: "tools.import", What: "Imported the MCP servers in " + path, Why: "The person asked to"},
		func(tx *audit.Tx) error {
			for _, name := range slices.Sorted(maps.Keys(entries)) {
				s, _, err := parse(path, name, entries[name])
				old, _ := servers.Get(tx, name)
				switch old.Allowed = false; {
				case err != nil:
					outcomes = append(outcomes, Imported{name, "skipped", err.Error()})
				case reflect.DeepEqual(old, s):
					outcomes = append(outcomes, Imported{name, "unchanged", ""})
				default:
					outcomes = append(outcomes, Imported{name, "imported", ""})
					if err := errors.Join(dropTools(tx, name), servers.Put(tx, name, s)); err != nil {
						return err
					}
				}
			}
			return nil
		})
	return outcomes, err
}

func dropTools(tx *audit.Tx, server string) error {
	for _, t := range toolsOf(tx, server) {
		if err := errors.Join(known.Delete(tx, t.Name), trust.Reset(tx, t.Name)); err != nil {
			return err
		}
	}
	return nil
}

// find resolves SERVER, SERVER/TOOL, or the name of a tool that only one server has.
func find(state audit.State, name string) (s Server, tool string, err error) {
	server, tool, _ := strings.Cut(name, "/")
	if s, ok := servers.Get(state, server); ok {
		return s, tool, nil
	}
	if same := slices.DeleteFunc(All(state), func(t Tool) bool { return !strings.HasSuffix(t.Name, "/"+name) }); len(same) == 1 {
		return find(state, same[0].Name)
	}
	return s, "", fmt.Errorf("there is no server or tool %q; `max tools list` shows them, as SERVER or SERVER/TOOL", name)
}

// Deny takes back the leave for a tool, or for a server and all its tools.
func (c *Client) Deny(actor, name string) error {
	s, tool, err := find(c.log, name)
	if err != nil {
		return err
	}
	_, err = c.log.Commit(audit.Entry{Actor: actor, Action: "tools.deny", What: "Stopped allowing " + name, Why: "The person asked to"}, func(tx *audit.Tx) error {
		if s.Allowed = false; tool == "" {
			return errors.Join(dropTools(tx, s.Name), servers.Put(tx, s.Name, s))
		}
		t, ok := known.Get(tx, s.Name+"/"+tool)
		if !ok {
			return fmt.Errorf("%s has no tool %q; `max tools list` shows them", s.Name, tool)
		}
		t.Allowed = false
		return known.Put(tx, t.Name, t)
	})
	if err == nil && tool == "" {
		c.hangUp(s.Name)
	}
	return err
}
