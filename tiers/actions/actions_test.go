package actions_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/internal/problem"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/skills/skilltest"
)

const marks = audit.Table[string]("mark")

type markArgs struct {
	Name string `json:"name"`
}

type saying = *actions.Outcome[actions.Message]

// marking has one action of each risk, named after it.
func marking(*audit.Log) (s skill.Skill) {
	mark := func(_ actions.Context, args markArgs) (saying, error) {
		put := func(tx *audit.Tx) error { return marks.Put(tx, args.Name, args.Name) }
		return actions.Commit(actions.Message{Text: "Marked."}, put), nil
	}
	for _, risk := range []actions.Risk{actions.Change, actions.Final, actions.Guarded} {
		spec := actions.Spec{Name: "mark." + string(risk), Description: "Make a mark.", Risk: risk}
		s.Actions = append(s.Actions, actions.Define(spec, mark))
	}
	return s
}

func TestTheGuard(t *testing.T) {
	const question, allowed = "Shall I make a mark?", problem.Code("")
	talk := skilltest.New(t, marking)
	plan := func(risk string, via actions.Via, agreed string) problem.Code {
		caller := actions.Caller{Actor: audit.Window, Via: via, Agreed: agreed}
		err := talk.Engine.Plan(t.Context(), caller, actions.NewCall("mark."+risk, markArgs{"a"})).Record().Error
		if err == nil {
			return allowed
		}
		return err.Code
	}
	if got := plan("change", actions.MCP, ""); got != actions.NotAllowed {
		t.Errorf("at first an MCP client got %q", got)
	}
	const all = "mark.change,mark.final,mark.guarded"
	if _, err := settings.Set(talk.Log, audit.Window, "mcp.actions", all); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		risk   string
		via    actions.Via
		agreed string
		want   problem.Code
	}{
		{"change", actions.Conversation, "", allowed},
		{"change", actions.Agent, "", allowed},
		{"change", actions.MCP, "", allowed},
		{"final", actions.Conversation, "", actions.NeedsYes},
		{"final", actions.Conversation, "Shall I do something else?", actions.NeedsYes},
		{"final", actions.Conversation, actions.Anything, actions.NeedsYes},
		{"final", actions.Conversation, question, allowed},
		{"final", actions.Control, "", actions.NeedsYes},
		{"final", actions.Control, actions.Anything, allowed},
		{"final", actions.Agent, question, actions.NotAllowed},
		{"final", actions.MCP, actions.Anything, actions.NotAllowed},
		{"guarded", actions.Conversation, question, actions.NotAllowed},
		{"guarded", actions.Control, "", actions.NeedsYes},
		{"guarded", actions.Control, actions.Anything, allowed},
		{"guarded", actions.Agent, actions.Anything, actions.NotAllowed},
		{"guarded", actions.MCP, actions.Anything, actions.NotAllowed},
	} {
		if got := plan(c.risk, c.via, c.agreed); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestArgumentsMustFitTheSchema(t *testing.T) {
	talk := skilltest.New(t, marking)
	long := `{"name":"` + strings.Repeat("a", 1<<20) + `"}`
	for _, args := range []string{``, `{}`, `[]`, `{"name":1}`, `{"name":"a","colour":"red"}`, `{"name":`, long} {
		if _, err := talk.Do("mark.change", args); problem.Of(err).Code != actions.BadArguments {
			t.Errorf("%.40s: %v", args, err)
		}
	}
	if _, err := talk.Do("mark.missing", `{}`); problem.Of(err).Code != actions.UnknownAction || talk.Log.Seq() != 0 {
		t.Errorf("%v, with %d rows", err, talk.Log.Seq())
	}
}

// posting is a skill whose one action makes the effect.
func posting(effect actions.Effect[actions.Message]) skilltest.Maker {
	effect.Name = "post"
	effect.Intent = func(actions.Message) string { return "Post the letter." }
	effect.Record = func(tx *audit.Tx, _ actions.Message) error { return marks.Put(tx, "posted", "posted") }
	post := func(actions.Context, actions.None) (saying, error) {
		return actions.Outside(effect, actions.Message{Text: "Posted."}), nil
	}
	spec := actions.Spec{Name: "letter.post", Description: "Post the letter.", Risk: actions.Change}
	return func(*audit.Log) skill.Skill {
		return skill.Skill{
			Actions: []*actions.Action{actions.Define(spec, post)},
			Effects: []actions.Recoverable{effect},
		}
	}
}

func TestAnEffectThatWaitsHoldsUpNoOtherChange(t *testing.T) {
	var talk *skilltest.Talk
	talk = skilltest.New(t, marking, posting(actions.Effect[actions.Message]{
		Deadline: time.Minute,
		Make: func(context.Context, actions.Message) error {
			_, err := talk.Do("mark.change", `{"name":"meanwhile"}`)
			return err
		},
	}))
	talk.MustDo("letter.post", "")
	rows, _ := talk.Log.Rows(t.Context(), audit.Filter{})
	var order []string
	for _, row := range rows {
		order = append(order, row.Action)
	}
	if got := strings.Join(order, " "); got != "effect.intent mark.change letter.post" {
		t.Errorf("the rows are %s", got)
	}
}

func TestAnEffectIsGivenUpAtItsDeadline(t *testing.T) {
	talk := skilltest.New(t, posting(actions.Effect[actions.Message]{
		Deadline: time.Millisecond,
		Make: func(context.Context, actions.Message) error {
			<-t.Context().Done()
			return nil
		},
	}))
	record, err := talk.Do("letter.post", "")
	if err == nil || !strings.Contains(record.Reply, "no answer within") || len(marks.All(talk.Log)) != 0 {
		t.Errorf("%v: %q", err, record.Reply)
	}
	if notices, _ := talk.Actions.Recover(t.Context()); len(notices) != 0 {
		t.Errorf("its intent stayed: %q", notices)
	}
}

func TestAnEffectThatACrashCutShortIsLookedForAndNeverRepeated(t *testing.T) {
	for _, c := range []struct {
		happened bool
		unknown  error
		want     string
	}{
		{true, nil, ""},
		{false, nil, "this was not done"},
		{false, errors.New("offline"), "can't tell"},
	} {
		made := 0
		talk := skilltest.New(t, posting(actions.Effect[actions.Message]{
			Deadline: time.Minute,
			Make:     func(context.Context, actions.Message) error { made++; return nil },
			Happened: func(context.Context, actions.Message) (bool, error) { return c.happened, c.unknown },
		}))
		caller := actions.Caller{Actor: audit.Window, Via: actions.Control}
		// never applied
		talk.Engine.Plan(t.Context(), caller, actions.Call{Action: "letter.post"}).Run(t.Context(), nil)

		notices, err := talk.Actions.Recover(t.Context())
		told, recorded := strings.Join(notices, " "), len(marks.All(talk.Log)) == 1
		if err != nil || made != 1 || recorded != c.happened || !strings.Contains(told, c.want) {
			t.Errorf("%+v: made %d times, recorded %t, told %q, %v", c, made, recorded, told, err)
		}
		if again, _ := talk.Actions.Recover(t.Context()); len(again) != 0 {
			t.Errorf("told twice: %q", again)
		}
	}
}
