package phrase

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestFluent(t *testing.T) {
	for _, row := range examples(t, "fluent.txt") {
		said, want := row[0], row[1]
		if want == "" {
			want = said
		}
		if got := Fluent(said); got != want {
			t.Errorf("%q: got %q, want %q", said, got, want)
		}
	}
}

func TestFluentKeepsWhiteSpace(t *testing.T) {
	const said, want = "  Note:\tbuy  um rice,\nand beans!! ", "  Note:\tbuy rice,\nand beans!! "
	if got := Fluent(said); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

const (
	plainWords = `set add a an the to at on for in of list milk oat rice Ann six ten twenty five 7 6:30 3rd minutes
		hour half pm p.m. Monday tomorrow June one off up is not password é ½ " ' $5 -- —`
	disfluentWords = `um uh er Um ER like no sorry wait actually oh I mean make that it scratch ti- you know`
)

func sentences(words string) *rapid.Generator[string] {
	word := rapid.SampledFrom(strings.Fields(words))
	gap := rapid.SampledFrom([]string{" ", " ", " ", " ", ", ", ", ", ". ", "  ", "\n", "... ", "—", " - ", "? "})
	return rapid.Custom(func(t *rapid.T) string {
		var text strings.Builder
		for _, w := range rapid.SliceOfN(word, 0, 25).Draw(t, "words") {
			text.WriteString(w + gap.Draw(t, "gap"))
		}
		return text.String()
	})
}

func TestFluentIsIdempotent(t *testing.T) {
	texts := rapid.OneOf(sentences(plainWords+" "+disfluentWords), sentences("at six no um , 7 the"), rapid.String())
	rapid.Check(t, func(t *rapid.T) {
		text := texts.Draw(t, "text")
		once := Fluent(text)
		if twice := Fluent(once); twice != once || len(once) > len(text) {
			t.Fatalf("%q gave %q, then %q", text, once, twice)
		}
	})
}

func TestFluentLeavesFluentTextAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// No word comes twice, so nothing is a stutter.
		words := rapid.Permutation(strings.Fields(plainWords)).Draw(t, "words")
		gap := rapid.SampledFrom([]string{" ", ", ", ".  ", "\t"}).Draw(t, "gap")
		text := strings.Join(words[:rapid.IntRange(0, len(words)).Draw(t, "length")], gap)
		if got := Fluent(text); got != text {
			t.Fatalf("%q became %q", text, got)
		}
	})
}

func BenchmarkFluent(b *testing.B) {
	const untidy = "um, wake me at six, no wait, half past seven on on the the 3rd. "
	for _, c := range []struct{ name, text string }{
		{"tidy", "remind me to ring the dentist tomorrow at half past nine"},
		{"untidy", untidy},
		{"1000", strings.Repeat(untidy, 1000/len(untidy))},
		{"10000", strings.Repeat(untidy, 10000/len(untidy))},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				Fluent(c.text)
			}
		})
	}
}
