package qdrant

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"max/internal/netguard"
	"max/retrieval/rank"
	"max/retrieval/vector"
)

const (
	queryLimit   = 250 * time.Millisecond // the most that a failing server costs a turn, once
	connectLimit = 10 * time.Second
	upsertSize   = 256
)

// Target is the server to use. With no URL there is none.
type Target struct {
	URL    string
	KeyEnv string // the environment variable that holds the API key
	Start  bool   // whether to start a server if none answers on loopback
}

// Source is the truth that a Mirror copies.
type Source interface {
	Target() Target
	Collection(ctx context.Context) (string, error)
	IDs(ctx context.Context) ([]int64, error) // sorted
	Points(ctx context.Context, ids []int64) ([]vector.Point, error)
}

// Mirror makes a server hold what its Source holds. It queues nothing: each Sync compares ids,
// so an outage, a crash, a wiped server and a restored backup are all one case.
type Mirror struct {
	source Source
	policy *netguard.Policy

	syncing sync.Mutex // guards server and held
	server  server
	held    []int64 // what the server has

	mu              sync.Mutex
	target          Target
	index           *Index // nil unless connected
	fault           error
	changes, copied int // the server is behind unless they are equal
}

// NewMirror does nothing until Sync. folder is for the data of a server that it starts.
func NewMirror(source Source, policy *netguard.Policy, folder string) *Mirror {
	return &Mirror{source: source, policy: policy, server: server{folder: folder}}
}

// Changed notes that the source has changed.
func (m *Mirror) Changed() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.changes++
}

// Owes reports whether a server that is well lacks a change.
func (m *Mirror) Owes() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.fault == nil && m.changes != m.copied
}

// Fault says why the server is not in use, or is nil.
func (m *Mirror) Fault() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.fault
}

// Nearest is complete if the server answered and lacks nothing. After an error the server is not
// asked again until a Sync works.
func (m *Mirror) Nearest(ctx context.Context, query []float32, k int) (matches []rank.Match, complete bool, err error) {
	target := m.source.Target()
	m.mu.Lock()
	index, usable, behind := m.index, m.fault == nil && m.target == target, m.changes != m.copied
	m.mu.Unlock()
	if index == nil || !usable {
		return nil, false, nil
	}
	limited, cancel := context.WithTimeout(ctx, queryLimit)
	defer cancel()
	if matches, err = index.Nearest(limited, query, k); err != nil && ctx.Err() == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.fault = explain(target, err)
	}
	return matches, err == nil && !behind, err
}

// Sync connects if need be, and brings the server up to date.
func (m *Mirror) Sync(ctx context.Context) error { return m.run(ctx, false) }

// Rebuild is Sync into an emptied collection.
func (m *Mirror) Rebuild(ctx context.Context) error { return m.run(ctx, true) }

func (m *Mirror) run(ctx context.Context, anew bool) error {
	m.syncing.Lock()
	defer m.syncing.Unlock()
	target := m.source.Target()
	m.mu.Lock()
	moved, failed, changes := m.target != target, m.fault != nil, m.changes
	m.mu.Unlock()
	if moved {
		m.server.stop()
	}
	if moved || failed || anew {
		m.use(target, nil)
	}
	var err error
	if target.URL != "" {
		err = m.copy(ctx, target, anew)
	}
	if err != nil {
		m.use(target, nil) // what the server holds is no longer known
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.fault = explain(target, err); err == nil {
		m.copied = changes
	}
	return m.fault
}

// use replaces the connection. A server that is newly connected counts as behind.
func (m *Mirror) use(target Target, index *Index) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.index != nil {
		m.index.Close()
	}
	m.target, m.index, m.copied = target, index, -1
}

func (m *Mirror) copy(ctx context.Context, target Target, anew bool) error {
	want, err := m.source.IDs(ctx)
	if err != nil {
		return err
	}
	if m.index != nil {
		if n, err := m.index.count(ctx); err != nil || n != len(m.held) {
			m.use(target, nil)
		}
	}
	if m.index == nil {
		if err := m.connect(ctx, target, anew); err != nil {
			return err
		}
	}
	missing, extra := rank.Compare(want, m.held)
	if err := m.index.Remove(ctx, extra); err != nil {
		return err
	}
	for chunk := range slices.Chunk(missing, upsertSize) {
		points, err := m.source.Points(ctx, chunk)
		if err == nil {
			err = m.index.Add(ctx, points)
		}
		if err != nil {
			return err
		}
	}
	m.held = want // any that went meanwhile show in the next count
	return nil
}

func (m *Mirror) connect(ctx context.Context, target Target, anew bool) error {
	if err := m.policy.Check(target.URL); err != nil {
		return err
	}
	key := os.Getenv(target.KeyEnv)
	if target.KeyEnv != "" && key == "" {
		return fmt.Errorf("the variable %s is empty; put the API key in it before MAX starts", target.KeyEnv)
	}
	key, err := m.server.ensure(ctx, target, key)
	if err != nil {
		return err
	}
	collection, err := m.source.Collection(ctx)
	if err != nil {
		return err
	}
	index, err := Dial(target.URL, key, collection, m.policy)
	if err != nil {
		return err
	}
	m.use(target, index)
	limited, cancel := context.WithTimeout(ctx, connectLimit)
	defer cancel()
	if anew {
		if err := index.Drop(limited); err != nil {
			return err
		}
	}
	if err := index.Prepare(limited); err != nil {
		return err
	}
	m.held, err = index.IDs(ctx)
	return err
}

// Close ends the connection, and stops a server that the mirror started.
func (m *Mirror) Close() {
	m.syncing.Lock()
	defer m.syncing.Unlock()
	m.use(Target{}, nil)
	m.server.stop()
}

func explain(target Target, err error) error {
	switch code := status.Code(err); {
	case err == nil:
		return nil
	case code == codes.Unauthenticated || code == codes.PermissionDenied:
		err = errors.New("it refused the API key; set qdrant.key_env to the variable that holds the right one")
	case code != codes.Unknown && strings.HasSuffix(target.URL, ":6333"):
		err = errors.New("6333 is its REST port; set qdrant.url to its gRPC port, usually 6334")
	case code == codes.Unavailable || code == codes.DeadlineExceeded:
		err = fmt.Errorf("it does not answer (%s); start it, or check qdrant.url", status.Convert(err).Message())
	}
	return fmt.Errorf("search is using the embedded index in place of Qdrant at %s: %w", target.URL, err)
}
