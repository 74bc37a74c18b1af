package keystore

import (
	"github.com/godbus/dbus/v5"
	secrets "github.com/zalando/go-keyring/secret_service"
)

// reachable fails where there is no session bus. The library would start one and leave it running.
func reachable() error {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return err
	}
	return bus.Close()
}

// locked tells a store whose prompt to unlock was dismissed from one that is not there.
func locked() bool {
	if reachable() != nil {
		return false
	}
	store, err := secrets.NewSecretService()
	if err != nil {
		return false
	}
	state, err := store.GetLoginCollection().GetProperty("org.freedesktop.Secret.Collection.Locked")
	return err == nil && state.Value() == true
}
