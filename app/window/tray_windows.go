//go:build desktop

package window

const trayIcon = "max.ico"

func hasTray() bool { return true }
