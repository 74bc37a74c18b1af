package synth

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"max/internal/paths"
)

var (
	clauseEnd = regexp.MustCompile(`([,.;:?!])[,.;:?!"')]*(\s+|$)`)
	// espeak-ng marks a word that it reads as another language: "(fr)…(en)".
	languageMark = regexp.MustCompile(`\([a-z-]+\)`)
)

// phonemeIDs is the model's input: ^, then each phoneme, then $, with _ between them all.
func (v *Voice) phonemeIDs(ctx context.Context, text string) ([]int64, error) {
	phonemes, err := phonemize(ctx, v.config.Espeak.Voice, text)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, phoneme := range "^" + norm.NFD.String(phonemes) {
		if id, known := v.config.IDs[string(phoneme)]; known {
			ids = slices.Concat(ids, id, v.config.IDs["_"])
		}
	}
	return append(ids, v.config.IDs["$"]...), nil
}

// phonemize runs espeak-ng, which is GPL and so stays a separate program. It prints a line
// for each clause without the punctuation, which the voice needs for its melody.
func phonemize(ctx context.Context, language, text string) (string, error) {
	program, err := exec.LookPath(paths.Bundled("espeak-ng"))
	if err != nil {
		program = "espeak-ng"
	}
	command := exec.CommandContext(ctx, program, "-q", "--ipa", "-b", "1", "-v", language, "--stdin")
	command.Stdin = strings.NewReader(strings.ReplaceAll(text, "[[", "[ [")) // "[[" would start raw phonemes
	// It looks for a sound server even when it plays nothing; an empty environment also keeps keys from it.
	command.Env = []string{"PULSE_SERVER=unix:/nonexistent"}
	// by a relative name, as it reads no Unicode path on Windows
	if data := paths.Bundled("espeak-ng-data"); isFolder(data) {
		command.Dir, command.Args = filepath.Dir(data), append(command.Args, "--path=.")
	}
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("cannot run espeak-ng: %w; "+
			"install it, for example with `sudo apt install espeak-ng`", err)
	}
	lines := strings.Split(strings.TrimSpace(languageMark.ReplaceAllString(string(out), "")), "\n")
	marks := clauseEnd.FindAllStringSubmatch(text, -1)
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
		if i < len(marks) {
			lines[i] += marks[i][1]
		}
	}
	return strings.Join(lines, " "), nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
