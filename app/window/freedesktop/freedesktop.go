// Package freedesktop has what the window needs to know of a Linux desktop's tray and notifications.
package freedesktop

import (
	"context"

	"github.com/godbus/dbus/v5"
)

const trayName = "org.kde.StatusNotifierWatcher"

// HasTray asks the desktop whether it shows tray icons now. Plain GNOME does not.
func HasTray() bool {
	bus, err := connect(context.Background())
	if err != nil {
		return false
	}
	defer bus.Close()
	return hasTray(bus)
}

// AwaitTray returns true once there is a tray, which at login may be after MAX has started.
// It returns false when ctx ends, or if there is no bus to ask.
func AwaitTray(ctx context.Context) bool {
	bus, err := connect(ctx)
	if err != nil {
		return false
	}
	defer bus.Close()
	changes := make(chan *dbus.Signal, 1)
	bus.Signal(changes)
	if bus.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, trayName)) != nil {
		return false
	}
	for open := true; open; _, open = <-changes { // the end of ctx closes the bus, and so the channel
		if hasTray(bus) {
			return true
		}
	}
	return false
}

func connect(ctx context.Context) (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	if err = bus.Auth(nil); err == nil {
		err = bus.Hello()
	}
	if err != nil {
		_ = bus.Close()
		return nil, err
	}
	return bus, nil
}

func hasTray(bus *dbus.Conn) (has bool) {
	return bus.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, trayName).Store(&has) == nil && has
}
