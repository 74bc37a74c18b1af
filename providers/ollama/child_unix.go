//go:build unix

package ollama

import (
	"os"
	"syscall"
)

// tie returns what ends the model runners that the server leaves in its process group.
func tie(server *os.Process) (release func()) {
	return func() { _ = syscall.Kill(-server.Pid, syscall.SIGKILL) }
}
