package qdrant

import (
	"os/exec"
	"syscall"
)

// confine has the kernel stop the server when MAX dies, and keeps the terminal's signals from it.
func confine(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
}
