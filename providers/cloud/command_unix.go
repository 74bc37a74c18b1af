//go:build unix

package cloud

import (
	"os/exec"
	"syscall"
)

// endWithChildren makes cancelling reach the real program behind a launcher script.
func endWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
