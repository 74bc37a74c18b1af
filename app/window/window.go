//go:build desktop

package window

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"max/app/core"
	"max/app/window/api"
)

// Run shows the window until the person quits or ctx ends. Call it on the main goroutine.
func Run(ctx context.Context, c *core.Core, frontend fs.FS) error {
	page, err := fs.Sub(frontend, "frontend/dist")
	if err != nil {
		return err
	}
	icon, err := fs.ReadFile(page, "max.png")
	if err != nil {
		return errors.New("this build has no front end; build it with `make build`, or use `max listen`")
	}
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	s := &shell{core: c, page: page, quit: quit}
	s.bindings = api.New(ctx, c, s)

	return show(&options.App{
		Title:                    "MAX",
		Width:                    usual.width,
		Height:                   usual.height,
		MinWidth:                 smallest.width,
		MinHeight:                smallest.height,
		AssetServer:              &assetserver.Options{Assets: page},
		Bind:                     []any{s.bindings},
		ErrorFormatter:           api.FormatError,
		DragAndDrop:              &options.DragAndDrop{EnableFileDrop: true},
		EnableDefaultContextMenu: true,
		// Drawing without the GPU avoids the blank window that WebKitGTK gives on some drivers.
		Linux: &linux.Options{Icon: icon, ProgramName: "max", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		OnStartup: func(window context.Context) {
			s.window = window
			// This returns only once the main loop runs; quitting before then would be lost.
			runtime.WindowGetSize(window)
			context.AfterFunc(ctx, func() { runtime.Quit(window) })
			go s.raiseOn(c.Events.Subscribe(ctx, core.EventRaise))
			go s.notify(ctx, c.Events.Subscribe(ctx, core.EventNotice))
			go s.tray(ctx)
			c.Go(func(context.Context) { c.Voice.Listen() })
		},
		// WebKit installs signal handlers that would turn a recoverable Go fault into a crash.
		OnDomReady: func(context.Context) { runtime.ResetSignalHandlers() },
		// Wails answers a signal by quitting too, and GTK can crash if told twice.
		OnBeforeClose: func(context.Context) bool { return ctx.Err() == nil && s.hide() || s.closing.Swap(true) },
	})
}

// show runs Wails, which panics when it cannot reach a display.
func show(app *options.App) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot open a window (%v); "+
				"start MAX from a desktop with a display, or use `max listen`, which needs none", cause)
		}
	}()
	return wails.Run(app)
}
