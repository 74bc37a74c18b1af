//go:build desktop

package window

import "github.com/godbus/dbus/v5"

const trayIcon = "max.png"

// hasTray asks the desktop whether it shows tray icons now. Plain GNOME does not.
func hasTray() (has bool) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return false
	}
	defer bus.Close()
	if bus.Auth(nil) != nil || bus.Hello() != nil {
		return false
	}
	reply := bus.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, "org.kde.StatusNotifierWatcher")
	return reply.Store(&has) == nil && has
}
