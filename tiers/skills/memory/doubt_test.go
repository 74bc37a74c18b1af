package memory_test

import (
	"testing"

	"max/tiers/skills/memory"
	"max/tiers/turn"
)

func TestACorrectionReplacesOnlyThePartThatItNames(t *testing.T) {
	h := newHome(t)
	const train = "My train leaves on Friday at 7 am from platform 3"
	id := resultOf[memory.Answer](h, h.mustDo("memory.remember", memory.Telling{Text: train})).Facts[0]
	if r, err := h.do("memory.correct", memory.Correction{ID: id, Text: "coach 9"}); err == nil {
		t.Fatalf("a value for no part was taken: %s", r.Reply)
	}
	for _, row := range [][2]string{
		{"platform 11", "Your train leaves on Friday at 7 am from platform 11."},
		{"from platform 2b", "Your train leaves on Friday at 7 am from platform 2b."},
		{"Sunday", "Your train leaves on Sunday at 7 am from platform 2b."},
	} {
		got := resultOf[memory.Answer](h, h.mustDo("memory.correct", memory.Correction{ID: id, Text: row[0]}))
		if id = got.Facts[0]; got.Saved != row[1] {
			t.Errorf("%q saved %q", row[0], got.Saved)
		}
	}
}

func TestASecondThoughtIsNotStoredAsSaid(t *testing.T) {
	h := newHome(t)
	for _, text := range []string{
		"remember that Pia can't have nuts no wait it's sesame she can't have",
		"remember the bins go out on Monday or rather it is the glass that does",
		"my son is allergic to wasps no sorry it is bees he is allergic to",
	} {
		if r := h.expect(text, "once more"); r.Status != turn.Asked || len(h.facts(true)) > 0 {
			t.Fatalf("%q: %s", text, r.Reply)
		}
		h.say("never mind")
	}
	h.say("remember that Pia can't have nuts no wait it is sesame she can't have")
	h.expect("Pia can't have sesame", "Got it", "!nuts")
	h.expect("remember that there is no wait at the clinic on Mondays", "!once more")
}
