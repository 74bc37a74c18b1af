package connections

import (
	"context"
	"fmt"
	"sync"
)

// View is a skill's own shape of the copies of one kind, kept in memory. It is built when first
// needed, and again after they change.
type View[T any] struct {
	service *Service
	kind    string
	build   func(items []Item, before T) T

	mu      sync.Mutex
	version string
	value   T
}

// NewView takes the function that builds the view. It gets the one before, or the zero T, so that
// it can reuse what has the same tag. Skills call it as they are made.
func NewView[T any](s *Service, kind string, build func(items []Item, before T) T) *View[T] {
	v := &View[T]{service: s, kind: kind, build: build}
	s.views = append(s.views, func(ctx context.Context) { _, _ = v.Get(ctx) }) // a fault shows at its next use
	return v
}

// Get returns the view, which the caller must not change.
func (v *View[T]) Get(ctx context.Context) (T, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	connected, version := v.service.Of(v.kind), "of"
	for _, c := range connected {
		version += fmt.Sprintf(" %s@%d", c.ID, c.Version)
	}
	if version == v.version {
		return v.value, nil
	}
	var all []Item
	for _, c := range connected {
		items, err := v.service.Items(ctx, c.ID)
		if err != nil {
			return v.value, err
		}
		all = append(all, items...)
	}
	v.version, v.value = version, v.build(all, v.value)
	return v.value, nil
}
