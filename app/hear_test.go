package app_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"max/internal/testkit"
	"max/tiers/turn"
)

func TestEveryNamedClipWakesMAX(t *testing.T) {
	files := clips(t, "named")
	records := newProgram(t).hear(append([]string{"--dry-run", "--wake"}, files...)...)
	for _, r := range records {
		if r.Status == turn.Ignored || r.Heard == "" {
			t.Errorf("%s did not wake MAX", r.File)
		}
	}
	if len(records) != len(files) {
		t.Errorf("%d turns in %d clips", len(records), len(files))
	}
}

func TestReadingAloudAndNoiseLeaveNoTrace(t *testing.T) {
	p := newProgram(t)
	unnamed := p.hear(append([]string{"--wake"}, clips(t, "read")...)...)
	for _, r := range append(unnamed, p.hear(clips(t, "noise")...)...) {
		if r.Status != turn.Ignored || r.Heard != "" {
			t.Errorf("%s: %s %q", r.File, r.Status, r.Heard)
		}
	}
	if rows := p.rows(""); len(rows) > 0 {
		t.Errorf("stored %+v", rows)
	}
}

func TestARequestWithAPauseInItIsOneTurn(t *testing.T) {
	files := clips(t, "pauses")
	records := newProgram(t).hear(append([]string{"--dry-run"}, files...)...)
	for _, r := range records {
		if len(strings.Fields(r.Heard)) < 8 {
			t.Errorf("%s lost words: %q", r.File, r.Heard)
		}
	}
	if len(records) != len(files) {
		t.Errorf("%d turns in %d clips", len(records), len(files))
	}
}

func TestEveryKindOfWAVGivesTheSameWords(t *testing.T) {
	source := testkit.Data(t, "speech", "commands", "rhasspy_whats_the_date_today.wav")
	args := []string{"--dry-run", source}
	for _, format := range []string{
		"-r 44100", "-r 48000 -c 2", "-r 22050 -b 24", "-e float -b 32", "-r 96000 -c 4 -e float -b 64", "-b 32",
	} {
		path := filepath.Join(t.TempDir(), format+".wav")
		conversion := append(append([]string{"-R", source}, strings.Fields(format)...), path)
		if out, err := exec.Command("sox", conversion...).CombinedOutput(); err != nil {
			t.Fatalf("sox: %v: %s", err, out)
		}
		args = append(args, path)
	}
	records := newProgram(t).hear(args...)
	for _, r := range records {
		if got := normalized(r.Heard); got != "what's the date today" {
			t.Errorf("%s: %q", filepath.Base(r.File), got)
		}
	}
	if len(records) != len(args)-1 {
		t.Errorf("%d turns in %d files", len(records), len(args)-1)
	}
}
