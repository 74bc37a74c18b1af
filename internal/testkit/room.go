package testkit

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// RoomRate is the sample rate of what a Room records.
const RoomRate = 16000

// Room is a private PulseAudio server with a virtual microphone and speaker.
type Room struct {
	// Env makes them a program's default devices.
	Env []string

	t      testing.TB
	rate   int
	server *exec.Cmd
	mu     sync.Mutex
	tape   bytes.Buffer
}

// NewRoom starts a room whose devices run at rate, and records its speaker.
func NewRoom(t testing.TB, rate int) *Room {
	t.Helper()
	dir, err := os.MkdirTemp("", "room") // short enough for a socket's path
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	r := &Room{t: t, rate: rate, Env: []string{
		"PULSE_RUNTIME_PATH=" + dir, "PULSE_STATE_PATH=" + dir, "PULSE_SERVER=unix:" + filepath.Join(dir, "native")}}
	r.Plug()
	return r
}

// Plug starts the devices.
func (r *Room) Plug() {
	r.t.Helper()
	sink := fmt.Sprintf("--load=module-null-sink channels=1 rate=%d norewinds=1 sink_name=", r.rate)
	r.server = r.start("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no",
		"--load=module-native-protocol-unix", sink+"room", sink+"speaker",
		"--load=module-remap-source source_name=mic master=room.monitor")
	Eventually(r.t, "PulseAudio to start", func() bool {
		return r.command("pactl", "set-default-source", "mic").Run() == nil
	})
	r.run("pactl", "set-default-sink", "speaker")
	r.start("parec", "--device=speaker.monitor", "--latency-msec=20",
		fmt.Sprint("--rate=", RoomRate), "--channels=1", "--format=float32le")
}

// Unplug takes the devices away without warning.
func (r *Room) Unplug() {
	_ = r.server.Process.Kill()
	_ = r.server.Wait()
}

// Echo lets the microphone hear the speaker, after about this delay and at this gain in decibels.
func (r *Room) Echo(delay time.Duration, gain int) {
	r.t.Helper()
	r.run("pactl", "load-module", "module-loopback", "source=speaker.monitor", "sink=room",
		"adjust_time=0", fmt.Sprint("latency_msec=", delay.Milliseconds()))
	for line := range strings.Lines(r.run("pactl", "list", "short", "sink-inputs")) {
		if strings.Contains(line, "loopback") {
			r.run("pactl", "--", "set-sink-input-volume", strings.Fields(line)[0], fmt.Sprintf("%+ddB", gain))
		}
	}
}

// Play plays a WAV file into the microphone, and returns when it has ended.
func (r *Room) Play(path string) {
	r.t.Helper()
	r.run("paplay", "--device=room", "--latency-msec=60", path)
}

// PlayWhole is Play for a test that times nothing. The server is given seconds of sound ahead,
// so a busy machine leaves no gaps in it.
func (r *Room) PlayWhole(path string) {
	r.t.Helper()
	r.run("paplay", "--device=room", "--latency-msec=4000", path)
}

// Tape is all that the speaker has played, silence included.
func (r *Room) Tape() []float32 {
	r.mu.Lock()
	defer r.mu.Unlock()
	samples := make([]float32, r.tape.Len()/4)
	_, _ = binary.Decode(r.tape.Bytes(), binary.LittleEndian, samples)
	return samples
}

// Write takes the recorder's output.
func (r *Room) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.tape.Write(p)
}

func (r *Room) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Env = append(os.Environ(), r.Env...)
	return command
}

func (r *Room) run(name string, args ...string) string {
	r.t.Helper()
	out, err := r.command(name, args...).CombinedOutput()
	if err != nil {
		r.t.Fatalf("%s: %v: %s", name, err, out)
	}
	return string(out)
}

func (r *Room) start(name string, args ...string) *exec.Cmd {
	r.t.Helper()
	command := r.command(name, args...)
	if name == "parec" {
		command.Stdout = r
	}
	if err := command.Start(); err != nil {
		r.t.Fatalf("%v; `make test` installs it", err)
	}
	r.t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	return command
}

// Eventually waits for a condition. Its deadline is generous: it guards against a hang, not slowness.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}
