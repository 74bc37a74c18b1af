package retrieval

import (
	"context"
	"errors"
	"slices"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/internal/netguard"
	"max/retrieval/qdrant"
	"max/retrieval/rank"
	"max/retrieval/vector"
)

// qdrantSource shows the library to the mirror.
type qdrantSource struct{ *Library }

func (s qdrantSource) Target() qdrant.Target {
	return qdrant.Target{
		URL:    settings.QdrantURL.Get(s.log),
		KeyEnv: settings.QdrantKeyEnv.Get(s.log),
		Start:  settings.QdrantStart.On(s.log),
	}
}

// Collection is named for the data folder, so that several can share a server.
func (s qdrantSource) Collection(ctx context.Context) (name string, err error) {
	err = s.log.Read(ctx, func(q audit.Querier) error {
		return q.QueryRow(`SELECT 'max-' || value FROM meta WHERE key = 'log_id'`).Scan(&name)
	})
	return name, err
}

func (s qdrantSource) IDs(ctx context.Context) ([]int64, error) {
	x, err := s.indexes(ctx)
	if err != nil {
		return nil, err
	}
	return x.vectors.IDs(ctx)
}

func (s qdrantSource) Points(ctx context.Context, ids []int64) ([]vector.Point, error) {
	if err := s.config.Wait(ctx); err != nil {
		return nil, err
	}
	return s.pointsWhere(ctx, among("passage", ids))
}

func (l *Library) toQdrant() {
	l.mirror.Changed()
	l.copier.wake()
}

// SyncQdrant brings Qdrant up to date now, if it is set up. The error is also in Status.
func (l *Library) SyncQdrant(ctx context.Context) error {
	defer l.change(func() {})
	return l.mirror.Sync(ctx)
}

// copyToQdrant tries again soon after an outage begins, and then less and less often.
func (l *Library) copyToQdrant() func(context.Context) time.Duration {
	var rest time.Duration
	return func(ctx context.Context) time.Duration {
		err := l.SyncQdrant(ctx)
		switch {
		case settings.QdrantURL.Get(l.log) == "", errors.As(err, new(*netguard.RefusedError)):
			return forever // until a setting changes
		case err != nil:
			rest = min(rest+time.Second, retryAfter/2)
			return rest
		}
		rest = 0
		return time.Minute
	}
}

// nearest asks Qdrant, if it is set up and well. The embedded index answers in its place when it
// is not, and beside it while it is behind.
func (l *Library) nearest(ctx context.Context, x *indexes, query []float32, k int) []rank.Match {
	remote, complete, err := l.mirror.Nearest(ctx, query, k)
	if err != nil {
		l.copier.wake()
	}
	if complete {
		return remote
	}
	local, _ := x.vectors.Nearest(ctx, query, k)
	return slices.Concat(local, remote)
}
