package settings

// Theme is the window's one setting.
var Theme = define(Setting{
	Key:     "window.theme",
	Default: "system",
	Check:   OneOf("system", "light", "dark"),
	Loosens: never,
	Help:    "The window's colours (system, light, dark).",
})
