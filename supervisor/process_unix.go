//go:build unix

package main

import (
	"context"
	"html"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

const programName = "max"

// inherit passes a file to cmd, and returns its number there.
func inherit(cmd *exec.Cmd, file *os.File) uintptr {
	cmd.ExtraFiles = []*os.File{file}
	return 3
}

// showOnDesktop does nothing where there is no desktop: standard error has the text too.
func showOnDesktop(text string) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	line := []string{
		"notify-send", "--urgency=critical", "--app-name=MAX", "--icon=max-assistant",
		"--", "MAX has stopped", html.EscapeString(text),
	}
	if runtime.GOOS == "darwin" {
		const script = `display notification (item 1 of argv) with title "MAX has stopped"`
		line = []string{"osascript", "-e", "on run argv", "-e", script, "-e", "end run", text}
	}
	_ = exec.CommandContext(ctx, line[0], line[1:]...).Run()
}

// endingOf relies on max calling debug.SetTraceback("crash"): a panic then ends in SIGABRT, not in
// exit code 2, which means wrong usage.
func endingOf(state *os.ProcessState) ending {
	status, ok := state.Sys().(syscall.WaitStatus)
	if !ok || !status.Signaled() {
		return exitedWith(state.ExitCode())
	}
	end := ending{code: 128 + int(status.Signal())}
	switch status.Signal() {
	case syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE: // told to stop, or its reader left
	default:
		end.crash = "signal: " + status.Signal().String()
	}
	return end
}
