//go:build !linux

package mailtest

import "syscall"

func endsWithParent() *syscall.SysProcAttr { return nil }
