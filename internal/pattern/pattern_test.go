package pattern

import (
	"maps"
	"testing"
)

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"What’s on my To-Do list?":       "what is on my to do list",
		"a 5-minute timer, at 4:30 p.m.": "a 5 minute timer at 4:30 p.m",
		"milk,eggs":                      "milk eggs", "1,000 - .5 + -2": "1,000 - .5 + -2", `"don't"`: "do not",
	} {
		if got := Plain(text); got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSlotsKeepTheirSpelling(t *testing.T) {
	p := Must(`(give|hand) [the] {thing} to {who:short}`)
	kinds := Kinds{"short": func(text string) bool { return len(text) < 5 }}
	got, _ := NewSentence("Hand the Key to Room 4 to Bo.", kinds).Slots(p)
	if want := map[string]string{"thing": "Key to Room 4", "who": "Bo"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, ok := NewSentence("never hand it to Bo", kinds).Slots(p); ok {
		t.Error("part of a sentence matched")
	}
}

func TestFaultyPhrasingsAreRefused(t *testing.T) {
	for _, text := range []string{"(a|b", "a]", "[a)", "<unknown>"} {
		if _, err := Parse(text, nil); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
