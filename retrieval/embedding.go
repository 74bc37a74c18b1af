package retrieval

import (
	"cmp"
	"context"
	"database/sql/driver"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"max/audit"
	"max/internal/embed"
	"max/retrieval/document"
	"max/retrieval/vector"
)

const (
	// window is about as many bytes as the model reads. A longer passage gets the mean of its parts.
	window = 900
	// Vectors are committed this often, which is also the most work that a crash can lose.
	roundTime     = 2 * time.Second
	roundPassages = 1000

	retryAfter = 30 * time.Second
	forever    = time.Duration(math.MaxInt64)
)

// unembedded is a passage that has no vector yet.
type unembedded struct{ id, document int64 }

// embedWaiting takes the newest first: a file just edited goes ahead of a folder being read.
func (l *Library) embedWaiting(ctx context.Context) time.Duration {
	for {
		more, err := l.embedRound(ctx)
		if ctx.Err() != nil {
			return forever
		}
		l.change(func() { l.state.embedFault = err })
		if err != nil {
			return retryAfter
		} else if !more {
			return forever
		}
	}
}

func (l *Library) embedRound(ctx context.Context) (more bool, err error) {
	x, err := l.indexes(ctx)
	if err != nil {
		return false, err
	}
	if err := l.config.Wait(ctx); err != nil {
		return false, err
	}
	l.updating.Lock()
	err = l.freshen(ctx)
	l.mu.Lock()
	var next []int64
	for _, u := range l.state.waiting[max(0, len(l.state.waiting)-roundPassages):] {
		next = append(next, u.id)
	}
	due := int64(fewChanges)
	if len(next)+l.state.filesLeft > 0 { // in a long read, seldom enough to cost little
		due = max(10*due, int64(x.words.Len()/4))
	}
	l.mu.Unlock()
	_ = l.save(due) // Close tries again, and reports
	l.updating.Unlock()
	if err != nil || len(next) == 0 {
		return false, err
	}
	passages, err := l.passagesWhere(ctx, among("id", next)+" ORDER BY id DESC")
	if err != nil {
		return false, err
	}
	points, failed := l.embedSome(ctx, passages)
	if err := l.storeVectors(points); err != nil {
		return false, err
	}
	return true, failed
}

// threads leaves half the processor free for as long as MAX may be listening.
func (l *Library) threads() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.follower.started {
		return max(1, min(4, runtime.GOMAXPROCS(0)/2))
	}
	return min(8, runtime.GOMAXPROCS(0))
}

// embedSome does the first passages, as many as fit in a round.
func (l *Library) embedSome(ctx context.Context, passages []stored) ([]vector.Point, error) {
	points := make([]vector.Point, len(passages))
	var taken atomic.Int64
	var group errgroup.Group
	start := time.Now()
	for range l.threads() {
		group.Go(func() (err error) {
			for i := taken.Add(1) - 1; i < int64(len(passages)) && err == nil; i = taken.Add(1) - 1 {
				if d := l.documentOf(passages[i]); d != nil {
					points[i].ID = passages[i].id
					points[i].Vector, err = l.embed(ctx, d.windows(passages[i]))
				}
				if time.Since(start) > roundTime {
					break
				}
			}
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(points, func(p vector.Point) bool { return p.Vector == nil }), err
}

// windows are the texts that stand for a passage. Each says what the passage is under.
func (d *Document) windows(p stored) []string {
	parts := document.Split(cmp.Or(p.Labelled, p.Text), window)
	for i := range parts {
		context, _ := d.body(stored{Passage: document.Passage{Heading: p.Heading, Text: parts[i]}})
		parts[i] = context + parts[i]
	}
	return parts
}

func (l *Library) embed(ctx context.Context, windows []string) ([]float32, error) {
	var all []float32
	for _, text := range windows {
		if err := l.config.Wait(ctx); err != nil {
			return nil, err
		}
		vectors, err := l.config.Embedder.Embed(text)
		if err != nil {
			return nil, err
		}
		all = append(all, vectors[0]...)
	}
	return embed.Mean(all), nil
}

// storeVectors leaves out those whose passages went while they were made.
func (l *Library) storeVectors(points []vector.Point) error {
	if len(points) == 0 {
		return nil
	}
	made := make(map[int64][]float32, len(points))
	ids := make([]int64, len(points))
	for i, p := range points {
		made[p.ID], ids[i] = p.Vector, p.ID
	}
	_ = l.config.Wait(l.ctx) // when closing, the work is still kept
	l.updating.Lock()
	defer l.updating.Unlock()
	points = nil
	entry := audit.Entry{Actor: audit.Max, Action: "read.embed", Why: "So that they can be found by meaning"}
	if _, err := l.log.Commit(entry, func(tx *audit.Tx) error {
		var rows [][]driver.Value
		var u unembedded
		query := `SELECT id, document FROM passages WHERE ` + among("id", ids)
		if err := audit.Each(tx, query, nil, []any{&u.id, &u.document}, func() error {
			points = append(points, vector.Point{ID: u.id, Vector: made[u.id]})
			rows = append(rows, []driver.Value{u.id, u.document, vector.Pack(made[u.id])})
			return nil
		}); err != nil {
			return err
		}
		tx.Entry.What = fmt.Sprintf("Embedded passages: %d", len(rows))
		return tx.Append("vectors", rows)
	}); err != nil {
		return err
	}
	_ = l.index.Load().vectors.Add(l.ctx, points)
	l.unsaved.Add(int64(len(points)))
	l.toQdrant()
	oldest := slices.Min(ids)
	l.change(func() {
		l.state.waiting = slices.DeleteFunc(l.state.waiting, func(u unembedded) bool {
			return u.id >= oldest && made[u.id] != nil
		})
	})
	return nil
}
