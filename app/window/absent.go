//go:build !desktop

package window

import (
	"context"
	"errors"
	"io/fs"

	"max/app/core"
)

// Run reports that this build has no window.
func Run(context.Context, *core.Core, fs.FS) error {
	return errors.New("this build has no window; build it with `make build`, or use `max listen`")
}
