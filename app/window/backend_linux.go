//go:build desktop

package window

import (
	"os"
	"slices"
)

// Wails would add this variable as the window opens, which can crash any C code that is reading the
// environment by then.
func init() {
	onX11 := slices.Contains([]string{"", "unspecified", "x11"}, os.Getenv("XDG_SESSION_TYPE"))
	if onX11 && os.Getenv("GDK_BACKEND") == "" {
		_ = os.Setenv("GDK_BACKEND", "x11")
	}
}
