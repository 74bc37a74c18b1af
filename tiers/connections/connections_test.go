package connections_test

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/audit/audittest"
	"max/internal/problem"
	"max/tiers/connections"
	"max/tiers/connections/connectionstest"
)

// shelf is a service whose items are the keys of a map, tagged by its values.
type shelf struct {
	*connections.Service
	log   *audit.Log
	items map[string]string
	fault error // ends a refresh after its puts
	keys  *connections.View[[]string]
}

func newShelf(t *testing.T) *shelf {
	s := &shelf{log: audittest.Open(t), items: map[string]string{"atlas": "1", "bible": "1"}}
	s.Service = connectionstest.New(s.log)
	s.Register(connections.Kind{
		Name:  "shelf",
		Every: time.Minute,
		Hosts: func(connections.Connection) ([]string, error) { return nil, nil },
		Check: func(_ context.Context, link connections.Link) (connections.Connection, error) {
			link.Name = "the shelf"
			return link.Connection, nil
		},
		Refresh: s.refresh,
	})
	s.keys = connections.NewView(s.Service, "shelf", func(items []connections.Item, _ []string) (keys []string) {
		for _, item := range items {
			keys = append(keys, item.Key+item.Tag)
		}
		return slices.Sorted(slices.Values(keys))
	})
	connectionstest.Connect(t, s.Service, connections.Connection{Kind: "shelf", Address: "hall"}, "hunter2")
	return s
}

func (s *shelf) refresh(_ context.Context, _ connections.Link, mirror *connections.Copy) error {
	for key, tag := range s.items {
		item := connections.Item{Key: key, Tag: tag, Data: json.RawMessage(`{}`), Body: "text of " + key}
		if err := mirror.Put(item); err != nil {
			return err
		}
	}
	if s.fault == nil {
		mirror.KeepOnly(func(key string) bool { return s.items[key] != "" })
	}
	return s.fault
}

func (s *shelf) expect(t *testing.T, want string) {
	t.Helper()
	if keys, err := s.keys.Get(t.Context()); err != nil || strings.Join(keys, " ") != want {
		t.Fatalf("the copy has %q, want %q: %v", keys, want, err)
	}
}

func TestARefreshIsOneRowWithCountsAndNoContentOrNoRowAtAll(t *testing.T) {
	s := newShelf(t)
	s.expect(t, "atlas1 bible1")
	before := s.log.Seq()
	if _, err := s.Refresh(t.Context(), "shelf"); err != nil || s.log.Seq() != before {
		t.Fatalf("nothing was new, but there is a row: %v", err)
	}
	s.items = map[string]string{"atlas": "2", "comic": "1"}
	counts, err := s.Refresh(t.Context(), "shelf")
	if err != nil || counts != (connections.Counts{Added: 1, Changed: 1, Removed: 1}) || s.log.Seq() != before+1 {
		t.Fatalf("%+v, %v", counts, err)
	}
	s.expect(t, "atlas2 comic1")
	if bodies, err := s.Bodies(t.Context(), "shelf", "comic"); bodies["comic"] != "text of comic" {
		t.Errorf("%v, %v", bodies, err)
	}
	var export strings.Builder
	if err := s.log.Export(t.Context(), &export); err != nil {
		t.Fatal(err)
	}
	for _, private := range []string{"comic", "hunter2"} {
		if strings.Contains(export.String(), private) {
			t.Errorf("the log holds %q", private)
		}
	}
}

func TestAServerThatStopsMidwayLosesNothingAndTheCopySaysItsAge(t *testing.T) {
	s := newShelf(t)
	if got := s.Staleness("shelf", time.Now()); got != "" {
		t.Errorf("a fresh copy says %q", got)
	}
	if got := s.Staleness("shelf", time.Now().Add(2*time.Hour+time.Minute)); got != "That's as of 2 hours ago." {
		t.Errorf("an old copy says %q", got)
	}
	s.items, s.fault = map[string]string{"comic": "1"}, io.ErrUnexpectedEOF
	if _, err := s.Refresh(t.Context(), "shelf"); !connections.Offline(err) {
		t.Fatalf("the error is %v", err)
	}
	s.expect(t, "atlas1 bible1 comic1")
	if got := s.Staleness("shelf", time.Now()); !strings.Contains(got, "can't reach the shelf") {
		t.Errorf("a failing copy says %q", got)
	}
}

func TestConnectingAgainKeepsTheCopyAndDisconnectingRemovesIt(t *testing.T) {
	s := newShelf(t)
	again := connectionstest.Connect(t, s.Service, connections.Connection{Kind: "shelf", Address: "hall"}, "")
	other := connectionstest.Connect(t, s.Service, connections.Connection{Kind: "shelf", Address: "loft"}, "")
	if again.ID != "shelf" || other.ID != "shelf-2" {
		t.Fatalf("the ids are %s and %s", again.ID, other.ID)
	}
	if _, err := s.Disconnect(t.Context(), audit.Window, "shelf"); err != nil {
		t.Fatal(err)
	}
	s.expect(t, "atlas1 bible1")
	if items, err := s.Items(t.Context(), "shelf"); len(items) != 0 || len(s.All()) != 1 {
		t.Errorf("%v, %v", items, err)
	}
	if _, err := s.log.Undo(t.Context(), audit.Voice, 0); err == nil {
		t.Error("an undo could bring a connection back")
	}
}

func TestALargeCopyIsCommittedInParts(t *testing.T) {
	s := newShelf(t)
	for i := range 4500 {
		s.items[fmt.Sprint(i)] = "1"
	}
	before := s.log.Seq()
	if counts, err := s.Refresh(t.Context(), "shelf"); counts.Added != 4500 || s.log.Seq() != before+3 {
		t.Errorf("%+v in %d rows: %v", counts, s.log.Seq()-before, err)
	}
}

func TestAPasswordInAnAddressIsRefused(t *testing.T) {
	c := connections.Connection{Kind: "shelf", Address: "https://ada:hunter2@localhost/"}
	_, err := newShelf(t).Check(t.Context(), c, "")
	if problem.Of(err).Code != connections.BadAddress || strings.Contains(err.Error(), "hunter2") {
		t.Error(err)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	server := httptest.NewTLSServer(http.NotFoundHandler())
	address := server.Listener.Addr().String()
	_, untrusted := (&tls.Dialer{}).DialContext(t.Context(), "tcp", address)
	server.Close()
	_, closed := new(net.Dialer).DialContext(t.Context(), "tcp", address)
	for want, err := range map[problem.Code]error{
		connections.BadCertificate: untrusted,
		connections.Unreachable:    closed,
		connections.UnknownHost:    &net.DNSError{Name: "calendar.invalid"},
	} {
		if got := problem.Of(connections.Explain(err)).Code; got != want {
			t.Errorf("%v is %s, want %s", err, got, want)
		}
	}
}
