package tools

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"max/audit"
	"max/audit/settings"
)

// inherited is all of MAX's environment that a server's program gets, so it finds no API key there.
var inherited = []string{"PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "TMPDIR", "TZ",
	"APPDATA", "LOCALAPPDATA", "USERPROFILE", "SYSTEMROOT", "SYSTEMDRIVE", "PROGRAMFILES", "COMSPEC", "PATHEXT", "TEMP"}

type session struct {
	*mcp.ClientSession
	address string
}

func (s Server) host() string {
	if u, err := url.Parse(s.URL); err == nil {
		return u.Host
	}
	return ""
}

func (c *Client) connect(ctx context.Context, s Server) (*session, error) {
	if s.URL == "" && settings.Offline.On(c.log) {
		return nil, fmt.Errorf("MAX is set to work offline, and cannot keep the program of %s off the network; turn offline mode off to use it", s.Name)
	}
	if s.URL != "" {
		if err := c.policy.Check(s.URL); err != nil {
			return nil, err
		}
	}
	c.mu.Lock()
	open := c.sessions[s.Name]
	c.mu.Unlock()
	if open != nil && open.address == s.Address() {
		return open, nil
	}
	c.hangUp(s.Name)
	errorLog := filepath.Join(c.log.Dir(), "mcp.log")
	stderr, err := os.OpenFile(errorLog, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	defer stderr.Close()
	transport, err := c.transport(s, stderr)
	if err != nil {
		return nil, err
	}
	if _, err := c.log.Commit(audit.Entry{Actor: audit.Max, Action: Action, What: "Connect to " + s.Name + " and list its tools", Why: "It is about to be used",
		Data: map[string]string{"server": s.Name, "host": s.host(), "command": s.Command}}, nil); err != nil {
		return nil, err
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "max", Version: "1"}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	conn, err := client.Connect(ctx, transport, nil)
	if err != nil && s.URL == "" {
		return nil, fmt.Errorf("cannot start %s: %w; its own messages are in %s", s.Name, cause(ctx, err), errorLog)
	} else if err != nil {
		return nil, fmt.Errorf("cannot reach %s: %w; check that it is running", s.Name, cause(ctx, err))
	}
	return c.keep(s.Name, &session{conn, s.Address()}), nil
}

// keep lists a session until it ends. Of two made at once, the first stays.
func (c *Client) keep(name string, fresh *session) *session {
	c.mu.Lock()
	defer c.mu.Unlock()
	if first := c.sessions[name]; first != nil {
		_ = fresh.Close() // it was never used
		return first
	}
	c.sessions[name] = fresh
	go func() {
		_ = fresh.Wait() // the next call connects again
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.sessions[name] == fresh {
			delete(c.sessions, name)
		}
	}()
	return fresh
}

func (c *Client) transport(s Server, stderr *os.File) (mcp.Transport, error) {
	var e entry
	if s.File != "" {
		entries, err := readFile(s.File)
		var now Server
		if err == nil {
			now, e, err = parse(s.File, s.Name, entries[s.Name])
		}
		if err != nil || now.Address() != s.Address() {
			return nil, fmt.Errorf("%s takes its variables and headers from %s, which is gone or has changed; import it again", s.Name, s.File)
		}
	}
	if s.URL != "" {
		client := c.policy.Client()
		client.Transport = withHeaders{client.Transport, s.host(), e.Headers}
		return &mcp.StreamableClientTransport{Endpoint: s.URL, HTTPClient: client, MaxRetries: -1, DisableStandaloneSSE: true}, nil
	}
	program := exec.Command(expand(s.Command))
	program.Dir, program.Stderr, program.Env = s.Dir, stderr, []string{}
	for _, arg := range s.Args {
		program.Args = append(program.Args, expand(arg))
	}
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			program.Env = append(program.Env, name+"="+value)
		}
	}
	for name, value := range e.Env {
		program.Env = append(program.Env, name+"="+expand(value))
	}
	return stdio{program}, nil
}

var variable = regexp.MustCompile(`\$\{(?:env:)?(\w+)\}`)

// expand fills in ${NAME} from MAX's environment, as other readers of these files do.
func expand(value any) string {
	return variable.ReplaceAllStringFunc(fmt.Sprint(value), func(use string) string { return os.Getenv(variable.FindStringSubmatch(use)[1]) })
}

// withHeaders adds a server's headers, but not after a redirect to another host.
type withHeaders struct {
	next    http.RoundTripper
	host    string
	headers map[string]any
}

func (w withHeaders) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Host == w.host {
		req = req.Clone(req.Context())
		for name, value := range w.headers {
			req.Header.Set(name, expand(value))
		}
	}
	return w.next.RoundTrip(req)
}

func (c *Client) hangUp(name string) {
	c.mu.Lock()
	open := c.sessions[name]
	delete(c.sessions, name)
	c.mu.Unlock()
	if open != nil {
		_ = open.Close() // a program that will not end is killed
	}
}

// Close ends every connection, and the programs behind them.
func (c *Client) Close() {
	c.mu.Lock()
	open := slices.Collect(maps.Keys(c.sessions))
	c.mu.Unlock()
	for _, name := range open {
		c.hangUp(name)
	}
}
