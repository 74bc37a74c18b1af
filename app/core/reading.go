package core

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"max/audit/settings"
	"max/retrieval"
)

// The library's parts that can have a fault.
const (
	PartReading = "reading"
	PartQdrant  = "qdrant"
)

// EventReading says that Library.Status has changed.
const EventReading EventKind = "reading"

// catchUpLimit is how long a passing command waits for changed files to be read.
const catchUpLimit = 3 * time.Second

type readingParts struct {
	// Library is what MAX has read.
	Library *retrieval.Library

	following atomic.Bool
}

// openReading opens the library of documents, and reads in the background while resident.
func (c *Core) openReading() error {
	var mu sync.Mutex
	var last retrieval.Status
	c.Library = retrieval.Open(c.Log, retrieval.Config{Embedder: c.Embedder, Wait: c.Foreground.Wait, Network: c.Policy,
		Changed: func() {
			mu.Lock()
			defer mu.Unlock()
			if status := c.Library.Status(); status != last {
				last = status
				c.setFault(PartReading, asError(status.Fault))
				c.setFault(PartQdrant, asError(status.QdrantFault))
				c.Events.Publish(Event{Kind: EventReading})
			}
		}})
	c.whileResident(func(context.Context) {
		c.following.Store(true)
		c.Library.Follow()
	})
	c.onDoctor(c.checkLibrary)
	c.onClose(func() {
		if err := c.Library.Close(); err != nil {
			slog.Warn("cannot save the search index, so the next start will be slower", "error", err)
		}
	})
	return nil
}

// CatchUp lets a passing command see what changed on disk while MAX was not running. Call it
// outside a turn, and not in a dry run. It waits only the first time, and never in a resident MAX.
func (c *Core) CatchUp(ctx context.Context) {
	if c.following.Swap(true) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, catchUpLimit)
	defer cancel()
	c.Library.Follow()
	_ = c.Library.Settle(ctx) // what is left shows in Status
}

func (c *Core) checkLibrary(ctx context.Context) []Check {
	documents, err := c.Library.Documents(ctx)
	checks := []Check{{Name: "library", OK: true, Detail: fmt.Sprintf("%d files; `max files list` shows them", len(documents))}}
	if err != nil {
		checks[0].OK, checks[0].Detail = false, err.Error()
	}
	if url := settings.QdrantURL.Get(c.Log); url != "" {
		check := Check{Name: "Qdrant", OK: true, Detail: "is up to date, at " + url, Optional: true}
		if err := c.Library.SyncQdrant(ctx); err != nil {
			check.OK, check.Detail = false, err.Error()
		}
		checks = append(checks, check)
	}
	return checks
}

func asError(text string) error {
	if text == "" {
		return nil
	}
	return errors.New(text)
}
