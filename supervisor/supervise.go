package main

import (
	"fmt"
	"os"
	"time"
)

// healthy is how long a run must last for earlier crashes to be forgotten.
const healthy = time.Minute

var delays = []time.Duration{2 * time.Second, 4 * time.Second, 8 * time.Second}

// ending is how one run ended.
type ending struct {
	code int
	// crash is empty when max chose to exit, or was asked to.
	crash string
	hung  bool
	// output is the end of max's standard error.
	output []byte
}

// supervise calls start until a run ends without a crash, and returns the exit code.
func supervise(start func(cause string) (ending, error), signals <-chan os.Signal, person reporter) int {
	cause := ""
	for restarts := 0; ; restarts++ {
		began := time.Now()
		end, err := start(cause)
		if err != nil {
			person.alert(fmt.Sprintf("Cannot start MAX: %v. "+
				"Keep max and max-supervisor in one folder, or install MAX again.", err))
			return 1
		}
		cause = end.crash
		if cause == "" {
			if end.code == 1 { // max has said why, such as a full disk, and a restart would not help
				person.desktop(lastLine(end.output))
			}
			return end.code
		}
		lasted := time.Since(began)
		if end.hung {
			lasted -= longestSilence
		}
		if lasted >= healthy {
			restarts = 0
		}
		where := person.record(end)
		if restarts == len(delays) {
			person.alert(fmt.Sprintf("MAX crashed again (%s) after %d restarts, so it stays stopped. "+
				"Run `max doctor` to find the cause. %s", cause, restarts, where))
			return 1
		}
		person.say(fmt.Sprintf("MAX crashed (%s); starting it again in %v", cause, delays[restarts]))
		select {
		case <-signals:
			return 1
		case <-time.After(delays[restarts]):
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
