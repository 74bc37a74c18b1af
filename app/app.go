// Package app is the program: it sets up the process and runs the command line, whose bare
// form opens the window.
package app

import (
	"context"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"golang.org/x/term"

	"max/app/cli"
	"max/app/core"
	"max/app/socket"
	"max/app/window"
	"max/internal/heartbeat"
)

// Main runs MAX with the built front end, and returns the exit code.
func Main(frontend fs.FS) int {
	debug.SetTraceback("crash") // a panic must not look to the supervisor like exit code 2, wrong usage
	ownerOnly()
	// The sound callbacks must find a free scheduler slot while every core runs a model.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A later signal ends the process at once. One Ctrl-C arrives twice under the supervisor.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })

	ctx, orphaned := context.WithCancel(ctx)
	defer orphaned()
	restart := heartbeat.Start(orphaned)

	dir, _ := os.Getwd() // without it, relative paths fail when opened
	command := socket.Command{
		Args:     os.Args[1:],
		Dir:      dir,
		Terminal: term.IsTerminal(int(os.Stderr.Fd())),
		Restart:  restart,
	}
	return cli.Run(ctx, command, socket.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr},
		func(ctx context.Context, c *core.Core) error { return window.Run(ctx, c, frontend) })
}
