//go:build unix

package audit

import "syscall"

const errDiskFull = syscall.ENOSPC
