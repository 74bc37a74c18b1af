package settings

// StartAtLogin is mirrored in the desktop's own list of programs to start.
var StartAtLogin = define(Setting{
	Key:     "login.start",
	Default: "off",
	Check:   Switch,
	Loosens: towards("off", "on"),
	Help:    "Starts MAX when you log in.",
})
