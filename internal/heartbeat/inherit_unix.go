//go:build unix

package heartbeat

import "syscall"

func keepFromChildren(fd uintptr) { syscall.CloseOnExec(int(fd)) }
