// Package netguard is the one network policy: loopback is always reachable, and any other host only
// when it is listed and MAX is not offline. A refused host is never looked up or dialled.
package netguard

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"max/internal/problem"
)

// Config holds functions, so that a changed setting applies to the next request. Any may be nil.
type Config struct {
	// Allowed lists hosts, each as "name" (any port), "name:port", "*.domain" or a URL.
	Allowed func() []string
	// Offline turns off everything but loopback, downloads too.
	Offline func() bool
	// Refused is told of each refusal.
	Refused func(host string)
}

// Policy decides which hosts may be reached. It is safe for concurrent use.
type Policy struct {
	config    Config
	extra     []string
	dial      func(ctx context.Context, network, address string) (net.Conn, error)
	transport *http.Transport
}

// RefusedError reports a host that the policy does not allow.
type RefusedError struct {
	Host    string
	Offline bool
}

func (e *RefusedError) Error() string { return e.Unwrap().Error() }

// Unwrap gives the refusal its code.
func (e *RefusedError) Unwrap() error {
	format := "%s is not an allowed host, so MAX did not contact it; " +
		"add it to the allowed hosts in the settings if you trust it"
	if e.Offline {
		format = "MAX is set to work offline, so it did not contact %s; " +
			"turn offline mode off in the settings to allow it"
	}
	return problem.New("host_refused", format, e.Host).
		With("host", e.Host).
		With("offline", strconv.FormatBool(e.Offline))
}

// New returns the policy for config.
func New(config Config) *Policy {
	dialer := &net.Dialer{Timeout: 30 * time.Second}
	return &Policy{config: config, dial: dialer.DialContext, transport: &http.Transport{
		// The system's proxy is the person's own choice of route. The policy judges the destination
		// of each request, so a proxy, even one on loopback, opens no way round it.
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         dialer.DialContext,
		ForceAttemptHTTP2:   true,
		IdleConnTimeout:     90 * time.Second,
		TLSHandshakeTimeout: 15 * time.Second,
	}}
}

// With returns a policy that also allows hosts, for one download. Offline still overrules it.
func (p *Policy) With(hosts ...string) *Policy {
	wider := *p
	wider.extra = slices.Concat(p.extra, hosts)
	return &wider
}

// Check returns a *RefusedError unless target, a host, host:port or URL, may be reached.
func (p *Policy) Check(target string) error {
	host, port := split(target)
	if isLoopback(host) {
		return nil
	}
	offline := p.config.Offline != nil && p.config.Offline()
	if !offline && p.lists(host, port) {
		return nil
	}
	if p.config.Refused != nil {
		p.config.Refused(host)
	}
	return &RefusedError{Host: host, Offline: offline}
}

func (p *Policy) lists(host, port string) bool {
	entries := p.extra
	if p.config.Allowed != nil {
		entries = slices.Concat(entries, p.config.Allowed())
	}
	return host != "" && slices.ContainsFunc(entries, func(entry string) bool {
		name, only := split(entry)
		if only != "" && port != "" && only != port {
			return false
		}
		if domain, ok := strings.CutPrefix(name, "*."); ok {
			return strings.HasSuffix(host, "."+domain)
		}
		return name == host
	})
}

// Client returns an HTTP client that checks every request, so also every redirect and every reuse
// of an open connection. It has no overall timeout: replies stream, so callers use a context.
func (p *Policy) Client() *http.Client {
	return &http.Client{Transport: guarded{p}}
}

// DialContext checks address and then connects to it directly. It is for protocols other than HTTP.
// Give gRPC a "passthrough:///" target, or it looks the name up itself and asks for a bare address.
func (p *Policy) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if err := p.Check(address); err != nil {
		return nil, err
	}
	return p.dial(ctx, network, address)
}

type guarded struct{ policy *Policy }

func (g guarded) RoundTrip(req *http.Request) (*http.Response, error) {
	if err := g.policy.Check(net.JoinHostPort(req.URL.Hostname(), portOf(req.URL))); err != nil {
		if req.Body != nil {
			_ = req.Body.Close() // a RoundTripper must, even when it fails
		}
		return nil, err
	}
	return g.policy.transport.RoundTrip(req)
}

func (g guarded) CloseIdleConnections() { g.policy.transport.CloseIdleConnections() }

// Loopback reports whether target, a host, host:port or URL, names this machine without a lookup.
func Loopback(target string) bool {
	host, _ := split(target)
	return isLoopback(host)
}

func isLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && addr.Unmap().IsLoopback()
}

func split(target string) (host, port string) {
	host = strings.TrimSpace(target)
	if u, err := url.Parse(host); err == nil && u.Host != "" {
		host, port = u.Hostname(), portOf(u)
	} else if h, p, err := net.SplitHostPort(host); err == nil {
		host, port = h, p
	}
	return strings.ToLower(strings.TrimSuffix(strings.Trim(host, "[]"), ".")), port
}

func portOf(u *url.URL) string {
	switch {
	case u.Port() != "":
		return u.Port()
	case u.Scheme == "https":
		return "443"
	case u.Scheme == "http":
		return "80"
	}
	return ""
}
