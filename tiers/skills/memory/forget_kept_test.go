package memory_test

import (
	"testing"
	"time"

	"max/tiers/skills/alarm"
	"max/tiers/skills/list"
	"max/tiers/skills/memory"
	"max/tiers/skills/note"
	"max/tiers/skills/skill"
)

func TestForgettingACodeTakesWhatElseHoldsIt(t *testing.T) {
	h := newHome(t)
	h.skills = []skill.Skill{note.New(h.log), list.New(h.log), alarm.New(h.log, h.DateOf)}
	kept := skill.Keeps(h.skills)
	h.start(func(c *memory.Config) { c.Kept = kept })
	h.tell("the garage code is 739154")
	h.mustDo("note.add", map[string]any{"text": "Quillon gets in with 739154"})
	h.mustDo("note.add", map[string]any{"text": "paint the garage"})
	h.mustDo("list.add", map[string]any{"list": "to-do", "items": []string{"change 739154", "order part 7391540"}})
	h.say("remind me tomorrow at 9 am to text 739154 to the plumber")

	loss, err := h.Forgetting(t.Context(), []string{h.facts(false)[0].ID})
	if h.must(err); len(loss.Kept) != 3 {
		t.Fatalf("%+v", loss)
	}
	h.expect("forget the garage code", "your notes", "list", "your reminders", "!paint", "!order part")
	h.say("no")
	if left := kept(time.Now()); len(left) != 5 {
		t.Fatalf("a no took something: %+v", left)
	}
	h.say("forget the garage code")
	h.expect("yes", "Forgotten")
	if left := kept(time.Now()); len(left) != 2 {
		t.Errorf("left: %+v", left)
	}
	for _, word := range []string{"quillon", "plumber", "change 739154"} {
		if found := h.traces(word); len(found) > 0 {
			t.Errorf("%q is still in %q", word, found)
		}
	}
}
