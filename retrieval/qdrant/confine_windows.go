package qdrant

import (
	"os/exec"

	"golang.org/x/sys/windows"
)

// confine gives the server no console. After a crash of MAX it stays, and the next start uses it.
func confine(cmd *exec.Cmd) {
	cmd.SysProcAttr = &windows.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
