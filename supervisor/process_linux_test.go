package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestMain lets copies of the test binary be both programs.
func TestMain(m *testing.M) {
	switch filepath.Base(os.Args[0]) {
	case "max-supervisor":
		second = time.Second / 50
		main()
	case "max":
		os.Exit(child())
	}
	m.Run()
}

func child() int {
	debug.SetTraceback("crash")
	_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{})
	switch cause := os.Getenv("MAX_RESTART_CAUSE"); {
	case cause != "":
		fmt.Print(cause)
	case os.Args[1] == "panic":
		panic("a fault")
	case os.Args[1] == "hang":
		_, _ = os.NewFile(3, "heartbeat").Write([]byte{'.'})
		_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
		time.Sleep(time.Minute)
	case os.Args[1] == "wait":
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, syscall.SIGTERM)
		fmt.Println("ready")
		select {
		case sig := <-signals:
			fmt.Print(sig)
		case <-time.After(30 * time.Second):
		}
	default:
		input, _ := io.ReadAll(os.Stdin)
		fmt.Printf("%q %s", os.Args[1:], input)
		return 2
	}
	return 0
}

func installed(t *testing.T, args ...string) *exec.Cmd {
	dir := t.TempDir()
	program, err := os.ReadFile("/proc/self/exe")
	supervisor := filepath.Join(dir, "max-supervisor")
	if err := errors.Join(
		err,
		os.WriteFile(supervisor, program, 0o755),
		os.WriteFile(filepath.Join(dir, "max"), program, 0o755),
	); err != nil {
		t.Fatal(err)
	}
	t.Setenv("MAX_HOME", dir)
	return exec.Command(supervisor, args...)
}

func TestPassesArgumentsStreamsAndTheExitCode(t *testing.T) {
	cmd := installed(t, "ask", "two words")
	cmd.Stdin = strings.NewReader("typed")
	if out, _ := cmd.CombinedOutput(); string(out) != `["ask" "two words"] typed` || cmd.ProcessState.ExitCode() != 2 {
		t.Fatalf("got %q, %v", out, cmd.ProcessState)
	}
}

func TestRestartsAfterAPanicWithItsCause(t *testing.T) {
	if out, err := installed(t, "panic").Output(); err != nil || string(out) != "signal: aborted" {
		t.Fatalf("got %q, %v", out, err)
	}
}

func TestRestartsAfterAHang(t *testing.T) {
	if out, err := installed(t, "hang").Output(); err != nil || !strings.HasPrefix(string(out), "a hang") {
		t.Fatalf("got %q, %v", out, err)
	}
}

func TestTheChildStopsWithTheSupervisor(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		cmd := installed(t, "wait")
		pipe, err := cmd.StdoutPipe()
		if err := errors.Join(err, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		out := bufio.NewReader(pipe)
		_, err = out.ReadString('\n')
		if err := errors.Join(err, cmd.Process.Signal(sig)); err != nil {
			t.Fatal(err)
		}
		rest, _ := io.ReadAll(out) // ends when both have exited
		if err := cmd.Wait(); string(rest) != "terminated" || (err == nil) != (sig == syscall.SIGTERM) {
			t.Errorf("after %v the child said %q and the supervisor ended with %v", sig, rest, err)
		}
	}
}
