package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

const (
	longestOutput = 256 << 10 // enough for a dump of every goroutine
	longestLog    = 2 << 20
)

// tail passes on max's standard error, and keeps the end of it in memory. Only a crash writes it down.
type tail struct {
	also io.Writer
	kept []byte
}

func (t *tail) Write(p []byte) (int, error) {
	_, _ = t.also.Write(p) // a launcher may give none
	t.kept = append(t.kept, p...)
	if len(t.kept) > 2*longestOutput {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-longestOutput:]...)
	}
	return len(p), nil
}

func lastLine(output []byte) string {
	output = bytes.TrimSpace(output)
	if at := bytes.LastIndex(append([]byte("\n"), output...), []byte("\nmax: ")); at >= 0 {
		return string(output[at+len("max: ") : min(len(output), at+1000)])
	}
	return "MAX stopped. Run `max doctor` to find the cause."
}

// reporter is how the person hears of trouble.
type reporter struct {
	out     io.Writer
	log     string
	desktop func(text string)
}

func (r reporter) say(text string) { fmt.Fprintln(r.out, "max-supervisor:", text) }

func (r reporter) alert(text string) {
	r.say(text)
	r.desktop(text)
}

// record adds a crash to the log, and returns a sentence that says where that is.
func (r reporter) record(end ending) string {
	if info, err := os.Stat(r.log); err == nil && info.Size() > longestLog {
		_ = os.Rename(r.log, r.log+".old")
	}
	_ = os.MkdirAll(filepath.Dir(r.log), 0o700) // opening reports the fault
	log, err := os.OpenFile(r.log, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err == nil {
		now := time.Now().Format(time.RFC3339)
		_, err = fmt.Fprintf(log, "=== %s: MAX crashed (%s)\n%s\n", now, end.crash, end.output)
		err = cmp.Or(err, log.Close())
	}
	if err != nil {
		return fmt.Sprintf("The log could not be written: %v.", err)
	}
	return "The log is " + r.log
}

// logPath is in the data folder. It repeats internal/paths, whose library the supervisor does without.
func logPath() string {
	home, _ := os.UserHomeDir()
	data := filepath.Join(home, ".local", "share")
	switch chosen := os.Getenv("XDG_DATA_HOME"); {
	case filepath.IsAbs(chosen):
		data = chosen
	case runtime.GOOS == "windows":
		data = os.Getenv("LOCALAPPDATA")
	case runtime.GOOS == "darwin":
		data = filepath.Join(home, "Library", "Application Support")
	}
	return filepath.Join(cmp.Or(os.Getenv("MAX_HOME"), filepath.Join(data, "max", "data")), "crash.log")
}
