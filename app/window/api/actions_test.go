package api

import (
	"encoding/json"
	"fmt"
	"maps"
	"testing"

	"max/audit/settings"
	"max/internal/problem"
	"max/tiers/actions"
)

func reportOf(t *testing.T, err error) (report problem.Report) {
	t.Helper()
	if err == nil {
		t.Fatal("there is no error")
	}
	if err := json.Unmarshal(fmt.Append(nil, FormatError(err)), &report); err != nil {
		t.Fatal(err)
	}
	return report
}

func TestAClickIsTheYesToAGuardedAction(t *testing.T) {
	a := New(t.Context(), openCore(t), nil)
	args := json.RawMessage(`{"key": "budget.monthly_usd", "value": "7"}`)
	if _, err := a.Plan("config.set", args); err != nil || settings.Budget.Number(a.core.Log) != 0 {
		t.Fatalf("planning failed, or had an effect: %v", err)
	}
	if _, err := a.Do("config.set", args); err != nil || settings.Budget.Number(a.core.Log) != 7 {
		t.Errorf("the budget was not set: %v", err)
	}
}

func TestErrorsReachThePageAsCodes(t *testing.T) {
	a := New(t.Context(), openCore(t), nil)
	for _, c := range []struct {
		action, args string
		code         problem.Code
		detail       string
	}{
		{action: "timer.set", args: `{}`, code: actions.NeedsDetail, detail: "argument"},
		{action: "timer.set", args: `{"seconds": -300}`, code: actions.Invalid},
		{action: "timer.set", args: `{"seconds": "soon"}`, code: actions.BadArguments, detail: "action"},
		{action: "config.set", args: `{"key": "voice.speed", "value": "9"}`, code: actions.Invalid, detail: "cause"},
		{action: "kettle.boil", args: `{}`, code: actions.UnknownAction},
	} {
		_, err := a.Do(c.action, json.RawMessage(c.args))
		if report := reportOf(t, err); report.Code != c.code || c.detail != "" && report.Data[c.detail] == "" {
			t.Errorf("%s %s: %+v", c.action, c.args, report)
		}
	}
}

func TestUndoIsOfferedOnlyWhereItWouldWork(t *testing.T) {
	a := New(t.Context(), openCore(t), nil)
	do := func(action, args string) int64 {
		t.Helper()
		record, err := a.Do(action, json.RawMessage(args))
		if err != nil {
			t.Fatal(err)
		}
		return record.Audit[0]
	}
	cancelled := do("timer.set", `{"seconds": 60}`)
	cancelling := do("timer.cancel", `{}`)
	moved := do("memory.remember", `{"text": "I live in Oban"}`)
	moving := do("memory.remember", `{"text": "I live in Wick"}`)
	undone := do("note.add", `{"label": "a note"}`)
	do("control.undo", `{}`)

	got, err := a.Changes([]int64{cancelled, cancelling, moved, moving, undone})
	if want := (map[int64]bool{cancelling: false, moving: false, undone: true}); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}
