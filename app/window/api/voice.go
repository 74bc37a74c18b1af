package api

import (
	"max/app/core"
	"max/audit"
	"max/audit/settings"
	"max/voice/device"
)

// Status is what every page shows about MAX itself.
type Status struct {
	Voice    string            `json:"voice"`
	Muted    bool              `json:"muted"`
	WakeName string            `json:"wake_name"`
	WakeMode string            `json:"wake_mode"`
	Faults   []core.Fault      `json:"faults"`
	Broken   *audit.BreakError `json:"broken"`
	Theme    string            `json:"theme"`
	// Approvals counts the requests that wait for the person.
	Approvals int `json:"approvals"`
}

// Status reports the voice's state and what is wrong.
func (a *API) Status() Status {
	log, faults := a.core.Log, a.core.Health.Faults()
	for i := range faults {
		faults[i].Problem = plainReport(faults[i].Problem)
	}
	return Status{
		Voice:     a.core.Voice.State(),
		Muted:     a.core.Voice.Muted(),
		WakeName:  settings.WakeName.Get(log),
		WakeMode:  settings.WakeMode.Get(log),
		Faults:    faults,
		Broken:    log.Broken(),
		Theme:     settings.Theme.Get(log),
		Approvals: a.waiting() + a.questions(),
	}
}

// Hold is the push-to-talk button going down or up.
func (a *API) Hold(down bool) error { return a.core.Voice.Hold(down) }

// Hush stops speaking and generating.
func (a *API) Hush() { a.core.Voice.Hush() }

// Devices lists the microphones and speakers.
func (a *API) Devices() ([]device.Info, error) { return device.List() }

// TestSpeaker says one sentence.
func (a *API) TestSpeaker() { a.core.Voice.Speak("If you can hear me, the speaker works.") }
