package main

import (
	"fmt"
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// grace is how long max has to stop once it is told to.
	grace = 20 * time.Second
	// max beats every second. After this many missed in a row, it has hung.
	missedBeats    = 15
	longestSilence = missedBeats * time.Second
	// dumping is how long a hung max gets to print its goroutines.
	dumping = 2 * time.Second
)

// second is shortened by tests.
var second = time.Second

// run returns only when the program has exited.
func run(program string, args []string, cause string, signals <-chan os.Signal) (ending, error) {
	beats, theirs, err := os.Pipe()
	if err != nil {
		return ending{}, err
	}
	defer beats.Close()
	output := &tail{also: os.Stderr}
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = os.Stdin, os.Stdout, output, time.Second
	cmd.Env = append(os.Environ(), "MAX_RESTART_CAUSE="+cause, fmt.Sprint("MAX_HEARTBEAT=", inherit(cmd, theirs)))
	err = startTied(cmd)
	_ = theirs.Close()
	if err != nil {
		return ending{}, err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	silence := listen(beats)
	ticker := time.NewTicker(second)
	defer ticker.Stop()

	var overdue <-chan time.Time
	var asked, hung bool
	for {
		select {
		case sig := <-signals:
			_ = cmd.Process.Signal(sig) // on Windows this fails, and the console has told max already
			asked = true
			if overdue == nil {
				overdue = time.After(grace)
			}
		case <-ticker.C:
			if silence() >= missedBeats && overdue == nil {
				_ = cmd.Process.Signal(syscall.SIGQUIT)
				hung, overdue = true, time.After(dumping)
			}
		case <-overdue:
			_ = cmd.Process.Kill()
		case err := <-exited:
			if cmd.ProcessState == nil {
				return ending{}, err
			}
			end := endingOf(cmd.ProcessState)
			end.output, end.hung = output.kept, hung
			if asked {
				end.crash = ""
			} else if hung {
				end.crash = fmt.Sprintf("a hang: no heartbeat for %v", longestSilence)
			}
			return end, nil
		}
	}
}

// listen returns a function that counts its own calls since the last beat, from the first beat on.
// Counting ticks, not time, keeps a PC that wakes from sleep from looking like a hang.
func listen(beats *os.File) (silence func() int64) {
	var missed atomic.Int64
	var began atomic.Bool
	go func() {
		for beat := make([]byte, 64); ; {
			if _, err := beats.Read(beat); err != nil {
				return
			}
			missed.Store(0)
			began.Store(true)
		}
	}()
	return func() int64 {
		if !began.Load() {
			return 0
		}
		return missed.Add(1)
	}
}
