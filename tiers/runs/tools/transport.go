package tools

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// inherited is all of MAX's environment that a server's program gets, so it finds no API key there.
var inherited = []string{
	"PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "TMPDIR", "TZ",
	"APPDATA", "LOCALAPPDATA", "USERPROFILE", "SYSTEMROOT", "SYSTEMDRIVE",
	"PROGRAMFILES", "COMSPEC", "PATHEXT", "TEMP",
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
			return nil, fmt.Errorf("%s takes its variables and headers from %s, which is gone or has changed; "+
				"import it again", s.Name, s.File)
		}
	}
	if s.URL != "" {
		client := c.policy.Client()
		client.Transport = withHeaders{next: client.Transport, host: s.host(), headers: e.Headers}
		return &mcp.StreamableClientTransport{
			Endpoint:             s.URL,
			HTTPClient:           client,
			MaxRetries:           -1,
			DisableStandaloneSSE: true,
		}, nil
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
	return variable.ReplaceAllStringFunc(fmt.Sprint(value), func(use string) string {
		return os.Getenv(variable.FindStringSubmatch(use)[1])
	})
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
