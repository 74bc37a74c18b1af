// Package qdranttest gives tests a Qdrant that they can take down: a stand-in on loopback, or the
// real server that MAX_TEST_QDRANT names, with its key in MAX_TEST_QDRANT_KEY.
package qdranttest

import (
	"cmp"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"testing"
)

// KeyEnv is the variable that holds the server's key during a test.
const KeyEnv = "MAX_TEST_QDRANT_KEY"

// Server is a relay in front of the Qdrant, so that an outage is the same for both kinds.
type Server struct {
	URL string

	mu    sync.Mutex
	state state
	open  []net.Conn
}

type state int

const (
	up state = iota
	down
	hung
)

// Start returns a server that is up until the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	behind := strings.TrimPrefix(os.Getenv("MAX_TEST_QDRANT"), "http://")
	if behind == "" {
		t.Setenv(KeyEnv, cmp.Or(os.Getenv(KeyEnv), "stand-in-key"))
		listener := listen(t)
		standIn := StandIn(os.Getenv(KeyEnv))
		t.Cleanup(standIn.Stop)
		go func() { _ = standIn.Serve(listener) }()
		behind = listener.Addr().String()
	}
	front := listen(t)
	s := &Server{URL: "http://" + front.Addr().String()}
	t.Cleanup(s.Down)
	go func() {
		for conn, err := front.Accept(); err == nil; conn, err = front.Accept() {
			s.relay(conn, behind)
		}
	}()
	return s
}

func listen(t testing.TB) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func (s *Server) relay(conn net.Conn, address string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = append(s.open, conn)
	if s.state == hung {
		return
	}
	behind, err := net.Dial("tcp", address)
	if err == nil {
		go pipe(conn, behind)
		go pipe(behind, conn)
	}
	if err != nil || s.state == down {
		_ = conn.Close()
	}
}

func pipe(to, from net.Conn) {
	_, _ = io.Copy(to, from)
	_ = to.Close()
}

func (s *Server) become(next state) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, conn := range s.open {
		_ = conn.Close()
	}
	s.state, s.open = next, nil
}

// Down cuts every connection, and each new one.
func (s *Server) Down() { s.become(down) }

// Hang accepts connections and never answers.
func (s *Server) Hang() { s.become(hung) }

// Up ends an outage. The server has what it had before.
func (s *Server) Up() { s.become(up) }
