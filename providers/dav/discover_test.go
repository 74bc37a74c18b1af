package dav

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"max/internal/netguard"
)

// standIn answers in place of the network: a body or a redirect for each host and path.
type standIn struct {
	bodies, redirects map[string]string
	reached           []string
}

func (s *standIn) RoundTrip(r *http.Request) (*http.Response, error) {
	w, at := httptest.NewRecorder(), r.URL.Host+r.URL.Path
	s.reached = append(s.reached, r.URL.Host)
	switch {
	case s.redirects[at] != "":
		http.Redirect(w, r, s.redirects[at], http.StatusMovedPermanently)
	case s.bodies[at] != "" && r.Method == "PROPFIND":
		w.WriteHeader(http.StatusMultiStatus)
		_, _ = fmt.Fprintf(w, `<multistatus xmlns="DAV:"><response><href>%s</href><propstat><prop>%s</prop>`+
			`<status>HTTP/1.1 200 OK</status></propstat></response></multistatus>`, r.URL.Path, s.bodies[at])
	default:
		w.WriteHeader(http.StatusNotFound)
	}
	return w.Result(), nil
}

func (s *standIn) discover(t *testing.T, address string) (string, error) {
	home, err := CalDAV.Address(address)
	if err != nil {
		t.Fatal(err)
	}
	client := New(netguard.New(netguard.Config{}), home, "ada", "secret")
	client.http.Transport = s
	return client.Discover(t.Context(), CalDAV)
}

func TestDiscoveryFollowsICloudToItsNumberedHost(t *testing.T) {
	const home = "https://p42-caldav.icloud.com:443/1/calendars/"
	s := &standIn{
		redirects: map[string]string{"caldav.icloud.com/.well-known/caldav": "/dav/"},
		bodies: map[string]string{
			"caldav.icloud.com/dav/": `<current-user-principal><href>/1/</href></current-user-principal>`,
			"caldav.icloud.com/1/":   `<calendar-home-set><href>` + home + `</href></calendar-home-set>`,
		},
	}
	if got, err := s.discover(t, "icloud.com"); got != home {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestThePasswordFollowsNoRedirectToAnotherHost(t *testing.T) {
	s := &standIn{redirects: map[string]string{"cloud.test/.well-known/caldav": "https://other.test/"}}
	if _, err := s.discover(t, "cloud.test"); !errors.Is(err, ErrAddress) {
		t.Errorf("got %v", err)
	}
	for _, host := range s.reached {
		if host != "cloud.test" {
			t.Errorf("%s was reached", host)
		}
	}
}
