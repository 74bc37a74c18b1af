package keystore

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const inside = "MAX_TEST_PRIVATE_KEYRING"

// The test runs itself again on a bus and a keyring of its own, so it never sees the person's.
func TestARealSecretService(t *testing.T) {
	if os.Getenv(inside) == "" {
		if _, err := exec.LookPath("gnome-keyring-daemon"); err != nil {
			t.Skip("needs gnome-keyring and dbus-run-session")
		}
		home := t.TempDir()
		script := `printf test | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null 2>&1 &
			trap "kill $!; wait" EXIT
			for i in $(seq 300); do
				dbus-send --session --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames |
					grep -q freedesktop.secrets && break
				sleep 0.1
			done
			"$0" -test.run=TestARealSecretService`
		command := exec.CommandContext(t.Context(), "dbus-run-session", "--", "sh", "-c", script, os.Args[0])
		command.Env = []string{inside + "=1", "HOME=" + home, "XDG_RUNTIME_DIR=" + home, "PATH=" + os.Getenv("PATH")}
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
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
}

func TestWithoutAStore(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can lack a key store")
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "none"))
	if err := Set(t.Context(), "openai", "key"); !errors.Is(err, ErrNoStore) {
		t.Errorf("got %v", err)
	}
	for _, key := range []string{"", " \n", "two words", "ключ", strings.Repeat("k", LongestKey+1)} {
		if err := Set(t.Context(), "openai", key); err == nil || errors.Is(err, ErrNoStore) {
			t.Errorf("%.20q gave %v", key, err)
		}
	}
}
