package cloud

import (
	"os/exec"
	"strconv"
	"syscall"
)

// endWithChildren makes cancelling reach the real program behind a launcher script.
func endWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{HideWindow: true}
	command.Cancel = func() error {
		kill := exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid))
		kill.SysProcAttr = command.SysProcAttr
		return kill.Run()
	}
}
