//go:build unix && !linux

package main

import "os/exec"

// startTied has no tie to use here: max outlives a supervisor that gets SIGKILL.
func startTied(cmd *exec.Cmd) error { return cmd.Start() }
