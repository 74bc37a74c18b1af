package core

import (
	"log/slog"
	"sync"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/internal/netguard"
)

// refusalPause keeps a client that tries again and again from filling the log.
const refusalPause = time.Minute

// openNetwork makes the one policy that guards every request.
func openNetwork(life *Lifetime, log *audit.Log) *netguard.Policy {
	refusals := &refusals{log: log, last: map[string]time.Time{}}
	life.onClose(refusals.close)
	return netguard.New(netguard.Config{
		Allowed: func() []string { return settings.List(settings.AllowedHosts.Get(log)) },
		Offline: func() bool { return settings.Offline.On(log) },
		Refused: refusals.record,
	})
}

// refusals audits refused hosts. It commits in the background, because a check may run inside a commit.
type refusals struct {
	log     *audit.Log
	mu      sync.Mutex
	last    map[string]time.Time // nil once closed
	writing sync.WaitGroup
}

func (r *refusals) record(host string) {
	entry := audit.Entry{
		Actor:  audit.Max,
		Action: "network.refuse",
		What:   "Refused to contact " + host,
		Why:    "It is not in " + settings.AllowedHosts.Key,
		Data:   map[string]string{"host": host},
	}
	if settings.Offline.On(r.log) {
		entry.Why = settings.Offline.Key + " is on"
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.last == nil || time.Since(r.last[host+entry.Why]) < refusalPause {
		return
	}
	r.last[host+entry.Why] = time.Now()
	r.writing.Go(func() {
		if _, err := r.log.Commit(entry, nil); err != nil {
			slog.Warn("cannot audit a refused host", "error", err)
		}
	})
}

func (r *refusals) close() {
	r.mu.Lock()
	r.last = nil
	r.mu.Unlock()
	r.writing.Wait()
}
