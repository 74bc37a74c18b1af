package ollama

import "syscall"

// childAttributes has the kernel stop the child when MAX dies. The signal is SIGTERM so that Ollama
// stops its own runners.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
}
