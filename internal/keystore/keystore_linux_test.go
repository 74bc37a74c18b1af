package keystore

import (
	"errors"
	"os/exec"
	"testing"

	"github.com/godbus/dbus/v5"

	"max/internal/testkit"
)

func TestARealSecretService(t *testing.T) {
	testkit.Keyring(t)
	t.Cleanup(func() {
		if shared, err := dbus.SessionBus(); err == nil { // the library would stay on this bus
			_ = shared.Close()
		}
	})
	for _, key := range []string{"first", "second"} {
		if err := Set(t.Context(), "openai", " "+key+"\r\n"); err != nil {
			t.Fatal(err)
		}
		if got, err := Get(t.Context(), "openai"); got != key {
			t.Fatalf("got %q, %v", got, err)
		}
	}
	if err := Remove(t.Context(), "openai"); err != nil {
		t.Fatal(err)
	}
	if _, err := Get(t.Context(), "openai"); !errors.Is(err, ErrNoKey) {
		t.Errorf("after removal: %v", err)
	}

	// With no prompter on the bus, each prompt to unlock counts as dismissed.
	lock := exec.Command("dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.secrets",
		"/org/freedesktop/secrets", "org.freedesktop.Secret.Service.Lock",
		"array:objpath:/org/freedesktop/secrets/collection/login")
	if out, err := lock.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	_, reading := Get(t.Context(), "openai")
	for _, err := range []error{reading, Set(t.Context(), "openai", "third"), Remove(t.Context(), "openai")} {
		if !errors.Is(err, ErrLocked) || errors.Is(err, ErrNoStore) {
			t.Errorf("a locked store gave %v", err)
		}
	}
}
