// Package window is the Wails window. The page's bindings are in package api, which needs no
// display. Without the build tag "desktop" there is no window, and neither GTK nor WebKit is linked.
package window
