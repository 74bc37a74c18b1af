package lookup

import "testing"

func TestTheSurestMarkAnswersUnlessAnotherRivalsIt(t *testing.T) {
	marked := func(words string, margin float64) mark { return mark{words: words, margin: margin} }
	for _, c := range []struct {
		name  string
		marks []mark
		want  string
	}{
		{"no mark", nil, ""},
		{"a doubtful one", []mark{marked("Lima", 4)}, ""},
		{"a surer one in a later passage", []mark{marked("Cusco", 6), marked("Lima", 13)}, "Lima"},
		{"two that differ", []mark{marked("Cusco", 12), marked("Lima", 13)}, ""},
		{"two that agree", []mark{marked("Lord Byron", 13), marked("Byron", 12)}, "Lord Byron"},
		{"a number within another", []mark{marked("1850", 13), marked("18", 12)}, ""},
	} {
		got := ""
		if m := surest(c.marks); m != nil {
			got = m.words
		}
		if got != c.want {
			t.Errorf("%s: the answer is %q, want %q", c.name, got, c.want)
		}
	}
}
