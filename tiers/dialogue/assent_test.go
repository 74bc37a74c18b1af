package dialogue

import "testing"

func TestReadAssent(t *testing.T) {
	for want, texts := range map[Assent][]string{
		Yes:    {"Yes.", "yeah go ahead", "yes please", "ok, do it", "Yes, forget it all"},
		Okay:   {"okay", "Sure, thanks", "that looks good", "all right then"},
		Thanks: {"thanks", "Thank you, Max", "please"},
		No:     {"no", "No thanks.", "nah, don't bother", "not now"},
		Cancel: {"never mind", "no, forget it", "it doesn't matter"},
		Neither: {
			"", "yes no", "yes but only the first", "no, make it ten", "okay so what time is it", "yesterday",
			"forget everything", "oh",
		},
	} {
		for _, text := range texts {
			if got := ReadAssent(text); got != want {
				t.Errorf("%q is %d, want %d", text, got, want)
			}
		}
	}
}
