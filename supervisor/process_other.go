//go:build unix && !linux

package main

import "os/exec"

// startTied has no tie to use here: max stops by itself when its heartbeat finds no reader.
func startTied(cmd *exec.Cmd) error { return cmd.Start() }
