//go:build unix

package child

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

func TestAGrandchildEndsWithTheChild(t *testing.T) {
	for name, end := range map[string]func(*Child, func()){
		"stopped":   func(p *Child, _ func()) { p.Stop(10 * time.Millisecond) },
		"cancelled": func(_ *Child, cancel func()) { cancel() },
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			out, in, _ := os.Pipe()
			defer out.Close()
			cmd := exec.CommandContext(ctx, "sh", "-c", `trap "" INT; sleep 60 & echo ready; wait`)
			cmd.Stdout = in
			p, err := Start(cmd)
			if in.Close(); err != nil {
				t.Fatal(err)
			}
			_ = out.SetDeadline(time.Now().Add(20 * time.Second))
			if _, err := bufio.NewReader(out).ReadString('\n'); err != nil || !p.Alive() {
				t.Fatal("it did not start:", err)
			}
			end(p, cancel)
			if _, err := io.ReadAll(out); err != nil || p.Wait() == nil || p.Alive() {
				t.Fatal("something still holds the pipe:", err)
			}
		})
	}
}

func TestAMissingProgramIsAnError(t *testing.T) {
	if _, err := Start(exec.Command(t.TempDir() + "/none")); err == nil {
		t.Fatal("it started")
	}
}
