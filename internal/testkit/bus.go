package testkit

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"max/internal/child"
)

// busConfig names no services, so that the bus starts none of the person's own.
const busConfig = `<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>`

// Bus starts an empty D-Bus for the test, makes it the session's and the system's, and returns its address.
func Bus(t testing.TB) string {
	t.Helper()
	config := filepath.Join(t.TempDir(), "bus.conf")
	if err := os.WriteFile(config, []byte(busConfig), 0o600); err != nil {
		t.Fatal(err)
	}
	daemon := exec.Command("dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	out, err := daemon.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	runForTest(t, daemon)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	address := strings.TrimSpace(line)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
	t.Setenv("DBUS_SYSTEM_BUS_ADDRESS", address)
	return address
}

// Keyring is Bus with a real Secret Service on it, which is empty and unlocked.
func Keyring(t testing.TB) string {
	t.Helper()
	address, home := Bus(t), t.TempDir()
	daemon := exec.Command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	daemon.Env = []string{"DBUS_SESSION_BUS_ADDRESS=" + address, "HOME=" + home, "XDG_RUNTIME_DIR=" + home}
	daemon.Stdin = strings.NewReader("test")
	runForTest(t, daemon)
	Eventually(t, "the keyring", func() bool {
		answer, _ := exec.Command("dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.secrets",
			"/org/freedesktop/secrets", "org.freedesktop.Secret.Service.ReadAlias", "string:default").Output()
		return strings.Contains(string(answer), "/collection/login")
	})
	return address
}

// Daemon runs a program for the test, and waits until it has taken a name on the newest Bus.
func Daemon(t testing.TB, env []string, name string, line ...string) {
	t.Helper()
	daemon := exec.Command(line[0], line[1:]...)
	daemon.Env = append(os.Environ(), env...)
	runForTest(t, daemon)
	Eventually(t, name, func() bool {
		return exec.Command("dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.DBus", "/",
			"org.freedesktop.DBus.GetNameOwner", "string:"+name).Run() == nil
	})
}

func runForTest(t testing.TB, command *exec.Cmd) {
	t.Helper()
	running, err := child.Start(command)
	if err != nil {
		t.Fatalf("%v; `make test` installs it", err)
	}
	t.Cleanup(func() { running.Stop(time.Second) })
}
