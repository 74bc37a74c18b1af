package core

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/internal/embed"
	"max/internal/netguard"
	"max/internal/problem"
	"max/retrieval"
	"max/retrieval/document"
)

// catchUpLimit is how long a passing command waits for changed files to be read.
const catchUpLimit = 3 * time.Second

// Library is what MAX has read. It reads in the background while MAX is resident.
type Library struct {
	*retrieval.Library

	log       *audit.Log
	following atomic.Bool
}

func openLibrary(
	life *Lifetime, log *audit.Log, network *netguard.Policy, foreground *Foreground, health *Health, events *Bus,
) *Library {
	l := &Library{log: log}
	var mu sync.Mutex
	var last retrieval.Status
	report := func() {
		mu.Lock()
		defer mu.Unlock()
		if status := l.Status(); status != last {
			last = status
			health.set(PartReading, asError(status.FaultCode, status.Fault))
			health.set(PartQdrant, asError("", status.QdrantFault))
			events.Publish(Event{Kind: EventReading})
		}
	}
	l.Library = retrieval.Open(log, retrieval.Config{
		Embedder: embed.Shared(),
		Wait:     foreground.Wait,
		Network:  network,
		Changed:  report,
	})
	life.whileResident(func(context.Context) {
		l.following.Store(true)
		l.Follow()
	})
	life.onClose(func() {
		if err := l.Close(); err != nil {
			slog.Warn("cannot save the search index, so the next start will be slower", "error", err)
		}
	})
	return l
}

// CatchUp lets a passing command see what changed on disk while MAX was not running. Call it
// outside a turn, and not in a dry run. It waits only the first time, and never in a resident MAX.
func (l *Library) CatchUp(ctx context.Context) {
	if l.following.Swap(true) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, catchUpLimit)
	defer cancel()
	l.Follow()
	_ = l.Settle(ctx) // what is left shows in Status
}

func (l *Library) check(ctx context.Context) []Check {
	documents, err := l.Documents(ctx)
	documents = slices.DeleteFunc(documents, func(d retrieval.Document) bool { return d.Outcome != retrieval.Read })
	checks := []Check{
		required("library", fmt.Sprintf("%d files are read", len(documents)), err),
		optional("Tesseract", "is installed, so scans and photos are read", document.CheckOCR()),
	}
	if url := settings.QdrantURL.Get(l.log); url != "" {
		checks = append(checks, optional("Qdrant", "is up to date, at "+url, l.SyncQdrant(ctx)))
	}
	return checks
}

func asError(code problem.Code, text string) error {
	if text == "" {
		return nil
	}
	return problem.New(cmp.Or(code, problem.Failed), "%s", text)
}
