package app_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"max/audit"
	"max/internal/paths"
	"max/internal/testkit"
	"max/tiers/turn"
	"max/voice/audio"
	"max/voice/recognize"
	"max/voice/synth"
)

// program runs the built MAX on a data folder of its own, with no Ollama unless one is given.
type program struct {
	t    testing.TB
	home string
	env  []string
	// within is a command that every other runs under.
	within []string
}

func binary(t testing.TB) string {
	t.Helper()
	path := filepath.Join(testkit.Root(), "build", "bin", "max")
	if _, err := os.Stat(path); err != nil {
		t.Fatal("these tests run the built program; run `make build` first")
	}
	return path
}

// withoutOllama is an environment in which no Ollama runs and none is installed.
func withoutOllama(t testing.TB) []string {
	t.Helper()
	lib := t.TempDir()
	files, _ := filepath.Glob(paths.Bundled("*"))
	espeak, _ := exec.LookPath("espeak-ng")
	for _, file := range append(files, espeak) {
		if name := filepath.Base(file); name != "ollama" {
			_ = os.Symlink(file, filepath.Join(lib, name))
		}
	}
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, "ollama"))
		return err == nil
	})
	path = append([]string{filepath.Dir(binary(t))}, path...)
	return []string{
		"OLLAMA_HOST=" + testkit.FreeAddress(t),
		"MAX_LIB=" + lib,
		"PATH=" + strings.Join(path, string(os.PathListSeparator)),
	}
}

func newProgram(t testing.TB, env ...string) *program {
	t.Helper()
	testkit.Models(t)
	home := t.TempDir()
	folders := []string{"MAX_HOME=" + home, "MAX_MODELS=" + paths.Models()}
	return &program{t: t, home: home, env: slices.Concat(os.Environ(), folders, withoutOllama(t), env)}
}

func (p *program) command(wrapper []string, args ...string) *exec.Cmd {
	line := slices.Concat(p.within, wrapper, []string{binary(p.t)}, args)
	command := exec.Command(line[0], line[1:]...)
	command.Env = p.env
	return command
}

func (p *program) run(args ...string) string {
	p.t.Helper()
	var stderr bytes.Buffer
	command := p.command(nil, args...)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		p.t.Fatalf("max %v: %v\n%s%s", args, err, out, &stderr)
	}
	return string(out)
}

func decode[T any](t testing.TB, lines string) (values []T) {
	t.Helper()
	for line := range strings.Lines(lines) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatalf("%v in %q", err, line)
		}
		values = append(values, value)
	}
	return values
}

type heardRecord struct {
	turn.Record
	File string
}

func (p *program) hear(args ...string) []heardRecord {
	p.t.Helper()
	return decode[heardRecord](p.t, p.run(append([]string{"hear", "--json"}, args...)...))
}

func (p *program) ask(text string) turn.Record {
	p.t.Helper()
	return decode[turn.Record](p.t, p.run("ask", "--json", text))[0]
}

func (p *program) rows(action string) []audit.Row {
	p.t.Helper()
	return decode[audit.Row](p.t, p.run("audit", "log", "--json", "--action", action))
}

// transcript collects a running program's output.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *transcript) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *transcript) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

type resident struct {
	*exec.Cmd
	t              testing.TB
	stdout, stderr transcript
}

func (p *program) start(wrapper []string, args ...string) *resident {
	p.t.Helper()
	r := &resident{Cmd: p.command(wrapper, args...), t: p.t}
	r.Stdout, r.Stderr = &r.stdout, &r.stderr
	r.SysProcAttr, r.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, time.Second
	if err := r.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() {
		_ = r.signal(syscall.SIGTERM)
		if p.t.Failed() {
			p.t.Logf("max %v wrote:\n%s%s", args, &r.stdout, &r.stderr)
		}
	})
	return r
}

// listen starts `max listen`, or joins the MAX that is running, and waits until it hears.
func (p *program) listen(wrapper ...string) *resident {
	p.t.Helper()
	r := p.start(wrapper, "listen", "--json")
	r.said("listening\n")
	return r
}

func (r *resident) said(text string) {
	r.t.Helper()
	testkit.Eventually(r.t, "MAX to write "+text, func() bool { return strings.Contains(r.stderr.String(), text) })
}

func (r *resident) signal(signal syscall.Signal) error {
	if r.ProcessState != nil {
		return nil
	}
	_ = syscall.Kill(-r.Process.Pid, signal)
	hung := time.AfterFunc(20*time.Second, func() { _ = syscall.Kill(-r.Process.Pid, syscall.SIGKILL) })
	defer hung.Stop()
	return r.Wait()
}

// turns waits for at least n printed turns, and returns them all.
func (r *resident) turns(n int) []turn.Record {
	r.t.Helper()
	testkit.Eventually(r.t, "a turn", func() bool { return strings.Count(r.stdout.String(), "\n") >= n })
	out := r.stdout.String()
	return decode[turn.Record](r.t, out[:strings.LastIndex(out, "\n")+1])
}

var speaker = sync.OnceValues(synth.Open)

// spoken is a recording of text in MAX's own voice, the same on every run, for tests that need particular words.
func spoken(t testing.TB, text string) string {
	t.Helper()
	voice, err := speaker()
	if err != nil {
		t.Fatal(err)
	}
	voice.Steady()
	sound, err := voice.Speak(t.Context(), text, 0.9, nil)
	path := filepath.Join(t.TempDir(), "spoken.wav")
	if err == nil {
		err = audio.WriteWAV(path, sound)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// sounding gives the first and last audible sample of a tape, or zeros.
func sounding(tape []float32) (first, last int) {
	for i, sample := range tape {
		if sample > 0.01 {
			if last = i; first == 0 {
				first = i
			}
		}
	}
	return first, last
}

// reply waits for the speaker to sound after from and fall silent again, and returns the sound.
func reply(t testing.TB, room *testkit.Room, from int) (sound []float32) {
	t.Helper()
	testkit.Eventually(t, "a spoken reply", func() bool {
		tape := room.Tape()[from:]
		first, last := sounding(tape)
		sound = tape[first:last]
		return last > 0 && len(tape)-last > 2*testkit.RoomRate
	})
	return sound
}

var recognizer = sync.OnceValues(recognize.Open)

func words(t testing.TB, sound []float32) string {
	t.Helper()
	r, err := recognizer()
	if err != nil {
		t.Fatal(err)
	}
	edge := make([]float32, audio.Rate/3)
	heard, err := r.Transcribe(t.Context(), slices.Concat(edge, sound[:min(len(sound), 20*audio.Rate)], edge))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ToLower(heard.Text)
}

func clips(t testing.TB, set string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(testkit.Data(t, "speech", set), "*.wav"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no clips in speech/%s: %v", set, err)
	}
	return files
}
