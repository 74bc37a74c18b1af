package wake

import "testing"

func TestFind(t *testing.T) {
	// The recogniser finds these wordings about as likely as what it wrote, and no others.
	doubt := func(wording string) float64 {
		if wording == "Max, how late is it?" || wording == "Max, stop the timer." ||
			wording == "Max, nine times six" || wording == "Max add tea." {
			return 1
		}
		return 20
	}
	const asleep = "(asleep)"
	for text, want := range map[string]string{
		"Max, open the list.":              "open the list.",
		"max what's the date":              "what's the date",
		"Hey Max. Is it late?":             "Is it late?",
		"Haymax, is it late?":              "is it late?",
		"Heymax when is lunch":             "when is lunch",
		"Climax, and the end.":             asleep,
		"Max is it late":                   "is it late",
		"How late is it, Max?":             "How late is it",
		"That was dull. OK Max, undo that": "undo that",
		"By then, Max, stop the timer.":    "stop the timer.",
		"My cousin, Max, lives in Hull.":   asleep,
		"Round and round - Max stop it.":   "stop it.",
		"Max.":                             "",
		"Hey, Max!":                        "",
		"Backs how late is it?":            "how late is it?",
		"Mac add tea.":                     "add tea.",
		"Max stopped the timer.":           "stop the timer.",
		"Max nine times six":               "nine times six",
		"Marks, please sit down.":          asleep,
		"Max is a good dog.":               asleep,
		"Max speed is ninety.":             asleep,
		"Turn it up to the max.":           asleep,
		"I told Max, and he laughed.":      asleep,
		"Maximum, please.":                 asleep,
		"":                                 asleep,
	} {
		got, found := Find(text, "Max", doubt)
		if !found {
			got = asleep
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
	if got, found := Find("Hey, Juno, stop.", "Hey Juno", nil); !found || got != "stop." {
		t.Errorf("a name of two words gave %q", got)
	}
}
