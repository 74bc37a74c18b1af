package qdrant

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"

	"max/internal/embed"
	"max/internal/netguard"
	"max/retrieval/qdrant/qdranttest"
	"max/retrieval/rank"
	"max/retrieval/vector"
)

// Under the name qdrant, the test program is a stand-in that takes its settings as Qdrant does.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "qdrant" {
		os.Exit(m.Run())
	}
	fmt.Println(os.Args, os.Environ())
	address := net.JoinHostPort(os.Getenv("QDRANT__SERVICE__HOST"), os.Getenv("QDRANT__SERVICE__GRPC_PORT"))
	listener, err := net.Listen("tcp", address)
	if err == nil {
		err = qdranttest.StandIn(os.Getenv("QDRANT__SERVICE__API_KEY")).Serve(listener)
	}
	panic(err)
}

// axes is a source whose point i lies along axis i.
type axes struct {
	target Target
	name   string
	ids    []int64
}

func axis(i int64) []float32 {
	v := make([]float32, embed.Dimensions)
	v[i] = 1
	return v
}

func (a *axes) Target() Target                             { return a.target }
func (a *axes) Collection(context.Context) (string, error) { return a.name, nil }
func (a *axes) IDs(context.Context) ([]int64, error)       { return a.ids, nil }

func (a *axes) Points(_ context.Context, ids []int64) (points []vector.Point, _ error) {
	for _, id := range ids {
		points = append(points, vector.Point{ID: id, Vector: axis(id)})
	}
	return points, nil
}

func mirrorOf(t *testing.T, target Target) (*Mirror, *axes) {
	source := &axes{target, "mirror-" + rand.Text(), []int64{1, 2, 3}}
	m := NewMirror(source, netguard.New(netguard.Config{}), t.TempDir())
	t.Cleanup(func() {
		if m.index != nil {
			_ = m.index.Drop(context.Background())
		}
		m.Close()
	})
	return m, source
}

func wantSynced(t *testing.T, m *Mirror, want ...int64) {
	t.Helper()
	if err := m.Sync(t.Context()); err != nil {
		t.Fatal(err)
	}
	matches, complete, err := m.Nearest(t.Context(), axis(1), 10)
	if err != nil { // a loaded machine may miss the limit on a query
		t.Log(err)
		matches, err = m.index.Nearest(t.Context(), axis(1), 10)
		complete = err == nil
	}
	if got := slices.Sorted(slices.Values(rank.IDs(matches))); !complete || !slices.Equal(got, want) {
		t.Fatalf("the server has %v (complete: %v), want %v", got, complete, want)
	}
}

func TestCatchesUpAfterOutageAndWipe(t *testing.T) {
	server := qdranttest.Start(t)
	m, source := mirrorOf(t, Target{URL: server.URL, KeyEnv: qdranttest.KeyEnv})
	wantSynced(t, m, 1, 2, 3)

	for _, outage := range []func(){server.Down, server.Hang} {
		outage()
		if _, complete, err := m.Nearest(t.Context(), axis(1), 3); complete || err == nil || m.Fault() == nil {
			t.Fatalf("an outage went unnoticed: %v %v", complete, err)
		}
		if _, _, err := m.Nearest(t.Context(), axis(1), 3); err != nil {
			t.Fatal("a server known to be down was asked again")
		}
		source.ids = []int64{source.ids[1], source.ids[2], source.ids[2] + 1}
		m.Changed()
		server.Up()
		wantSynced(t, m, source.ids...)
	}

	if err := m.index.Drop(t.Context()); err != nil {
		t.Fatal(err)
	}
	wantSynced(t, m, source.ids...)
	m.Changed()
	if _, complete, _ := m.Nearest(t.Context(), axis(1), 3); complete {
		t.Error("a server that is behind counts as complete")
	}
}

func TestRebuildReplacesWrongVectors(t *testing.T) {
	m, _ := mirrorOf(t, Target{URL: qdranttest.Start(t).URL, KeyEnv: qdranttest.KeyEnv})
	wantSynced(t, m, 1, 2, 3)
	stray := []vector.Point{{ID: 2, Vector: axis(9)}}
	if err := errors.Join(m.index.Add(t.Context(), stray), m.Rebuild(t.Context())); err != nil {
		t.Fatal(err)
	}
	if got, err := m.index.Nearest(t.Context(), axis(2), 1); err != nil || got[0].ID != 2 || got[0].Score < 0.99 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	url := qdranttest.Start(t).URL
	t.Setenv("WRONG_KEY", "wrong")
	secure, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	untrusted := qdranttest.StandIn("", grpc.Creds(credentials.NewServerTLSFromCert(&certified.TLS.Certificates[0])))
	defer untrusted.Stop()
	go func() { _ = untrusted.Serve(secure) }()

	for want, target := range map[string]Target{
		"refused the API key": {URL: url, KeyEnv: "WRONG_KEY"},
		"UNSET_KEY is empty":  {URL: url, KeyEnv: "UNSET_KEY"},
		"certificate":         {URL: "https://" + secure.Addr().String()},
	} {
		m, _ := mirrorOf(t, target)
		if err := m.Sync(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// The policy counts only 127.0.0.0/8, ::1 and localhost as loopback. Were the check missing,
// 0.0.0.0 would reach nothing but this test's own server.
func TestHostMustBeAllowed(t *testing.T) {
	url := strings.Replace(qdranttest.Start(t).URL, "127.0.0.1", "0.0.0.0", 1)
	m, _ := mirrorOf(t, Target{URL: url, KeyEnv: qdranttest.KeyEnv})
	if err := m.Sync(t.Context()); !errors.As(err, new(*netguard.RefusedError)) {
		t.Errorf("got %v", err)
	}
}

func TestStartsQdrantFromPath(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a symbolic link")
	}
	bin := t.TempDir()
	self, _ := os.Executable()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err := errors.Join(err, os.Symlink(self, filepath.Join(bin, "qdrant")), free.Close()); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
	t.Setenv("CLOUD_API_KEY", "not-for-children")
	address := free.Addr().String()
	m, source := mirrorOf(t, Target{URL: "http://" + address})
	if m.Sync(t.Context()) == nil {
		t.Fatal("a server was started with qdrant.start off")
	}
	source.target.Start = true
	wantSynced(t, m, 1, 2, 3)

	key, _ := os.ReadFile(filepath.Join(m.server.folder, "key"))
	log, _ := os.ReadFile(filepath.Join(m.server.folder, "qdrant.log"))
	for _, want := range []string{"HOST=127.0.0.1", "--disable-telemetry", "API_KEY=" + string(key) + " "} {
		if len(key) < 20 || !strings.Contains(string(log), want) || strings.Contains(string(log), "not-for-children") {
			t.Errorf("want %q in %s", want, log)
		}
	}
	if m.Close(); answers(t.Context(), address) {
		t.Error("the server outlived the mirror")
	}
}
