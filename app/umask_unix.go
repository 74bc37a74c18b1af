//go:build unix

package app

import "syscall"

// ownerOnly covers the files that libraries create too, such as DuckDB's write-ahead log.
func ownerOnly() { syscall.Umask(0o077) }
