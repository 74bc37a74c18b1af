package app_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"max/audit"
	"max/internal/testkit"
	"max/tiers/dialogue"
)

func (p *program) xdotool(args ...string) (string, error) {
	command := exec.Command("xdotool", args...)
	command.Env = p.env
	out, err := command.Output()
	return strings.TrimSpace(string(out)), err
}

// openWindow starts the real window, and a `max listen` that reports its turns.
func (p *program) openWindow() (window, turns *resident) {
	p.t.Helper()
	p.env = append(p.env, "DISPLAY="+testkit.Display(p.t), "DBUS_SESSION_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1")
	return p.showWindow()
}

// showWindow is openWindow on the display and bus that the environment names.
func (p *program) showWindow() (window, turns *resident) {
	p.t.Helper()
	window = p.start(nil)
	testkit.Eventually(p.t, "the window", func() bool {
		_, err := p.xdotool("search", "--onlyvisible", "--name", "^MAX$", "windowfocus")
		_, serving := os.Stat(filepath.Join(p.home, "max.sock"))
		return err == nil && (serving == nil || len(p.home) > 90)
	})
	return window, p.listen()
}

func TestWindowSetsATimerFromAHumanRecording(t *testing.T) {
	clip := testkit.Data(t, "speech", "commands", "set_a_timer_for_30_seconds.wav")
	room := testkit.NewRoom(t, 48000)
	p := newProgram(t, room.Env...)
	p.run("config", "set", "wake.mode", "open")
	window, listener := p.openWindow()

	room.PlayWhole(clip)
	listener.turns(1)
	// On a busy machine, the timer may run out during the slower checks.
	if left := p.ask("how much time is left").Reply; !regexp.MustCompile(`\d+ seconds`).MatchString(left) {
		t.Errorf("the timer is not running: %q", left)
	}
	if said := words(t, reply(t, room, 0)); !regexp.MustCompile(`(30|thirty) seconds`).MatchString(said) {
		t.Errorf("the speaker said %q", said)
	}
	rows := p.rows("timer.set")
	if len(rows) != 1 || rows[0].Actor != audit.Voice || !rows[0].Undoable {
		t.Fatalf("%+v", rows)
	}
	if turn, _ := dialogue.ExchangeOf(rows[0]); turn.Slots.Seconds != 30 {
		t.Errorf("%+v", turn)
	}
	p.run("audit", "verify")

	p.run() // a second launch raises the first window, and succeeds
	if err := window.signal(syscall.SIGTERM); err != nil {
		t.Errorf("a clean quit: %v", err)
	}
}

func TestWindowAnswersAQuestionThroughOllama(t *testing.T) {
	clip := testkit.Data(t, "speech", "named", "name_01.wav")
	room := testkit.NewRoom(t, 48000)
	p := newProgram(t, append(room.Env, "OLLAMA_HOST="+testkit.Ollama(t))...)
	_, listener := p.openWindow()

	room.PlayWhole(clip)
	turn := listener.turns(1)[0]
	if turn.Tier != 2 || !strings.HasPrefix(turn.Model, testkit.ChatModel) || !strings.Contains(turn.Reply, "blue") {
		t.Errorf("%+v", turn)
	}
	if said := words(t, reply(t, room, 0)); !strings.Contains(said, "blue") {
		t.Errorf("the speaker said %q", said)
	}
	if rows := p.rows("answer"); len(rows) != 1 || rows[0].What != turn.Reply {
		t.Errorf("%+v", rows)
	}
}
