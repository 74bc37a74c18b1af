package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestDelaysGrowAndAHealthyRunResetsThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var waits []float64
		var log strings.Builder
		ended, crashes, shown := time.Now(), filepath.Join(t.TempDir(), "crash.log"), ""
		code := supervise(func(string) (ending, error) {
			waits = append(waits, time.Since(ended).Seconds())
			if len(waits) == 3 {
				time.Sleep(healthy)
			}
			ended = time.Now()
			return ending{code: 134, crash: "a fault", output: []byte("its trace")}, nil
		}, nil, reporter{&log, crashes, func(text string) { shown = text }})
		if code != 1 || !slices.Equal(waits, []float64{0, 2, 4, 2, 4, 8}) ||
			!strings.Contains(log.String(), "stays stopped") {
			t.Fatalf("exit %d after waits %v:\n%s", code, waits, &log)
		}
		kept, _ := os.ReadFile(crashes)
		if !strings.HasSuffix(shown, crashes) || strings.Count(string(kept), "its trace") != 6 {
			t.Fatalf("showed %q and kept %q", shown, kept)
		}
	})
}

func TestASignalDuringTheDelayEndsIt(t *testing.T) {
	signals, runs := make(chan os.Signal, 1), 0
	supervise(func(string) (ending, error) {
		runs++
		signals <- os.Interrupt
		return ending{crash: "a fault"}, nil
	}, signals, reporter{out: io.Discard, log: filepath.Join(t.TempDir(), "crash.log")})
	if runs != 1 {
		t.Fatalf("%d runs", runs)
	}
}
