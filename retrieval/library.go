// Package retrieval is the library: the files that MAX has read, and the search over them.
// The database is the truth. The keyword index, the vector index and Qdrant are derived from it.
package retrieval

import (
	"context"
	"errors"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/internal/embed"
	"max/internal/netguard"
	"max/internal/problem"
	"max/retrieval/document"
	"max/retrieval/qdrant"
	"max/retrieval/tables"
)

// Embedder makes unit vectors of embed.Dimensions numbers.
type Embedder interface {
	Embed(texts ...string) ([][]float32, error)
}

// Config is what the library is handed. Every field may be left out.
type Config struct {
	Embedder Embedder
	// Wait blocks while a turn needs the processor. Reading calls it between small steps.
	Wait func(context.Context) error
	// Network guards the connection to Qdrant. Without it, only loopback is reachable.
	Network *netguard.Policy
	// Changed is called, on any goroutine, when Status may have changed. It must be quick.
	Changed func()
}

// Status says how far reading has got, and what is in its way.
type Status struct {
	FilesLeft    int          `json:"files_left"`
	PassagesLeft int          `json:"passages_left"` // found by keyword, and not yet by meaning
	Fault        string       `json:"fault,omitempty"`
	FaultCode    problem.Code `json:"fault_code,omitempty"`
	QdrantFault  string       `json:"qdrant_fault,omitempty"`
	// OtherKinds counts the files in followed folders that no reader takes: "12 .heic, 1 .zip".
	OtherKinds string `json:"other_kinds,omitempty"`
}

// Incomplete reports whether a search might miss something that MAX was asked to read.
func (s Status) Incomplete() bool { return s.FilesLeft > 0 || s.PassagesLeft > 0 }

// Library is safe for concurrent use. Read, Remove, Rebuild, Settle and SyncQdrant wait for
// Config.Wait, so a turn must not call them.
type Library struct {
	log    *audit.Log
	config Config
	ctx    context.Context
	stop   context.CancelFunc
	work   sync.WaitGroup

	// Locks, in the order they are taken. scanning and updating may be held across Config.Wait,
	// so nothing that a turn calls waits for them.
	loading  sync.Mutex // the first use, before which nothing takes the others
	scanning sync.Mutex // one batch of files at a time; guards parser
	updating sync.Mutex // a commit and the indexes' matching change
	saving   sync.Mutex // the index file and discarded
	mu       sync.Mutex // state

	parser    document.Parser
	index     atomic.Pointer[indexes]
	staleAt   atomic.Int64 // the row of a commit that changed passages behind the indexes' back
	unsaved   atomic.Int64 // changes that the index file lacks
	discarded bool         // the index file was deleted, and lacks everything
	mirror    *qdrant.Mirror
	tables    *tables.Store
	unwatch   func()

	follower, embedder, copier worker

	state struct {
		documents             map[string]*Document // by path; a Document never changes
		byID                  map[int64]*Document
		waiting               []unembedded
		passedOver            []Result // by the latest walks
		otherKinds            string
		filesLeft             int
		scanFault, embedFault error
		changed               chan struct{} // closed and replaced at each change
	}
}

// Open costs nothing: the indexes load at first use, and files are followed only after Follow.
func Open(log *audit.Log, config Config) *Library {
	if config.Embedder == nil {
		config.Embedder = embed.Shared()
	}
	if config.Wait == nil {
		config.Wait = func(ctx context.Context) error { return ctx.Err() }
	}
	if config.Network == nil {
		config.Network = netguard.New(netguard.Config{})
	}
	l := &Library{
		log:    log,
		config: config,
		parser: document.Parser{Cache: filepath.Join(log.Dir(), "cache", "pdf"), Wait: config.Wait},
	}
	l.ctx, l.stop = context.WithCancel(context.Background())
	l.tables = tables.Open(log, tables.Config{Embedder: config.Embedder, Current: l.currentByID})
	l.state.changed = make(chan struct{})
	l.follower.init(l, (&follower{Library: l}).pass)
	l.embedder.init(l, l.embedWaiting)
	l.copier.init(l, l.copyToQdrant())
	l.mirror = qdrant.NewMirror(qdrantSource{l}, config.Network, filepath.Join(log.Dir(), "qdrant"))
	l.unwatch = log.Watch(func(row audit.Row) {
		switch {
		case row.Seq == l.staleAt.Load():
			l.embedder.wake()
		case row.Undoes != 0 || row.Action == "config.set":
			l.follower.wake()
			l.copier.wake()
		}
	})
	return l
}

// Follow starts, if it has not, to keep up with the files in the background: it finishes what was
// left half read, and follows edits, renames and deletions, past and future.
func (l *Library) Follow() {
	l.follower.start()
	l.embedder.start()
	l.copier.start()
}

// Settle returns once the background has nothing left that it can do now, or ctx ends.
func (l *Library) Settle(ctx context.Context) error {
	return l.await(ctx, func() bool { return l.follower.idle() && l.embedder.idle() && l.copier.idle() })
}

// Close stops all work. What is unfinished resumes at the next Follow or Read.
func (l *Library) Close() error {
	l.unwatch()
	l.mu.Lock()
	l.stop()
	l.mu.Unlock()
	l.work.Wait()
	defer l.mirror.Close()
	l.loading.Lock()
	used := l.index.Load() != nil
	l.loading.Unlock()
	if !used {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	l.updating.Lock()
	defer l.updating.Unlock()
	err := l.freshen(context.Background())
	if l.mirror.Owes() && settings.QdrantURL.Get(l.log) != "" {
		_ = l.mirror.Sync(ctx) // otherwise it catches up at the next start
	}
	return errors.Join(err, l.save(fewChanges))
}

// Status does not wait, and reports nothing left until the library has been used.
func (l *Library) Status() Status {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := Status{FilesLeft: l.state.filesLeft, PassagesLeft: len(l.state.waiting), OtherKinds: l.state.otherKinds}
	for _, err := range []error{l.state.embedFault, l.state.scanFault} {
		if err != nil {
			s.Fault = err.Error()
			s.FaultCode = problem.Of(err).Code
		}
	}
	if err := l.mirror.Fault(); err != nil {
		s.QdrantFault = err.Error()
	}
	return s
}

// change runs f on the state, and tells those who wait for it.
func (l *Library) change(f func()) {
	l.mu.Lock()
	f()
	close(l.state.changed)
	l.state.changed = make(chan struct{})
	l.mu.Unlock()
	if l.config.Changed != nil {
		l.config.Changed()
	}
}

// await returns once done, which is called with the state locked, is true.
func (l *Library) await(ctx context.Context, done func() bool) error {
	for {
		l.mu.Lock()
		finished, changed := done(), l.state.changed
		l.mu.Unlock()
		if finished {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		case <-l.ctx.Done():
			return l.ctx.Err()
		}
	}
}
