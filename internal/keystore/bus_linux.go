package keystore

import "github.com/godbus/dbus/v5"

// reachable fails where there is no session bus. The library would start one and leave it running.
func reachable() error {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return err
	}
	return bus.Close()
}
