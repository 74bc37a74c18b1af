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
)

const largestFile = 16 << 20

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
	row := audit.Entry{
		Actor:  actor,
		Action: "tools.import",
		What:   "Imported the MCP servers in " + path,
		Why:    "The person asked to",
	}
	_, err = c.log.Commit(row, func(tx *audit.Tx) error {
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			outcome, err := importServer(tx, path, name, entries[name])
			if err != nil {
				return err
			}
			outcomes = append(outcomes, outcome)
		}
		return nil
	})
	return outcomes, err
}

func importServer(tx *audit.Tx, path, name string, raw json.RawMessage) (Imported, error) {
	s, _, unusable := parse(path, name, raw)
	old, _ := servers.Get(tx, name)
	old.Allowed = false
	switch {
	case unusable != nil:
		return Imported{Server: name, Outcome: "skipped", Reason: unusable.Error()}, nil
	case reflect.DeepEqual(old, s):
		return Imported{Server: name, Outcome: "unchanged"}, nil
	}
	return Imported{Server: name, Outcome: "imported"}, errors.Join(dropTools(tx, name), servers.Put(tx, name, s))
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
		return nil, fmt.Errorf("%s is larger than %d MB; copy its mcpServers into a file of their own",
			path, largestFile>>20)
	}
	var file struct{ McpServers, Servers map[string]json.RawMessage }
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &file); err != nil {
		return nil, fmt.Errorf("%s is not plain JSON: %w; remove any comments and trailing commas", path, err)
	}
	if len(file.McpServers) == 0 {
		file.McpServers = file.Servers
	}
	if len(file.McpServers) == 0 {
		const sample = `{"mcpServers": {"NAME": {"command": …}}}`
		return nil, fmt.Errorf("%s lists no servers; it should look like %s", path, sample)
	}
	return file.McpServers, nil
}

var serverName = regexp.MustCompile(`^[\pL\pN@][\pL\pN@ ._-]{0,63}$`)

func parse(path, name string, raw json.RawMessage) (s Server, e entry, err error) {
	if err := json.Unmarshal(raw, &e); err != nil {
		return s, e, fmt.Errorf("its entry is malformed: %w", err)
	}
	s = Server{Name: name, Command: e.Command, Dir: e.Cwd, URL: cmp.Or(e.URL, e.ServerURL, e.HTTPURL)}
	s.Args = append(s.Args, e.Args...) // nil when empty, as a stored server has it
	if len(e.Env)+len(e.Headers) > 0 {
		s.File = path
	}
	switch {
	case !serverName.MatchString(name):
		err = errors.New("a name takes up to 64 letters, digits, spaces, dots, dashes and underscores; rename it")
	case e.Disabled:
		err = errors.New("the file has it disabled")
	case strings.EqualFold(e.Type, "sse"):
		err = errors.New("it uses the old SSE transport; give its streamable HTTP address instead")
	case (s.Command == "") == (s.URL == ""):
		err = errors.New("it needs either a command or a url")
	case s.URL != "" && !isWebAddress(s.URL):
		err = errors.New("its url must be http or https, with any password in a header")
	}
	return s, e, err
}

func isWebAddress(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && u.User == nil
}
