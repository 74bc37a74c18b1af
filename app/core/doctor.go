package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"max/internal/modelfiles"
	"max/internal/onnx"
	"max/voice/device"
)

// Check is the state of one part. When it does not work, Detail says how to mend it.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	// Optional parts leave MAX usable when they are missing.
	Optional bool `json:"optional"`
}

// Doctor tries every part for real.
func (c *Core) Doctor(ctx context.Context) (checks []Check) {
	check := func(name string, optional bool, detail string, err error) {
		if err != nil {
			detail = err.Error()
		}
		checks = append(checks, Check{name, err == nil, detail, optional})
	}
	report, err := c.Log.Verify(ctx)
	if report.Break != nil {
		err = report.Break
	}
	check("audit log", false, fmt.Sprintf("%d rows verify, in %s", report.Rows, c.Log.Dir()), err)
	check("ONNX Runtime", false, "loads, with telemetry off", onnx.Start())
	for _, set := range modelfiles.Core {
		check(set.Name+" model", false, "matches its pinned sums, in "+set.Path(""), set.Verify())
	}
	check("speaking and hearing", false, "the models run", c.speech.Warm(ctx))

	devices, err := c.Devices()
	names, missing := deviceNames(devices, func(d device.Info) bool { return d.Microphone }, "no microphone is connected; plug one in. Typing still works")
	check("microphone", true, names, cmp.Or(err, c.fault(PartMicrophone), missing))
	names, missing = deviceNames(devices, func(d device.Info) bool { return d.Speaker }, "no speaker is connected; plug one in. Replies are still shown")
	check("speaker", true, names, cmp.Or(err, c.fault(PartSpeaker), missing))

	model, err := c.Local.Ensure(ctx)
	check("local model", true, "Ollama has "+model, err)
	for _, more := range c.checks {
		checks = append(checks, more(ctx)...)
	}
	return checks
}

// onDoctor adds a part's own checks.
func (c *Core) onDoctor(checks func(context.Context) []Check) { c.checks = append(c.checks, checks) }

func deviceNames(devices []device.Info, wanted func(device.Info) bool, none string) (string, error) {
	var names []string
	for _, d := range devices {
		if wanted(d) {
			names = append(names, d.Name)
		}
	}
	if len(names) == 0 {
		return "", errors.New(none)
	}
	return strings.Join(names, "; "), nil
}
