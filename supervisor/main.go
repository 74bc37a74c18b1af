// Command max-supervisor runs the max program beside it and starts it again after a crash or a hang.
//
// It passes on its arguments, streams and signals, and exits as max does. max finds the pipe for its
// heartbeat in MAX_HEARTBEAT and, when restarted, the cause in MAX_RESTART_CAUSE.
package main

import (
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"
)

func main() {
	// Linux ties the child's life to the thread that started it.
	runtime.LockOSThread()
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "max-supervisor: cannot find its own folder: %v; run max directly\n", err)
		os.Exit(1)
	}
	signals := make(chan os.Signal, 4)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(sig) { // under nohup, max must go on ignoring it
			signal.Notify(signals, sig)
		}
	}
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a launcher may close standard error

	program, args := filepath.Join(filepath.Dir(self), programName), os.Args[1:]
	person := reporter{out: os.Stderr, log: logPath(), desktop: func(string) {}}
	if len(args) == 0 { // the window, which a launcher starts with nobody reading standard error
		person.desktop = showOnDesktop
	}
	os.Exit(supervise(func(cause string) (ending, error) {
		return run(program, args, cause, signals)
	}, signals, person))
}
