package speakable

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"max/internal/testkit"
)

var spokenAs = map[string]string{
	"It cost $500 in 1908.":        "It cost five hundred dollars in nineteen oh eight.",
	"Dr. Lee is free at 4:05 pm.":  "Doctor Lee is free at four oh five PM.",
	"Come at 7 a.m. Then we eat.":  "Come at seven AM. Then we eat.",
	"About 3.5 km, or 1,000 steps": "About three point five kilometers, or one thousand steps",
	"£4.01 and €2.5m":              "four pounds and one penny and two point five million euros",

	"-7°C, 40% of 2 1/2 tsp":          "minus seven degrees Celsius, forty percent of two and a half teaspoons",
	"On March 3, 2021 and 2024-11-09": "On March third, twenty twenty-one and November ninth, twenty twenty-four",
	"the 22nd of the 1970s":           "the twenty-second of the nineteen seventies",

	"See https://example.org/a-b?x=1.": "See example dot org slash a dash b.",
	"Mail jo.k@example.com!":           "Mail jo dot k at example dot com!",
	"Ring (415) 555-0132":              "Ring four one five, five five five, zero one three two",
	"The gate code is 4821.":           "The gate code is four eight two one.",

	"1200 people ran 10-15 km/h": "one thousand two hundred people ran ten to fifteen kilometers per hour",
	"6 * 7 = 42":                 "six times seven equals forty-two",
	"Henry VIII, World War II":   "Henry the eighth, World War two",

	"St. Paul lives on Oak St. in the U.S.":       "Saint Paul lives on Oak Street in the US.",
	"Fruit, e.g. figs, etc.":                      "Fruit, for example figs, et cetera.",
	"<think>2 + 2\nhm</think>**Four** 🎉!":         "Four!",
	"# Plan\n- buy `milk`\n- call _Jo_\n\nDone":   "Plan. buy milk. call Jo. Done",
	"Run:\n```sh\nrm x\n```\nSee [it](http://a).": "Run: See it.",
	"1. Boil\n2. Stir":                            "one: Boil. two: Stir",
	"| a | b |\n|---|---|\n| c | d |":             "a, b, c, d,",
	"a line that\nwraps":                          "a line that wraps",
	"No. It's Zoë's well-known café.":             "No. It's Zoë's well-known café.",
	"👍🏽 ***":                                      "",
}

func TestText(t *testing.T) {
	for written, want := range spokenAs {
		if got := Text(written); got != want {
			t.Errorf("%q\n got %q\nwant %q", written, got, want)
		}
	}
}

func split(chunks ...string) (written []string) {
	var s Splitter
	for _, chunk := range chunks {
		for _, c := range s.Write(chunk) {
			written = append(written, c.Written)
		}
	}
	return written
}

func TestClausesAreReleasedEarly(t *testing.T) {
	for text, want := range map[string][]string{
		"The sky looks blue because air ":                {"The sky looks blue"},
		"Yes, it ":                                       {"Yes,"},
		"Ask Dr. Lee. He ":                               {"Ask Dr. Lee."},
		"On July 4, 1776, it ":                           {"On July 4, 1776,"},
		"It is 3.":                                       nil,
		"Your timer is set for five minutes.":            nil,
		"Seven tall green trees stood near old walls":    {"Seven tall green trees stood near"},
		"Light from the sun is scattered by the air and": {"Light from the sun"},
	} {
		if got := split(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestInAHurryAClauseEndsWhereItCan(t *testing.T) {
	for text, want := range map[string]string{
		"Bees store their honey ": "", "Bees eat stored honey ": "Bees eat stored", "The ridge is 2": "The ridge is",
		"It opens on July 4": "It opens on", "about 12 miles (": "about 12 miles", "The lamp is red.": "",
		"8,849 metres (": "8,849 metres", "(29,032 feet) ": "(29,032 feet)", "8,849 ": "", "12 km ": "",
	} {
		got := ""
		for _, clause := range (&Splitter{Hurry: true}).Write(text) {
			got += clause.Written
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

func TestChunkingNeverChangesTheWords(t *testing.T) {
	pieces := strings.Fields("and the is of in tree runs Paris It No. 5 12, 1999 kg lb. sq ft May Jan. pm p.m. " +
		"million metres (12 feet) - x * = , . <think> </think> ``` St. I A.")
	pieces = append(pieces, "\n", "\n\n")
	for written := range spokenAs {
		pieces = append(append(pieces, written), strings.Fields(written)...)
	}
	slices.Sort(pieces)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 5, 40).Draw(t, "pieces"), " ")
		var s Splitter
		var clauses []Clause
		for rest := text; rest != ""; {
			n := min(rapid.IntRange(1, 30).Draw(t, "bytes"), len(rest))
			s.Hurry = rapid.Bool().Draw(t, "hurry")
			clauses, rest = append(clauses, s.Write(rest[:n])...), rest[n:]
		}
		var got []string
		for _, c := range append(clauses, s.Flush()...) {
			if len(words(c.Spoken)) == 0 || strings.ContainsAny(c.Spoken, "0123456789*`<>#") {
				t.Fatalf("unspeakable clause %q", c)
			}
			got = append(got, words(c.Spoken)...)
		}
		if want := words(Text(text)); !slices.Equal(got, want) {
			t.Fatalf("%q\n got %q\nwant %q\n%q", text, got, want, clauses)
		}
	})
}

// BenchmarkWrittenToSpoken compares letters only, and ignores "and", which is
// optional inside numbers. Odd lines were read during development, even ones not.
func BenchmarkWrittenToSpoken(b *testing.B) {
	files, _ := filepath.Glob(filepath.Join(testkit.Data(b, "phrases", "written-to-spoken"), "*.txt"))
	letters := func(s string) string {
		return strings.Join(slices.DeleteFunc(words(s), func(w string) bool { return w == "and" }), "")
	}
	var same, all [2]float64
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			b.Fatal(err)
		}
		for i, line := range strings.Split(string(data), "\n") {
			if written, want, ok := strings.Cut(line, "~"); ok {
				all[i%2]++
				if letters(Text(written)) == letters(want) {
					same[i%2]++
				} else if i%2 == 0 && testing.Verbose() {
					b.Logf("%s: %s", line, Text(written))
				}
			}
		}
	}
	b.ReportMetric(100*same[0]/all[0], "%same-studied")
	b.ReportMetric(100*same[1]/all[1], "%same-unseen")
	b.ReportMetric(all[0]+all[1], "cases")
}
