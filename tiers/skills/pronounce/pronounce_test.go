package pronounce_test

import (
	"fmt"
	"strings"
	"testing"

	"max/audit"
	"max/internal/embed"
	"max/internal/testkit"
	"max/tiers/skills/control"
	"max/tiers/skills/pronounce"
	"max/tiers/skills/skill"
	"max/tiers/skills/skilltest"
	"max/tiers/turn"
)

const set, remove, list = "pronunciation.set", "pronunciation.remove", "pronunciation.list"

func converse(t *testing.T) (talk *skilltest.Talk, sounds func(word, want string)) {
	testkit.Models(t)
	talk = skilltest.New(t, control.New, func(log *audit.Log) skill.Skill { return pronounce.New(log, embed.Shared()) })
	talk.Actor = audit.Voice
	return talk, func(word, want string) {
		t.Helper()
		if got := pronounce.SoundOf(talk.Log, word); got != want {
			t.Errorf("%s sounds like %q, want %q", word, got, want)
		}
	}
}

func TestANameIsTaughtChangedAndRemovedAndEachCanBeUndone(t *testing.T) {
	talk, sounds := converse(t)
	talk.Expect("which names have I taught you", list, "haven't taught")
	talk.Expect("say Siobhan as shiv-awn", set, "I'll say Siobhan like this: shiv-awn.")
	sounds("siobhán", "shiv-awn")
	talk.Expect("No, Siobhan is pronounced shiv on.", set, "shiv on")
	sounds("Siobhan", "shiv on")
	talk.Say("undo that")
	talk.Expect("how do you pronounce Siobhan?", list, "I say Siobhan as shiv-awn.")
	talk.Expect("forget how to say Siobhan", remove, "usual way")
	sounds("Siobhan", "")
	talk.Say("undo that")
	sounds("Siobhan", "shiv-awn")
	talk.Expect("forget how to say Niamh", remove, "haven't taught")
}

func TestWaysToTeach(t *testing.T) {
	talk, sounds := converse(t)
	for _, c := range [][3]string{
		{"Say N-I-A-M-H as neeve.", "Niamh", "neeve"},
		{`could you pronounce "Aoife" like "EE-fa" please?`, "Aoife", "EE-fa"},
		{"the name Ji-An is pronounced jee-an", "Ji-An", "jee-an"},
		{"remember that O'Shea is pronounced oh shay", "O’Shea", "oh shay"},
		{"Caoimhe is pronounced keev-uh", "Caoimhe", "keev-uh"},
	} {
		talk.Expect(c[0], set)
		sounds(c[1], c[2])
	}
}

func TestANameThatIsAlsoAWordKeepsToItsCapital(t *testing.T) {
	talk, sounds := converse(t)
	talk.Expect("say Reading as redding", set, "Shall I always say Reading as redding?")
	sounds("Reading", "")
	talk.Say("yes")
	sounds("Reading", "redding")
	sounds("reading", "")
	talk.Expect("say howdy like Elvis", set, "Shall I always")
	sounds("howdy", "")
}

func TestOtherTalkOfSayingTeachesNothing(t *testing.T) {
	talk, _ := converse(t)
	for _, text := range []string{
		"say that as a question", "say hello like a pirate", "say 0.5 as a fraction", "say it as it is",
		"how do you pronounce quinoa", "gif is pronounced with a hard g", "quinoa is pronounced how?",
		"say happy birthday like Elvis", "Nike is pronounced differently", "say cheese", "say no as yes",
		"which letter is pronounced zed", "say hello as well",
	} {
		if got := talk.Plan(text).Skill; turn.Family(got) == "pronunciation" {
			t.Errorf("%q goes to %s", text, got)
		}
	}
}

func TestWhatCannotBeTaughtIsRefused(t *testing.T) {
	talk, _ := converse(t)
	talk.Expect("Say Siobhan as Siobhan.", set, "letter by letter")
	for _, c := range [][3]string{
		{"Saoirse Ronan", "seer-sha", "one word"},
		{"R2D2", "artoo", "letters only"},
		{"five", "nine", "to be understood"},
		{"not", "now", "to be understood"},
		{"Niamh", "[[n'i:v]]", "English letters"},
		{"Niamh", strings.Repeat("e", 61), "60 letters"},
	} {
		_, err := talk.Do(set, fmt.Sprintf(`{"name": %q, "sound": %q}`, c[0], c[1]))
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s as %s: %v", c[0], c[1], err)
		}
	}
	talk.Expect("list my pronunciations", list, "haven't taught")
}
