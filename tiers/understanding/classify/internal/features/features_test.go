package features

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"Okay, it’s 6:30 p.m.!":         "okay|it's|6:30|p.m",
		`add "milk,eggs" (£1,500.50)`:   "add|milk|eggs|£1,500.50",
		"to-do — .5 of 20% at o'clock?": "to-do|.5|of|20%|at|o'clock",
		"2+2=":                          "2|+|2|=",
		" ?! ":                          "",
	} {
		if got := strings.Join(Texts(Split(text)), "|"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
