package netguard

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func listing(hosts ...string) Config { return Config{Allowed: func() []string { return hosts }} }

// wired sends every connection to the test's own server, whatever its address, and records the address.
func wired(t *testing.T, config Config, handler http.HandlerFunc) (*Policy, *[]string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	var dialled []string
	p := New(config)
	p.dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		dialled = append(dialled, address)
		return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
	}
	p.transport.DialContext, p.transport.Proxy = p.dial, nil
	return p, &dialled
}

func get(p *Policy, address string) error {
	resp, err := p.Client().Get(address)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func refused(err error) bool {
	_, ok := errors.AsType[*RefusedError](err)
	return ok
}

func TestCheck(t *testing.T) {
	p := New(listing("API.example", "db.example:6334", "*.hub.example", "https://url.example/v1", ""))
	for target, want := range map[string]bool{
		"localhost":                       true,
		"127.0.0.1:80":                    true,
		"[::1]:9":                         true,
		"::1":                             true,
		"http://127.0.0.2:1/x":            true,
		"api.example":                     true,
		"Api.Example.:443":                true,
		"db.example:6334":                 true,
		"a.b.hub.example":                 true,
		"url.example:443":                 true,
		"":                                false,
		":80":                             false,
		"db.example:22":                   false,
		"hub.example":                     false,
		"nothub.example":                  false,
		"url.example:80":                  false,
		"localhost.other.example":         false,
		"api.example.other.example":       false,
		"192.0.2.1":                       false,
		"http://localhost@other.example/": false,
	} {
		if err := p.Check(target); (err == nil) != want {
			t.Errorf("Check(%q) = %v, want allowed %v", target, err, want)
		}
	}
}

func TestWithWidensOnlyTheCopyAndOfflineOverrulesIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		host := rapid.StringMatching(`[a-z]{1,8}\.example`).Draw(t, "host")
		offline := rapid.Bool().Draw(t, "offline")
		p := New(Config{Offline: func() bool { return offline }})
		if got := refused(p.With(host).Check(host)); got != offline {
			t.Fatalf("refused = %v while offline = %v", got, offline)
		}
		if !refused(p.Check(host)) || p.Check("localhost") != nil {
			t.Fatal("the original policy changed")
		}
	})
}

func TestRedirectToAnUnknownHostIsRefusedAndReported(t *testing.T) {
	var reported []string
	config := listing("good.example")
	config.Refused = func(host string) { reported = append(reported, host) }
	p, dialled := wired(t, config, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "http://other.example/", http.StatusFound)
	})
	if err := get(p, "http://good.example/"); !refused(err) {
		t.Fatalf("got %v", err)
	}
	if _, err := p.DialContext(t.Context(), "tcp", "other.example:6334"); !refused(err) {
		t.Fatalf("got %v", err)
	}
	if !slices.Equal(*dialled, []string{"good.example:80"}) ||
		!slices.Equal(reported, []string{"other.example", "other.example"}) {
		t.Fatalf("dialled %v, reported %v", *dialled, reported)
	}
}

func TestGoingOfflineStopsAnOpenConnection(t *testing.T) {
	offline := false
	config := listing("good.example")
	config.Offline = func() bool { return offline }
	p, _ := wired(t, config, func(http.ResponseWriter, *http.Request) {})
	if err := get(p, "http://good.example/"); err != nil {
		t.Fatal(err)
	}
	offline = true
	if err := get(p, "http://good.example/"); !refused(err) {
		t.Fatalf("got %v", err)
	}
}

func TestALoopbackProxyCarriesOnlyAllowedHosts(t *testing.T) {
	p, dialled := wired(t, listing("good.example"), func(http.ResponseWriter, *http.Request) {})
	p.transport.Proxy = http.ProxyURL(&url.URL{Scheme: "http", Host: "127.0.0.1:3128"})
	if err := get(p, "http://other.example/"); !refused(err) || len(*dialled) != 0 {
		t.Fatalf("got %v after dialling %v", err, *dialled)
	}
	if err := get(p, "http://good.example/"); err != nil || !slices.Equal(*dialled, []string{"127.0.0.1:3128"}) {
		t.Fatalf("got %v after dialling %v", err, *dialled)
	}
}
