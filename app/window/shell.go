//go:build desktop

package window

import (
	"context"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"max/app/core"
	"max/app/window/api"
)

type size struct{ width, height int }

var (
	usual    = size{1040, 720}
	smallest = size{520, 480}
	compact  = size{420, 230}
)

// shell is the desktop around the page.
type shell struct {
	core     *core.Core
	bindings *api.API
	page     fs.FS
	quit     func()
	window   context.Context // Wails's handle, set before the page loads
	inTray   atomic.Bool
	closing  atomic.Bool

	sizing sync.Mutex
	full   size // to return to; zero unless the window is compact
}

func (s *shell) Emit(name string, data any) { runtime.EventsEmit(s.window, name, data) }

func (s *shell) Quit() { s.quit() }

func (s *shell) Compact(on bool) {
	s.sizing.Lock()
	defer s.sizing.Unlock()
	if on == (s.full != size{}) {
		return
	}
	least, next := smallest, s.full
	s.full = size{}
	if on {
		runtime.WindowUnmaximise(s.window)
		s.full.width, s.full.height = runtime.WindowGetSize(s.window)
		least, next = compact, compact
	}
	runtime.WindowSetMinSize(s.window, least.width, least.height)
	runtime.WindowSetSize(s.window, next.width, next.height)
	runtime.WindowSetAlwaysOnTop(s.window, on)
}

func (s *shell) ChooseFiles(title string) ([]string, error) {
	return runtime.OpenMultipleFilesDialog(s.window, runtime.OpenDialogOptions{Title: title})
}

func (s *shell) ChooseFolder(title string) (string, error) {
	return runtime.OpenDirectoryDialog(s.window, runtime.OpenDialogOptions{Title: title})
}

func (s *shell) SaveAs(title, name string) (string, error) {
	return runtime.SaveFileDialog(s.window, runtime.SaveDialogOptions{Title: title, DefaultFilename: name})
}

func (s *shell) raise() {
	runtime.WindowShow(s.window)
	runtime.WindowUnminimise(s.window)
}

// hide puts the window away, if the tray can bring it back.
func (s *shell) hide() bool {
	if !s.inTray.Load() || !hasTray() {
		return false
	}
	runtime.WindowHide(s.window)
	return true
}

// raiseOn raises the window each time that MAX is started again.
func (s *shell) raiseOn(requests <-chan core.Event) {
	for range requests {
		s.raise()
	}
}
