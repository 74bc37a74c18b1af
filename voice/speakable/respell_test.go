package speakable

import "testing"

func TestTaughtWordsAreRespelled(t *testing.T) {
	taught := map[string]string{
		"Siobhan": "sh-VAWN", "Zoë": "zoh ee", "O'Shea": "oh shay", "Jean-Luc": "zhon look", "Ng": "ing",
		"SQL": "sequel", "ing": "wrong",
	}
	for written, want := range map[string]string{
		"Call **Siobhan** at 5 pm.":      "Call shuh-vawn at " + Text("5 pm."),
		"Siobhan's and Zoë’s list":       "shuh-vawn's and zoh ee’s list",
		"Jean-Luc O'Shea-Ng, not Jean.":  "zhon look oh shay-ing, not Jean.",
		"Siobhans is another word, Zoë!": "Siobhans is another word, zoh ee!",
		"The SQL course":                 "The sequel course",
	} {
		if got := Respell(Text(written), func(word string) string { return taught[word] }); got != want {
			t.Errorf("%q is said as %q, want %q", written, got, want)
		}
	}
}
