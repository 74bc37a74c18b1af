package interpret

import (
	"context"
	"strings"
	"testing"

	"max/audit"
	"max/providers"
	"max/tiers"
	"max/tiers/actions"
	"max/tiers/skills/alarm"
	"max/tiers/skills/list"
	"max/tiers/skills/note"
	"max/tiers/skills/skilltest"
	"max/tiers/skills/timer"
	"max/tiers/turn"
)

// caller is a model that makes one call, whatever it is asked.
type caller struct{ name, arguments string }

func (c *caller) CallsTools(context.Context) (string, bool, error) { return "caller", true, nil }

func (c *caller) Chat(context.Context, providers.Request, func(string)) (providers.Response, error) {
	return providers.Response{ToolCalls: []providers.ToolCall{{Name: c.name, Arguments: []byte(c.arguments)}}}, nil
}

func start(t testing.TB, model Model) *skilltest.Talk {
	talk := skilltest.Open(t)
	behind := func(ctx context.Context, work func(context.Context) error) error { return work(ctx) }
	interpreter := New(Config{Log: talk.Log, Actions: talk.Actions, Model: model, Behind: behind})
	log := talk.Log
	talk.Install(nil, timer.New(log), alarm.New(log, nil), list.New(log), note.New(log), interpreter.Skill())
	return talk
}

func unclear(t *testing.T, talk *skilltest.Talk) turn.Record {
	call := actions.NewCall(actionInterpret, interpretArgs{Text: "eggs, seven", Among: []string{"timer.set"}})
	request := tiers.Request{Text: "eggs, seven", Actor: talk.Actor, Call: &call}
	return talk.Engine.Prepare(t.Context(), request).Finish(func(string) {})
}

func TestAModelThatFailsItsTrialIsNeverUsed(t *testing.T) {
	talk := start(t, &caller{"timer.set", `{"seconds":180}`})
	if reply := talk.MustDo("answer.trial", "").Reply; !strings.Contains(reply, "1 of 10") {
		t.Error(reply)
	}
	if record := unclear(t, talk); record.Skill != "control.unable" || len(timer.List(talk.Log, talk.Now)) != 0 {
		t.Errorf("%+v", record)
	}
}

func TestAChangeThatAModelChoosesWaitsForAYes(t *testing.T) {
	model := &caller{"timer.set", `{"seconds":420,"label":"eggs"}`}
	talk := start(t, model)
	if _, err := talk.Log.Commit(audit.Entry{Actor: audit.Max, Action: "answer.trial"},
		Trial{Model: "caller", Right: 9, Of: 10}.store); err != nil {
		t.Fatal(err)
	}
	record := unclear(t, talk)
	if record.Tier != 2 || !strings.Contains(record.Reply, "Shall I start a timer (eggs, 7 minutes)?") {
		t.Fatalf("%+v", record)
	}
	if len(timer.List(talk.Log, talk.Now)) != 0 {
		t.Fatal("it did not wait")
	}
	talk.Expect("yes", "timer.set", "7 minutes")

	for _, wrong := range []caller{{"timer.set", `{"seconds":"soon"}`}, {"note.clear", `{}`}} {
		*model = wrong
		if record := unclear(t, talk); record.Skill != "control.unable" {
			t.Errorf("%v: %+v", wrong, record)
		}
	}
}
