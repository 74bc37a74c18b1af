//go:build unix

package main

import (
	"os"
	"syscall"
)

const programName = "max"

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
