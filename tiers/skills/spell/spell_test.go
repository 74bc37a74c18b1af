package spell_test

import (
	"testing"

	"max/audit"
	"max/tiers/skills/skill"
	"max/tiers/skills/skilltest"
	"max/tiers/skills/spell"
)

func newSkill(*audit.Log) skill.Skill { return spell.New() }

func TestAWordIsSpelled(t *testing.T) {
	talk := skilltest.Learned(t, newSkill)
	talk.Actor = audit.Voice
	talk.Expect("How do you spell gauge?", "lookup.spell", "Gauge: G, A, U, G, E.", "!typed")
	talk.Expect("I can never spell leisure, can you help", "lookup.spell", "L, E, I, S, U, R, E.")
	talk.Expect("spell that", "lookup.spell", "Which word?")
	talk.Expect("Zoë", "lookup.spell", "Z, O, Ë.")
}

func TestATypedWordIsNotVouchedFor(t *testing.T) {
	skilltest.New(t, newSkill).Expect("how do you spell gaudge", "lookup.spell", "as you typed it")
}
