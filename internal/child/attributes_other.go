//go:build unix && !linux

package child

import "syscall"

// attributes cannot tie the child's life to MAX's here: after a crash a server stays, and the
// next start uses it.
func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
