// MAX is a voice-first AI resident for the desktop.
package main

import (
	"embed"
	"os"

	"max/app"
)

//go:embed all:frontend/dist
var frontend embed.FS

func main() { os.Exit(app.Main(frontend)) }
