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

// PartLogin has a fault when the desktop's entry cannot follow the setting login.start.
const PartLogin = "login"

// openLogin follows the setting however it changes, by an undo too. While it is on, a start writes
// the entry again, since MAX may have moved or its data come from another PC.
func (c *Core) openLogin() error {
	var mu sync.Mutex
	on := settings.StartAtLogin.On(c.Log)
	follow := func(refresh bool) {
		mu.Lock()
		defer mu.Unlock()
		was := on
		if on = settings.StartAtLogin.On(c.Log); on == was && (!on || !refresh) {
			return
		}
		err := login.Set(on)
		if err != nil {
			err = fmt.Errorf("cannot change whether MAX starts at login: %w", err)
			slog.Warn(err.Error())
		}
		c.setFault(PartLogin, err)
	}
	c.Log.Watch(func(audit.Row) { follow(false) })
	c.whileResident(func(context.Context) { follow(true) })
	return nil
}
