//go:build unix

package retrieval

import "golang.org/x/sys/unix"

// identity is the number that a file or folder keeps when it is renamed, or 0.
func identity(path string) uint64 {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil {
		return 0
	}
	return info.Ino
}
