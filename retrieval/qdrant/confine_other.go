//go:build !linux && !windows

package qdrant

import "os/exec"

// confine can do nothing here. After a crash of MAX the server stays, and the next start uses it.
func confine(*exec.Cmd) {}
