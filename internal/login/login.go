// Package login has the desktop start MAX, through its supervisor, when the person logs in.
package login

import (
	"fmt"
	"os/exec"

	"max/internal/paths"
)

// Set adds or removes the entry.
func Set(on bool) error {
	if !on {
		return remove()
	}
	supervisor, err := exec.LookPath(paths.Beside("max-supervisor"))
	if err != nil {
		return fmt.Errorf("%w; install MAX again", err)
	}
	return add(supervisor)
}
