package mailtest

import (
	"io"
	"math"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// Relay stands before a server, to see what a client asks and to break its connections.
type Relay struct {
	Address string // host:port

	allowed atomic.Int64
	mu      sync.Mutex
	asked   strings.Builder
}

// NewRelay passes connections on to a host:port, until the test ends.
func NewRelay(t testing.TB, target string) *Relay {
	t.Helper()
	listener := listen(t)
	r := &Relay{Address: listener.Addr().String()}
	r.Mend()
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.pass(client, target)
		}
	}()
	return r
}

func (r *Relay) pass(client net.Conn, target string) {
	defer client.Close()
	server, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, io.TeeReader(client, r))
		_ = server.Close()
	}()
	_, _ = io.CopyN(client, server, r.allowed.Load())
}

// Write keeps what a client says.
func (r *Relay) Write(said []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.asked.Write(said)
}

// Asked returns what clients have said since the last call.
func (r *Relay) Asked() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.asked.Reset()
	return r.asked.String()
}

// BreakAfter ends each new connection once the server has sent so many bytes.
func (r *Relay) BreakAfter(bytes int64) { r.allowed.Store(bytes) }

// Mend lets connections run to their end.
func (r *Relay) Mend() { r.allowed.Store(math.MaxInt64) }
