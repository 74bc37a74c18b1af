// Package window is the Wails window and its bindings.
package window

import (
	"context"
	"errors"
	"io/fs"

	"max/app/core"
)

// Run shows the window until it is closed or ctx ends.
func Run(_ context.Context, _ *core.Core, _ fs.FS) error {
	return errors.New("this build has no window; use `max listen`")
}
