package core

import (
	"context"
	"fmt"

	"max/audit"
	"max/internal/modelfiles"
	"max/internal/onnx"
	"max/internal/problem"
	"max/spendgate"
)

// Check is the state of one part. When it does not work, Detail says how to mend it.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	// Optional parts leave MAX usable when they are missing.
	Optional bool            `json:"optional"`
	Problem  *problem.Report `json:"problem,omitempty"`
}

func required(name, whenWorking string, err error) Check {
	if err != nil {
		return Check{Name: name, Detail: err.Error(), Problem: new(problem.Of(err))}
	}
	return Check{Name: name, OK: true, Detail: whenWorking}
}

func optional(name, whenWorking string, err error) Check {
	check := required(name, whenWorking, err)
	check.Optional = true
	return check
}

// Doctor is every part's checks.
type Doctor []func(context.Context) []Check

// Examine tries every part for real.
func (d Doctor) Examine(ctx context.Context) (checks []Check) {
	for _, examine := range d {
		checks = append(checks, examine(ctx)...)
	}
	return checks
}

func checkLog(log *audit.Log) func(context.Context) []Check {
	return func(ctx context.Context) []Check {
		report, err := log.Verify(ctx)
		if report.Break != nil {
			err = report.Break
		}
		return []Check{required("audit log", fmt.Sprintf("%d rows verify, in %s", report.Rows, log.Dir()), err)}
	}
}

func checkModelFiles(context.Context) []Check {
	checks := []Check{required("ONNX Runtime", "loads, with telemetry off", onnx.Start())}
	for _, set := range modelfiles.Core {
		checks = append(checks, required(set.Name+" model", "matches its pinned sums, in "+set.Path(""), set.Verify()))
	}
	for _, set := range modelfiles.Reading { // without them, MAX answers from files by quoting a sentence
		checks = append(checks, optional(set.Name+" model", "matches its pinned sums, in "+set.Path(""), set.Verify()))
	}
	return checks
}

func checkCloud(gate *spendgate.Gate) func(context.Context) []Check {
	return func(ctx context.Context) []Check {
		return []Check{optional("cloud model", gate.Usual()+" is set up; nothing was sent to test it", gate.Ready(ctx))}
	}
}

func checkDatabase(log *audit.Log) func(context.Context) []Check {
	return func(ctx context.Context) []Check {
		err := audit.Writable(log.Dir())
		if err == nil {
			err = log.Inspect(ctx)
		}
		working := fmt.Sprintf("reads whole and can be written; backups kept: %d", len(audit.Backups(log.Dir())))
		return []Check{required("database", working, err)}
	}
}
