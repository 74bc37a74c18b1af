package skills_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"max/tiers/skill"
	"max/tiers/skills"
	"max/tiers/skills/list"
	"max/tiers/skills/note"
	"max/tiers/skills/skilltest"
	"max/tiers/skills/timer"
)

func TestNoSkillCapturesAnothersExample(t *testing.T) {
	talk := converse(t)
	talk.Router.UseClassifier(skills.Weights, cachedEmbed(t))
	for _, e := range examples(t) {
		got := talk.Plan(e.Text).Skill
		if got != "" && got != "control.unable" && skill.Family(got) != skill.Family(e.Class) {
			t.Errorf("%s captures %q, an example of %s", got, e.Text, e.Class)
		}
	}
}

func TestWhatHelpSuggestsWorksWithoutTheEmbedder(t *testing.T) {
	talk := skilltest.New(t, skills.All()...)
	talk.Router.UseClassifier(skills.Weights, func(...string) ([][]float32, error) { return nil, errors.New("no model") })
	talk.Say("set a timer for an hour")
	for _, s := range skills.All() {
		for _, h := range s.Help {
			talk.Expect("help with "+h.Topic, "help.topic", h.Try[0])
			for _, text := range h.Try {
				if got := talk.Plan(text).Skill; skill.Family(got) != h.Family {
					t.Errorf("%q goes to %q, want %s", text, got, h.Family)
				}
			}
		}
	}
}

func TestTalkAboutASkillChangesNothing(t *testing.T) {
	talk := converse(t)
	talk.Say("set a timer for an hour and add jam to the shopping list")
	for _, text := range []string{"How long should I boil an egg?", "don't set a timer", "Please do not cancel my timer",
		"I never asked you to add milk to the list", "how do I set a timer for ten minutes?", "should I set a timer for ten minutes?",
		"what happens if I clear the shopping list?", "did you cancel the timer?", "she set a timer for five minutes",
		"turn the lights down", "add this song to my play list", "why did you delete my list"} {
		if plan := talk.Plan(text); plan.Act != nil {
			t.Errorf("%q would do %s: %s", text, plan.Skill, plan.Reply)
		}
	}
}

func TestMissingAbilitiesAreOwnedUpTo(t *testing.T) {
	talk := converse(t)
	for text, want := range map[string]bool{
		"switch the porch light on": true, "is it going to be cold on Sunday": true, "email Ruth the agenda": true, "play something mellow": true,
		"why is the sky blue": false, "who painted the Mona Lisa": false, "how does rain form": false, "write a haiku about snow": false,
		"why is the sky blue?": false, "what causes a heat wave": false, "how does a dimmer switch work": false, "why is my card blocked": true,
	} {
		plan, got := talk.Router.Unable().Decide(t.Context(), skill.Request{Text: text})
		if got != want || got && !strings.Contains(plan.Reply, "can't do that yet") || talk.Plan(text).Skill != "" {
			t.Errorf("%q: unable is %t (%q), want %t", text, got, plan.Reply, want)
		}
	}
}

func TestNewWordingsAreGuessed(t *testing.T) {
	talk := converse(t)
	talk.Expect("get a countdown going for the potatoes, twenty minutes", "timer.set", "20 minutes")
	talk.Expect("we ran out of olive oil so stick it on the shopping list", "list.add", "Added to the shopping list: olive oil.")
	talk.Expect("I can hardly hear a word", "volume.up", "90")
}

func TestACompoundRequestIsOneChange(t *testing.T) {
	talk := converse(t)
	before := talk.Log.Seq()
	talk.Expect("Set a timer for one hour and ten minutes and add milk and bread to the list.", "timer.set", "1 hour and 10 minutes", "milk and bread")
	if talk.Log.Seq() != before+1 || len(timer.List(talk.Log, talk.Now)) != 1 || len(list.All(talk.Log)[0].Items) != 2 {
		t.Fatalf("want one row, one timer and two items: %v", list.All(talk.Log))
	}
	talk.Expect("undo", "control.undo")
	if len(timer.List(talk.Log, talk.Now))+len(list.All(talk.Log)) != 0 {
		t.Error("one undo did not reverse both parts")
	}
	talk.Say("set a timer for five minutes, then add jam to the list")
	talk.Expect("make that ten", "timer.change", "10 minutes")
	talk.Expect("start a timer and put rice on the list", "list.add", "list: rice.", "For how long?")
	talk.Expect("two minutes", "timer.set", "2 minutes")
	talk.Expect("set a bath timer for 9 minutes and turn on the hall light", "timer.set", "Bath timer", "can't do this yet")
}

func TestACorrectionUndoesRedoesAndTeaches(t *testing.T) {
	talk := converse(t)
	talk.Expect("give me a shout in 25 minutes", "timer.set")
	talk.Expect("No, I meant a reminder.", "reminder.set", "Undone")
	if len(timer.List(talk.Log, talk.Now)) != 0 {
		t.Error("the timer still runs")
	}
	if got := talk.Plan("please give me a shout in two hours").Skill; got != "reminder.set" {
		t.Errorf("the taught wording goes to %q", got)
	}
	talk.Expect("undo", "control.undo")
	if got := talk.Plan("give me a shout in 25 minutes").Skill; got != "timer.set" || len(timer.List(talk.Log, talk.Now)) != 1 {
		t.Errorf("undoing left the lesson (%s) or lost the timer", got)
	}
	talk.Expect("set an alarm for 4 pm", "alarm.set")
	talk.Expect("sorry, I meant a reminder", "reminder.set", "Undone")
	talk.Expect("set an alarm for 5 pm", "alarm.set")
}

func TestLists(t *testing.T) {
	talk := skilltest.New(t, skills.All()...)
	talk.Expect("add tomatoes, mac and cheese and 2 lemons to my grocery list", "list.add", "tomatoes, mac and cheese and 2 lemons")
	talk.Expect("and eggs", "list.add", "to the grocery list: eggs")
	talk.Expect("and why is the sky blue", "")
	talk.Expect("put go to the bank on my to-do list", "list.add", "to-do list: go to the bank")
	talk.Expect("take the tomato off the list", "list.remove", "from the grocery list: tomatoes")
	talk.Expect("are eggs on my shopping list?", "list.check", "Yes")
	talk.Expect("add eggs", "list.add", "Already")
	talk.Expect("what's on it", "list.read", "3 items")
	talk.Expect("what lists do I have", "list.names", "grocery and to-do")
	talk.Expect("clear the list", "list.clear", "Which list?")
	talk.Expect("the grocery list", "list.clear", "3 items", "undo")
	talk.Expect("undo that", "control.undo")
	talk.Expect("read the grocery list", "list.read", "mac and cheese, 2 lemons and eggs")
	talk.Expect("make a new list", "list.create", "call it?")
	talk.Expect("camping", "list.create", "camping")
	talk.Expect("add something to the list", "list.add", "What should I add?")
	talk.Expect("a tent", "list.add", "camping list: a tent")
	talk.Expect("delete the camping list", "list.delete", "undo")
	if all := list.All(talk.Log); len(all) != 2 {
		t.Errorf("lists: %v", all)
	}
}

func TestNotesKeepTheWords(t *testing.T) {
	talk := skilltest.New(t, skills.All()...)
	talk.Expect("Note that Ines is waiting for me", "note.add")
	talk.Expect("take a note", "note.add", "What's the note?")
	talk.Expect("So the <b>valve</b> costs $5; ask Bo!", "note.add")
	if all := note.All(talk.Log); len(all) != 2 || all[0].Text != "Ines is waiting for me" || all[1].Text != "So the <b>valve</b> costs $5; ask Bo!" {
		t.Fatalf("notes: %v", all)
	}
	talk.Expect("read my note about ines", "note.read", "1 note", "waiting")
	talk.Expect("delete it", "note.delete", "Ines")
	talk.Expect("delete all my notes", "note.clear", "1 note", "undo")
}

func TestVolumeAndSpeed(t *testing.T) {
	talk := skilltest.New(t, skills.All()...)
	talk.Expect("set the volume to 35%", "volume.set", "35 percent")
	talk.Expect("turn it up a bit", "volume.up", "45 percent")
	talk.Expect("mute", "volume.mute")
	talk.Expect("unmute", "volume.unmute", "45 percent")
	talk.Expect("volume 400", "volume.set", "I can't")
	talk.Expect("turn the volume down to three", "volume.set", "30 percent")
	talk.Expect("speak more slowly", "volume.slower", "85 percent")
	talk.Expect("undo", "control.undo")
	talk.Expect("what's the volume", "volume.status", "Volume, 30 percent. Speed, 100 percent.")
	talk.Expect("say that again", "control.repeat", "Volume, 30 percent.")
}

func TestDecidingAnyWordsChangesNothing(t *testing.T) {
	talk := skilltest.New(t, skills.All()...)
	talk.Doubt = func(string) float64 { return 5 }
	words := strings.Fields(`set add a timer for to my list and then note that no i meant volume remove from 5 ten minutes % - , . ' ? ( é İ 時 1e99 it`)
	talk.Say("set a timer for five minutes and add jam to the list")
	seq := talk.Log.Seq()
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 12).Draw(t, "words"), " ")
		if a, b := talk.Plan(text), talk.Plan(text); a.Skill != b.Skill || a.Reply != b.Reply || talk.Log.Seq() != seq {
			t.Fatalf("%q: %q, then %q", text, a.Reply, b.Reply)
		}
	})
	long := strings.Repeat("add jam to the pot and ", 400) + "stir"
	if plan := talk.Plan("take a note: " + long); plan.Slots.Label != long {
		t.Errorf("a long note went to %q", plan.Skill)
	}
}
