package api

import (
	"max/app/core"
	"max/audit/settings"
)

// Setting is a row of the table of settings, with its present value.
type Setting struct {
	Key     string `json:"key"`
	Value   string `json:"value"`
	Default string `json:"default"`
	Help    string `json:"help"`
}

// Settings lists every setting that has a value or a default.
func (a *API) Settings() (list []Setting) {
	for _, s := range settings.Current(a.core.Log) {
		list = append(list, Setting{s.Key, s.Get(a.core.Log), s.Default, plain(s.Help)})
	}
	return list
}

// Doctor tries every part.
func (a *API) Doctor() []core.Check {
	checks := a.core.Doctor.Examine(a.ctx)
	for i, check := range checks {
		if check.Problem != nil {
			checks[i].Problem = new(plainReport(*check.Problem))
		}
	}
	return checks
}
