//go:build unix && !linux

package ollama

import "syscall"

// childAttributes cannot tie the child's life to MAX's here: after a crash the server stays, and
// the next start uses it.
func childAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
