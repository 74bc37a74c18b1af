package core

import (
	"context"
	"fmt"
	"log/slog"
	"sync"

	"max/audit"
	"max/audit/settings"
	"max/internal/login"
)

// followLogin has the desktop's entry follow login.start however it changes, by an undo too. It
// returns the work for each start: to write the entry again, since MAX may have moved or its data
// come from another PC.
func followLogin(log *audit.Log, health *Health) (atStart func(context.Context)) {
	var mu sync.Mutex
	was := settings.StartAtLogin.On(log)
	follow := func(rewrite bool) {
		mu.Lock()
		defer mu.Unlock()
		on := settings.StartAtLogin.On(log)
		if on == was && (!on || !rewrite) {
			return
		}
		was = on
		err := login.Set(on)
		if err != nil {
			err = fmt.Errorf("cannot change whether MAX starts at login: %w", err)
			slog.Warn(err.Error())
		}
		health.set(PartLogin, err)
	}
	log.Watch(func(audit.Row) { follow(false) })
	return func(context.Context) { follow(true) }
}
