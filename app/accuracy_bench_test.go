package app_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/antzucaro/matchr"

	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/voice/speakable"
)

var word = regexp.MustCompile(`[a-z]+('[a-z]+)?`)

// normalized is text as lower-case words, with numbers and titles spelt out.
func normalized(text string) string {
	return strings.Join(word.FindAllString(strings.ToLower(speakable.Text(text)), -1), " ")
}

func transcripts(b testing.TB, set string) map[string]string {
	b.Helper()
	table, err := os.ReadFile(testkit.Data(b, "speech", set, "transcripts.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	said := map[string]string{}
	for line := range strings.Lines(string(table)) {
		file, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		said[file] = text
	}
	return said
}

func wordErrors(said, heard string) (wrong, all int) {
	// Each word becomes one letter, so that the edit distance counts words.
	letters := map[string]rune{}
	spell := func(text string) (spelt []rune) {
		for w := range strings.FieldsSeq(normalized(text)) {
			if letters[w] == 0 {
				letters[w] = rune(0x100 + len(letters))
			}
			spelt = append(spelt, letters[w])
		}
		return spelt
	}
	return matchr.Levenshtein(string(spell(said)), string(spell(heard))), len(spell(said))
}

func BenchmarkWordError(b *testing.B) {
	for _, recognizer := range []string{"fast", "accurate"} {
		b.Run(recognizer, func(b *testing.B) { measureWordError(b, recognizer) })
	}
}

func measureWordError(b *testing.B, recognizer string) {
	if recognizer == "accurate" && !modelfiles.Accurate.Present() {
		b.Skip("the accurate recogniser is a download of 2.5 GB, which `max setup` gets")
	}
	p, heard := newProgram(b), map[string]string{}
	p.run("config", "set", "voice.recognizer", recognizer)
	for _, r := range p.hear(append([]string{"--dry-run"}, clips(b, "read")...)...) {
		heard[filepath.Base(r.File)] += " " + r.Heard
	}
	var wrong, all int
	for file, said := range transcripts(b, "read") {
		errors, words := wordErrors(said, heard[file])
		wrong, all = wrong+errors, all+words
	}
	b.ReportMetric(100*float64(wrong)/float64(all), "%word-error")
	b.ReportMetric(0, "ns/op")
}
