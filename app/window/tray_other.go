//go:build desktop && !linux && !windows

package window

import "context"

// On macOS a tray icon needs the application's delegate, which Wails owns; the Dock stands in.
func (*shell) tray(context.Context) {}

func hasTray() bool { return false }
