package skills_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/tiers/actions"
	"max/tiers/skills/agent"
	"max/tiers/skills/skill"
	"max/tiers/skills/skilltest"
	"max/tiers/understanding"
)

// plants is the skill that docs/skills.md shows.
func plants() skill.Skill {
	type args struct {
		Label string `json:"label" jsonschema:"the plant"`
	}
	const watered = audit.Table[time.Time]("watered")
	water := func(c actions.Context, a args) (*actions.Outcome[actions.Message], error) {
		result := actions.Message{Text: fmt.Sprintf("The %s is watered.", a.Label)}
		return actions.Commit(result, func(tx *audit.Tx) error { return watered.Put(tx, a.Label, c.Now) }), nil
	}
	spec := actions.Spec{Name: "plant.water", Description: "Record that a plant was watered.", Risk: actions.Change}
	data := fstest.MapFS{"phrasings.txt": {Data: []byte("# plant.water\ni [have] watered the {label:name}\n")}}
	return skill.Skill{
		Actions: []*actions.Action{actions.Define(spec, water)},
		Grammar: understanding.Grammar{Data: data},
	}
}

func TestANewSkillReachesEveryCallerWithNoOtherCode(t *testing.T) {
	talk := assemble(t)
	talk.Install(skilltest.Classifier(t), append(talk.skills, plants())...)

	talk.Expect("I've watered the fern", "plant.water", "The fern is watered.")
	talk.Expect("undo that", "control.undo", "fern")
	talk.MustDo("plant.water", `{"label":"ivy"}`)
	tools := agent.Tools(talk.Log, talk.Actions)
	if !slices.ContainsFunc(tools, func(t agent.Tool) bool { return t.Name == "plant.water" }) {
		t.Error("the agent lacks it")
	}
	if _, err := settings.Set(talk.Log, audit.Window, "mcp.actions", "plant.water"); err != nil {
		t.Fatal(err)
	}
	client := actions.Caller{Actor: audit.Client + "editor", Via: actions.MCP}
	call := actions.Call{Action: "plant.water"}.With("label", "mint")
	if _, err := talk.Engine.Do(t.Context(), client, call); err != nil {
		t.Error(err)
	}
}
