package classify_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/tiers/understanding/classify"
)

func read(t testing.TB, text, after string) classify.Guess {
	t.Helper()
	testkit.Models(t, modelfiles.Embedder)
	guess, err := classify.Shipped().Classify(text, after)
	if err != nil {
		t.Fatal(err)
	}
	return guess
}

func examplesIn(text string) ([]classify.Example, error) {
	return classify.ReadExamples(fstest.MapFS{"examples.txt": {Data: []byte(text)}})
}

func TestReadExamples(t *testing.T) {
	got, err := examplesIn("// A comment.\r\n# talk\r\nhello\r\n\r\n# list.add after list\r\n[é](item) and [b](item)")
	want := []classify.Example{
		{Class: "talk", Text: "hello"},
		{Class: "list.add", After: "list", Text: "é and b", Spans: []classify.Span{
			{Slot: "item", Start: 0, End: 2}, {Slot: "item", Start: 7, End: 8},
		}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := classify.ReadExamples(fstest.MapFS{}); got != nil || err != nil {
		t.Errorf("without a file: got %v, %v", got, err)
	}
	for _, broken := range []string{"no heading", "# list.add\nadd [milk(item)"} {
		if _, err := examplesIn(broken); err == nil {
			t.Errorf("%q was accepted", broken)
		}
	}
}

func TestSentencesAreUnderstoodAsTypedAndAsHeard(t *testing.T) {
	const sentences = `
# timer.set
Could you start a timer for [nineteen minutes](when) for the [gnocchi](label)?
# reminder.set
Remind me [on Thursday at four](when) to [collect Zoë's cello](label).
# list.add
Put [capers](item), [two limes](item) and [tinfoil](item) on the [shopping](list) list.
# statement lasting
[My accountant is called Ingrid Olsen](fact).
# question personal
What's the code for my bike shed?
# question general
Why do flamingos stand on one leg?
# emergency medical
My neighbour has collapsed and isn't breathing!
# talk
Goodness, I'm worn out this evening.
`
	heard := strings.NewReplacer(",", "", "?", "", "!", "", ".\n", "\n").Replace(strings.ToLower(sentences))
	examples, err := examplesIn(sentences + heard)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range examples {
		for _, after := range []string{"", "clock.time", "unheard.of"} {
			guess := read(t, e.Text, after)
			if p, spans := guess.Odds[e.Class], guess.Spans(e.Class); p < 0.5 || !slices.Equal(spans, e.Spans) {
				t.Errorf("%q after %q: %s at %.2f with %v, want %v", e.Text, after, e.Class, p, spans, e.Spans)
			}
		}
	}
}

func TestAFollowUpGoesByTheLastAction(t *testing.T) {
	const text = "get rid of that one"
	for after, class := range map[string]string{
		"timer.set": "timer.cancel", "alarm.set": "alarm.cancel", "reminder.set": "reminder.cancel",
	} {
		with, without := read(t, text, after).Odds[class], read(t, text, "").Odds[class]
		if with < 0.5 || without > 0.5 {
			t.Errorf("%s is %.2f after %s, and %.2f after nothing", class, with, after, without)
		}
	}
}

func TestALongNoteIsWhole(t *testing.T) {
	text := "make a note that " + strings.Repeat("the gutter by the back door leaks and ", 40) + "needs mending"
	spans := read(t, text, "").Spans("note.add")
	if len(spans) == 0 || spans[len(spans)-1].End != len(text) {
		t.Errorf("got %v of %d bytes", spans, len(text))
	}
}

func TestAnyTextGivesOddsAndOrderedSpans(t *testing.T) {
	if spans := (classify.Guess{}).Spans("list.add"); spans != nil {
		t.Errorf("the zero Guess has %v", spans)
	}
	rapid.Check(t, func(r *rapid.T) {
		text := rapid.SampledFrom([]string{"", "add "}).Draw(r, "start") + rapid.String().Draw(r, "text")
		guess, sum := read(t, text, ""), 0.0
		for _, p := range guess.Odds {
			sum += p
		}
		if !(math.Abs(sum-1) < 1e-3) {
			r.Fatalf("the odds add up to %v", sum)
		}
		end := 0
		for _, span := range guess.Spans("list.add") {
			if span.Start < end || span.End <= span.Start || span.End > len(text) {
				r.Fatalf("%v is out of place", span)
			}
			end = span.End
		}
	})
}

func BenchmarkClassify(b *testing.B) {
	const text = "remind me on Thursday at four to collect the cello from the school office"
	read(b, text, "")
	for b.Loop() {
		guess, _ := classify.Shipped().Classify(text, "timer.set")
		guess.Spans("reminder.set")
	}
}
