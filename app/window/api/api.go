// Package api is what the page can call. It holds no product rules: each method passes a request
// to the core in the name of audit.Window, or shapes stored state for the screen. Every exported
// method of API is a binding; after changing one, run `go generate ./app/window/api`.
package api

//go:generate go test -run TestTypesAreCurrent -update

import (
	"context"
	"path/filepath"
	"sync"
	"time"

	"max/app/core"
)

// Shell is the desktop around the page. A dialog that the person dismisses gives an empty result.
type Shell interface {
	Emit(name string, data any)
	Compact(on bool)
	ChooseFiles(title string) ([]string, error)
	ChooseFolder(title string) (string, error)
	SaveAs(title, name string) (string, error)
	Quit()
}

// events names what is emitted to the page, and the type of each.
type events struct {
	Core     core.Event `json:"core"`
	Download Download   `json:"download"`
}

// API is the page's bindings.
type API struct {
	ctx       context.Context
	core      *core.Core
	shell     Shell
	forward   func()
	download  downloader
	stopwatch *stopwatch
}

// New returns the bindings, which work until ctx ends.
func New(ctx context.Context, c *core.Core, shell Shell) *API {
	// Events wait in the subscription until the page is there, so a timer that rings at the start is shown.
	waiting := c.Events.Subscribe(ctx)
	times, turns := openStopwatch(filepath.Join(c.Log.Dir(), "timings.json")), c.Events.Subscribe(ctx, core.EventTurn)
	go func() {
		for event := range turns {
			times.add(*event.Turn, time.Now())
		}
	}()
	return &API{ctx: ctx, core: c, shell: shell, stopwatch: times, forward: sync.OnceFunc(func() {
		go func() {
			for event := range waiting {
				if event.Row != nil {
					row := *event.Row
					row.Data = nil
					event.Row = &row
				}
				if event.Turn != nil {
					event.Turn = new(shown(*event.Turn))
				}
				shell.Emit("core", event)
			}
		}()
	})}
}

// Follow starts the flow of events. The page calls it once it listens for them.
func (a *API) Follow() { a.forward() }

// Compact makes the window small and keeps it on top, or puts it back.
func (a *API) Compact(on bool) { a.shell.Compact(on) }

// Quit ends MAX.
func (a *API) Quit() { a.shell.Quit() }
