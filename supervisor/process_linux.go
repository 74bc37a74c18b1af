package main

import (
	"os/exec"
	"syscall"
)

// startTied has the kernel tell max to stop if the supervisor is killed.
func startTied(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	return cmd.Start()
}
