package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

const (
	// healthy is how long a run must last for earlier crashes to be forgotten.
	healthy = time.Minute
	// grace is how long max has to stop once it is told to.
	grace = 20 * time.Second
)

var delays = []time.Duration{2 * time.Second, 4 * time.Second, 8 * time.Second}

// ending is how one run ended.
type ending struct {
	code int
	// crash is empty when max chose to exit, or was asked to.
	crash string
}

// supervise calls start until a run ends without a crash, and returns the exit code.
func supervise(start func(cause string) (ending, error), signals <-chan os.Signal, log io.Writer) int {
	cause := ""
	for restarts := 0; ; restarts++ {
		began := time.Now()
		end, err := start(cause)
		if err != nil {
			fmt.Fprintf(log, "max-supervisor: cannot start MAX: %v; keep max and max-supervisor in one folder\n", err)
			return 1
		}
		if cause = end.crash; cause == "" {
			return end.code
		}
		if time.Since(began) >= healthy {
			restarts = 0
		}
		if restarts == len(delays) {
			fmt.Fprintf(log, "max-supervisor: MAX crashed again (%s) after %d restarts, so it stays stopped; run `max doctor`\n", cause, restarts)
			return 1
		}
		fmt.Fprintf(log, "max-supervisor: MAX crashed (%s); starting it again in %v\n", cause, delays[restarts])
		select {
		case <-signals:
			return 1
		case <-time.After(delays[restarts]):
		}
	}
}

// run returns only when the program has exited.
func run(program string, args []string, cause string, signals <-chan os.Signal) (ending, error) {
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.Env = append(os.Environ(), "MAX_RESTART_CAUSE="+cause)
	if err := startTied(cmd); err != nil {
		return ending{}, err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()

	var overdue <-chan time.Time
	for {
		select {
		case sig := <-signals:
			_ = cmd.Process.Signal(sig) // on Windows this fails, and the console has told max already
			if overdue == nil {
				overdue = time.After(grace)
			}
		case <-overdue:
			_ = cmd.Process.Kill()
		case err := <-exited:
			if cmd.ProcessState == nil {
				return ending{}, err
			}
			end := endingOf(cmd.ProcessState)
			if overdue != nil {
				end.crash = ""
			}
			return end, nil
		}
	}
}

// exitedWith judges an exit code: max's own are 0, 1 and 2.
func exitedWith(code int) ending {
	if code >= 0 && code <= 2 {
		return ending{code: code}
	}
	return ending{code: code, crash: fmt.Sprintf("exit code %d", code)}
}
