package recognize

import "testing"

func TestOnlyAnOpeningHesitationIsPassedOver(t *testing.T) {
	v := &vocabulary{pieces: []string{wordStart + "U", "h", wordStart + "set", "p"}}
	for _, c := range []struct {
		tokens []int64
		want   int
	}{{[]int64{0, 1, 2}, 2}, {[]int64{0, 1}, 0}, {[]int64{0, 3, 2}, 0}, {[]int64{2, 0, 1, 2}, 0}} {
		if got := v.hesitation(c.tokens); got != c.want {
			t.Errorf("%q has %d tokens of hesitation, want %d", v.decode(c.tokens), got, c.want)
		}
	}
}
