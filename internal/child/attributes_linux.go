package child

import "syscall"

// attributes has the kernel stop the child when MAX dies. The signal is SIGTERM so that the
// child can stop its own children.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
}
