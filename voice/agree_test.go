package voice

import "testing"

func TestRecognisersAgreeHoweverTheySpellATime(t *testing.T) {
	for _, pair := range [][2]string{
		{"It is at four o five p m.", "It is at four oh five PM"},
		{"Wake me at six thirty a. M.", "Wake me at 6:30 am"},
		{"at seven p.m. today", "at seven p m today"},
	} {
		if !agree(pair[0], pair[1]) {
			t.Errorf("%q is not %q", asSpoken(pair[0]), asSpoken(pair[1]))
		}
	}
	if agree("at four p m", "at four a m") {
		t.Error("the halves of the day agree")
	}
}
