//go:build unix

package login

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/adrg/xdg"
	"github.com/natefinch/atomic"
)

func entryPath() string {
	if runtime.GOOS == "darwin" {
		return filepath.Join(xdg.Home, "Library", "LaunchAgents", "max-assistant.plist")
	}
	return filepath.Join(xdg.ConfigHome, "autostart", "max-assistant.desktop")
}

func remove() error { return os.RemoveAll(entryPath()) }

func add(supervisor string) error {
	// A login does not read the shell's profile, where these may be set.
	line := []string{"/usr/bin/env"}
	for _, name := range []string{"MAX_HOME", "MAX_MODELS"} {
		if folder, err := filepath.Abs(os.Getenv(name)); err == nil && os.Getenv(name) != "" {
			line = append(line, name+"="+folder)
		}
	}
	line = append(line, supervisor)
	if len(line) == 2 {
		line = line[1:]
	}
	entry := desktopEntry(line)
	if runtime.GOOS == "darwin" {
		entry = launchAgent(line)
	}
	if err := os.MkdirAll(filepath.Dir(entryPath()), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(entryPath(), strings.NewReader(entry))
}

// An argument of Exec is escaped twice: inside its quotes, and as a string of the file.
var (
	asArgument = strings.NewReplacer(`"`, `\"`, "`", "\\`", `$`, `\$`, `\`, `\\`, `%`, `%%`)
	asString   = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
)

func desktopEntry(line []string) string {
	quoted := make([]string, len(line))
	for i, word := range line {
		quoted[i] = `"` + asArgument.Replace(word) + `"`
	}
	// With TryExec, the desktop passes over the entry once MAX is uninstalled.
	return fmt.Sprintf("[Desktop Entry]\nType=Application\nName=MAX\nIcon=max-assistant\nTryExec=%s\nExec=%s\n",
		asString.Replace(line[len(line)-1]), asString.Replace(strings.Join(quoted, " ")))
}

func launchAgent(line []string) string {
	var arguments strings.Builder
	for _, word := range line {
		arguments.WriteString("<string>" + html.EscapeString(word) + "</string>")
	}
	return `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>Label</key><string>max-assistant</string>
<key>ProgramArguments</key><array>` + arguments.String() + `</array>
<key>RunAtLoad</key><true/>
</dict></plist>
`
}
