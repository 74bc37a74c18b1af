package synth

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"max/internal/paths"
)

// espeak is one run of espeak-ng, which is GPL and so stays a separate program. It waits for its text,
// and ends by itself if MAX does.
type espeak struct {
	command *exec.Cmd
	text    io.WriteCloser
	printed strings.Builder
	err     error // from starting it
}

func startEspeak(language string, options ...string) *espeak {
	program, err := exec.LookPath(paths.Bundled("espeak-ng"))
	if err != nil {
		program = "espeak-ng"
	}
	options = append(options, "-q", "--ipa", "-b", "1", "-v", language, "--stdin")
	command := exec.Command(program, options...)
	// It looks for a sound server even when it plays nothing; an empty environment also keeps keys from it.
	command.Env = []string{"PULSE_SERVER=unix:/nonexistent"}
	// by a relative name, as it reads no Unicode path on Windows
	if data := paths.Bundled("espeak-ng-data"); isFolder(data) {
		command.Dir, command.Args = filepath.Dir(data), append(command.Args, "--path=.")
	}
	e := &espeak{command: command}
	command.Stdout = &e.printed
	if e.text, e.err = command.StdinPipe(); e.err == nil {
		e.err = command.Start()
	}
	return e
}

// espeak-ng marks a word that it reads as another language: "(fr)…(en)".
var languageMark = regexp.MustCompile(`\([a-z-]+\)`)

// read gives a line of phonemes for each clause, and ends the run.
func (e *espeak) read(ctx context.Context, text string) ([]string, error) {
	err := e.err
	if err == nil {
		defer context.AfterFunc(ctx, func() { _ = e.command.Process.Kill() })()
		_, err = io.WriteString(e.text, strings.ReplaceAll(text, "[[", "[ [")) // "[[" would start raw phonemes
		err = errors.Join(err, e.text.Close(), e.command.Wait())
	}
	if err != nil {
		return nil, fmt.Errorf("cannot run espeak-ng: %w; "+
			"install it, for example with `sudo apt install espeak-ng`", err)
	}
	lines := strings.Split(strings.TrimSpace(languageMark.ReplaceAllString(e.printed.String(), "")), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return lines, nil
}

// discard ends a run that is not needed. e may be nil.
func (e *espeak) discard() {
	if e != nil && e.err == nil {
		_ = e.command.Process.Kill()
		_ = e.command.Wait()
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
