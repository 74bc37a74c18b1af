// Package api is what the page can call. It holds no product rules: each method calls an action
// in the name of audit.Window, or shapes stored state for the screen. Every exported method of API
// is a binding; after changing one, or an action's types, run `go generate ./app/window/api`.
package api

//go:generate go test -run TypesAreCurrent -update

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
	Core     Event    `json:"core"`
	Download Download `json:"download"`
}

// Event is an event of the core, as the page gets it.
type Event struct {
	core.Event
	// Announced is the row of an announcement of the conversation. The page passes it to Shown.
	Announced int64 `json:"announced,omitempty"`
}

// API is the page's bindings.
type API struct {
	ctx       context.Context
	core      *core.Core
	shell     Shell
	forward   func()
	download  downloader
	stopwatch *stopwatch
	unshown   sync.Map // of an announcement's row, what to call once the page shows it
}

// New returns the bindings, which work until ctx ends.
func New(ctx context.Context, c *core.Core, shell Shell) *API {
	// Events wait in the subscription until the page is there, so a timer that rings at the start is shown.
	waiting := c.Events.Subscribe(ctx)
	turns := c.Events.Subscribe(ctx, core.EventTurn)
	a := &API{ctx: ctx, core: c, shell: shell, stopwatch: openStopwatch(filepath.Join(c.Log.Dir(), "timings.json"))}
	a.forward = sync.OnceFunc(func() { go a.emit(waiting) })
	go func() {
		for event := range turns {
			a.stopwatch.add(*event.Turn, time.Now())
		}
	}()
	return a
}

func (a *API) emit(events <-chan core.Event) {
	for e := range events {
		event := Event{Event: e}
		if e.Row != nil {
			event.Row = new(*e.Row)
			event.Row.Data = nil
		}
		if e.Turn != nil {
			event.Turn = new(shown(*e.Turn))
		}
		if e.Notice != nil {
			event.Text = plain(e.Text)
			event.Announced = e.Notice.Seq
			a.unshown.Store(e.Notice.Seq, e.Notice.Shown)
		}
		a.shell.Emit("core", event)
	}
}

// Shown says that the announcement in this row is on screen, so that typed words can answer it.
func (a *API) Shown(seq int64) {
	waiting, _ := a.unshown.LoadAndDelete(seq)
	if tell, ok := waiting.(func()); ok {
		tell()
	}
}

// Follow starts the flow of events. The page calls it once it listens for them.
func (a *API) Follow() { a.forward() }

// Compact makes the window small and keeps it on top, or puts it back.
func (a *API) Compact(on bool) { a.shell.Compact(on) }

// Quit ends MAX.
func (a *API) Quit() { a.shell.Quit() }
