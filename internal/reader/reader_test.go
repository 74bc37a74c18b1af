package reader

import (
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"max/internal/modelfiles"
	"max/internal/testkit"
)

const notice = "The ferry to Åland leaves from pier 4 at 9:15. A return ticket costs €38.50, and bicycles go free."

func models(t testing.TB) {
	t.Helper()
	testkit.Models(t, modelfiles.Embedder, modelfiles.Reader, modelfiles.Ranker)
	if err := Load(); err != nil {
		t.Fatal(err)
	}
}

func TestFindGivesTheWordsOrAMarginBelowZero(t *testing.T) {
	models(t)
	for question, want := range map[string]string{
		"How much is a return ticket?":     "€38.50",
		"Where does the ferry leave from?": "pier 4",
		"Who is the captain?":              "",
	} {
		span, err := Find(t.Context(), question, "Timetable.", notice)
		got := notice[span.Start:span.End]
		if err != nil || (span.Margin > 0) != (want != "") || want != "" && got != want {
			t.Errorf("%s: got %q, %+v, %v", question, got, span, err)
		}
	}
}

func TestFindTakesAnyText(t *testing.T) {
	models(t)
	for _, text := range []string{"", " \n", "...", "\xff\xfe 12 \xc3", "<s></s>", strings.Repeat("語", 9000)} {
		span, err := Find(t.Context(), text, text, text)
		if err != nil || span.Start > span.End || span.End > len(text) {
			t.Errorf("%.20q: got %+v, %v", text, span, err)
		}
	}
}

func TestRelevanceTellsWhatATextIsAbout(t *testing.T) {
	models(t)
	near, _ := Relevance(t.Context(), "what does the boat to aland cost", notice)
	far, err := Relevance(t.Context(), "how do I descale a kettle", notice)
	if err != nil || near < 2 || far > -8 {
		t.Errorf("got %v and %v, %v", near, far, err)
	}
}

func TestTokensAreRoBERTas(t *testing.T) {
	models(t)
	tokens, err := sharedTokenizer()
	if err != nil {
		t.Fatal(err)
	}
	ids, bounds := tokens.encode("Hello world", 9)
	if !slices.Equal(ids, []int64{31414, 232}) || !slices.Equal(bounds, []int{0, 5, 11}) {
		t.Errorf("got %v at %v", ids, bounds)
	}
}

func TestADamagedGraphIsMadeAgain(t *testing.T) {
	models(t)
	for _, e := range []*encoder{finder, ranker} {
		d := e.design
		t.Setenv("MAX_MODELS", t.TempDir())
		if err := os.MkdirAll(d.files.Path(""), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(d.keptAt(), []byte("damaged"), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := d.converted(e.weights)
		kept, _ := os.ReadFile(d.keptAt())
		if sum := crc32.ChecksumIEEE(kept); err != nil || sum != d.checksum {
			t.Errorf("the %s graph has the checksum %#x: %v", d.files.Name, sum, err)
		}
	}
}

func BenchmarkFind(b *testing.B) {
	models(b)
	for b.Loop() {
		_, _ = Find(b.Context(), "How much is a return ticket?", "", strings.Repeat(notice, 3))
	}
}

func BenchmarkRelevance(b *testing.B) {
	models(b)
	for b.Loop() {
		_, _ = Relevance(b.Context(), "How much is a return ticket?", strings.Repeat(notice, 3))
	}
}
