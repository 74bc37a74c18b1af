package extract

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"max/audit"
	"max/audit/audittest"
	"max/internal/embed"
	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/retrieval"
)

var refit = flag.Bool("refit", false, "fit weights.json to testdata")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func needModels(t testing.TB) {
	testkit.Models(t, modelfiles.Embedder, modelfiles.Reader, modelfiles.Ranker)
}

func libraryOf(t testing.TB, dir string) *retrieval.Library {
	needModels(t)
	library := retrieval.Open(audittest.Open(t), retrieval.Config{Embedder: embed.Shared()})
	t.Cleanup(func() { _ = library.Close() })
	must(t, library.Read(t.Context(), audit.CommandLine, []string{dir}, nil))
	return library
}

func unpack(t testing.TB, name string) (dir string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	must(t, err)
	dir = t.TempDir()
	must(t, txtar.Write(archive, dir))
	return dir
}

// trial is a question of testdata, as it was answered.
type trial struct {
	query  Query
	want   *regexp.Regexp // nil if the files do not answer it
	answer *Answer
}

func (tr trial) rightly(text string) bool { return tr.want != nil && tr.want.MatchString(text) }

// right judges the few words if there are any, and else all that is said.
func (tr trial) right() bool {
	if tr.answer.Words != "" {
		return tr.rightly(tr.answer.Words)
	}
	return tr.rightly(tr.answer.Say(time.Now()))
}

// try asks each question of a file. One that starts with "+" follows the one before.
func try(t testing.TB, library *retrieval.Library, name string) (trials []trial) {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	for row := range strings.Lines(string(data)) {
		text, want, _ := strings.Cut(strings.TrimSuffix(row, "\n"), "\t")
		text, follows := strings.CutPrefix(text, "+")
		tr := trial{query: Query{Question: text}}
		if want != "" {
			tr.want = regexp.MustCompile("(?i)" + want)
		}
		if follows && trials[len(trials)-1].answer != nil {
			last := trials[len(trials)-1]
			cited := last.answer.Quotes[0]
			earlier := Earlier{Question: last.query.Question, Words: last.answer.Words, Quote: cited.Quote}
			tr.query.Topic = cited.Path
			if question, leans := earlier.FollowUp(text); leans {
				tr.query.Question, tr.query.After = question, earlier.Question
			}
		}
		tr.answer, err = Reader{}.FromLibrary(t.Context(), library, tr.query)
		must(t, err)
		trials = append(trials, tr)
	}
	return trials
}

// score logs the failures, and gives the percentages of answerable questions that were answered
// rightly, of the others that were left alone, and of sure answers that were right.
func score(t testing.TB, trials []trial) (answered, declined, sureRight float64) {
	var answerable, sure float64
	for _, tr := range trials {
		answerable += oneIf(tr.want != nil)
		switch {
		case tr.answer == nil && tr.want == nil:
			declined++
		case tr.answer == nil:
			t.Logf("no answer: %s", tr.query.Question)
		case tr.right():
			answered++
			sure, sureRight = sure+oneIf(tr.answer.Sure()), sureRight+oneIf(tr.answer.Sure())
		default:
			sure += oneIf(tr.answer.Sure())
			t.Logf("wrong at %.2f: %s: %s", tr.answer.Chance, tr.query.Question, tr.answer.Say(time.Now()))
		}
	}
	unanswerable := float64(len(trials)) - answerable
	t.Logf("right %v of %v; declined %v of %v; sure and right %v of %v",
		answered, answerable, declined, unanswerable, sureRight, sure)
	return 100 * answered / answerable, 100 * declined / unanswerable, 100 * sureRight / sure
}

func TestEveryday(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads for a minute")
	}
	library := libraryOf(t, unpack(t, "files.txtar"))
	trials := try(t, library, "questions.tsv")
	if *refit {
		fitted := fit(examplesOf(t, library, trials))
		data, err := json.MarshalIndent(fitted, "", "\t")
		must(t, err)
		must(t, os.WriteFile("weights.json", append(data, '\n'), 0o644))
		weights = func() features { return fitted }
		trials = try(t, library, "questions.tsv")
	}
	if answered, declined, sureRight := score(t, trials); answered < 80 || declined < 88 || sureRight < 98 {
		t.Errorf("%.0f%% answered, %.0f%% declined, %.0f%% of sure answers right", answered, declined, sureRight)
	}
}

type example struct {
	features features
	right    bool
}

// examplesOf gives every candidate that the questions lead to.
func examplesOf(t testing.TB, library *retrieval.Library, trials []trial) (examples []example) {
	for _, tr := range trials {
		passages, err := search(t.Context(), library, tr.query)
		must(t, err)
		r := Reader{}.begin(t.Context(), tr.query, passages)
		if len(r.windows) == 0 || tr.answer != nil && (len(tr.answer.Items) > 0 || tr.answer.Earlier != "") {
			continue
		}
		must(t, r.rank())
		candidates, err := r.read()
		must(t, err)
		for _, c := range candidates {
			right := tr.rightly(c.words) || c.words == "" && tr.rightly(c.line.plain)
			examples = append(examples, example{features: c.features, right: right})
		}
	}
	return examples
}

// fit is logistic regression by gradient descent, with a penalty on large weights.
func fit(examples []example) features {
	const rounds, step, penalty = 1500, 1.5, 0.3
	fitted := features{}
	for range rounds {
		slope := features{}
		for _, e := range examples {
			miss := oneIf(e.right) - e.features.chance(fitted)
			for name, value := range e.features {
				slope[name] += miss * value
			}
		}
		for name := range slope {
			fitted[name] += step * (slope[name] - penalty*fitted[name]) / float64(len(examples))
		}
	}
	for name, weight := range fitted {
		fitted[name] = math.Round(100*weight) / 100
	}
	return fitted
}
