// Package heartbeat tells the supervisor, once a second, that MAX has not hung.
package heartbeat

import (
	"context"
	"log/slog"
	"os"
	"strconv"
	"sync"
	"time"
)

// probe is a call in progress that must return. Its time is counted in beats, so that a PC which
// wakes from sleep does not look hung.
type probe struct {
	part string
	left int
}

var probes = struct {
	sync.Mutex
	running map[*probe]struct{}
}{running: map[*probe]struct{}{}}

// Start beats if MAX runs under the supervisor, and calls orphaned if that goes away. It returns
// the cause of the crash that this run follows, if any. Child programs inherit neither.
func Start(orphaned func()) (restart string) {
	restart = os.Getenv("MAX_RESTART_CAUSE")
	handle, err := strconv.ParseUint(os.Getenv("MAX_HEARTBEAT"), 10, 64)
	_, _ = os.Unsetenv("MAX_RESTART_CAUSE"), os.Unsetenv("MAX_HEARTBEAT")
	if err == nil {
		keepFromChildren(uintptr(handle))
		pipe := os.NewFile(uintptr(handle), "heartbeat")
		go beat(func() {
			if _, err := pipe.Write([]byte{'.'}); err != nil {
				orphaned()
			}
		})
	}
	return restart
}

func beat(send func()) {
	for ; ; time.Sleep(time.Second) {
		if !stuck() {
			send()
		}
	}
}

func stuck() (stuck bool) {
	probes.Lock()
	defer probes.Unlock()
	for p := range probes.running {
		p.left--
		if p.left == -1 {
			slog.Error("a part of MAX has hung", "part", p.part)
		}
		stuck = stuck || p.left < 0
	}
	return stuck
}

// Watch calls try every few seconds until ctx ends. While a call lasts beyond limit, the beats stop.
func Watch(ctx context.Context, part string, limit time.Duration, try func()) {
	for {
		p := &probe{part, int(limit / time.Second)}
		probes.Lock()
		probes.running[p] = struct{}{}
		probes.Unlock()
		try()
		probes.Lock()
		delete(probes.running, p)
		probes.Unlock()
		select {
		case <-time.After(3 * time.Second):
		case <-ctx.Done():
			return
		}
	}
}
