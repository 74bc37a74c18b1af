package extract

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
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
	"max/retrieval/tables"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func needModels(t testing.TB) {
	testkit.Models(t, modelfiles.Embedder, modelfiles.Reader, modelfiles.Ranker)
}

// trial is a question, with all that was found for it before any weights were used.
type trial struct {
	want       *regexp.Regexp // nil if the files do not answer it
	file       string         // that has the answer, if that is known
	holds      func(*candidate) bool
	figure     *Figure
	reading    *reading
	candidates []*candidate
}

func (tr trial) answerable() bool { return tr.want != nil }

// right reports whether a candidate is a line with the answer.
func (tr trial) right(c *candidate) bool {
	if !tr.answerable() || tr.file != "" && filepath.Base(c.line.passage.Path) != tr.file {
		return false
	}
	if tr.reading.inProse(c.window) && c.words != "" { // only the words are said
		return tr.want.MatchString(c.words) || tr.holds != nil && tr.holds(c)
	}
	return tr.want.MatchString(c.line.spoken())
}

// household is a library, and a conversation about it that always goes on from the right answer.
type household struct {
	testing.TB
	reader  Reader
	library *retrieval.Library

	earlier Earlier
	topic   string
	table   *tables.Result
}

func newHousehold(t testing.TB, r Reader, embedder retrieval.Embedder, dir string) *household {
	needModels(t)
	library := retrieval.Open(audittest.Open(t), retrieval.Config{Embedder: embedder})
	t.Cleanup(func() { _ = library.Close() })
	must(t, library.Read(t.Context(), audit.CommandLine, []string{dir}, nil))
	return &household{TB: t, reader: r, library: library}
}

// unpack writes a household's files, and gives its questions.
func unpack(t testing.TB, path string) (dir, questions string) {
	archive, err := txtar.ParseFile(path)
	must(t, err)
	last := len(archive.Files) - 1
	dir, questions = t.TempDir(), string(archive.Files[last].Data)
	must(t, txtar.Write(&txtar.Archive{Files: archive.Files[:last]}, dir))
	return dir, questions
}

// play asks the questions. Every other conversation starts while the one before is still the topic.
func (h *household) play(questions string) (trials []trial) {
	var file string
	conversations := 0
	for row := range strings.Lines(questions) {
		if name, starts := strings.CutPrefix(row, "#"); starts {
			file, conversations = strings.TrimSpace(name), conversations+1
			if file == "" || conversations%2 == 0 {
				h.topic, h.earlier, h.table = "", Earlier{}, nil
			}
			continue
		}
		text, want, answerable := strings.Cut(strings.TrimSpace(row), " = ")
		tr := h.ask(text)
		if tr.file = file; answerable {
			tr.want = regexp.MustCompile("(?i)" + want)
			h.goOnFrom(tr)
		}
		trials = append(trials, tr)
	}
	return trials
}

var someDay = time.Date(2031, time.October, 1, 10, 0, 0, 0, time.UTC)

func (h *household) ask(text string) trial {
	query := Query{Question: text, Topic: h.topic, Said: h.earlier.Quote, Nearest: true}
	if question, leans := h.earlier.FollowUp(text); leans && h.topic != "" {
		query.Question, query.After = question, h.earlier.Question
	}
	tr := h.try(query)
	for _, earlier := range slices.Compact([]*tables.Result{h.table, nil}) {
		for _, question := range slices.Compact([]string{text, query.Question}) {
			figure, err := FromTables(h.Context(), h.library, question, earlier, someDay)
			must(h, err)
			elsewhere := figure != nil && h.topic != "" && figure.Table.Path != h.topic &&
				(query.After != "" || figure.Vague())
			if tr.figure == nil && figure != nil && len(figure.Rows) > 0 && !elsewhere {
				tr.figure = figure
			}
		}
	}
	return tr
}

func (h *household) try(query Query) (tr trial) {
	passages, err := search(h.Context(), h.library, query)
	must(h, err)
	query.Whole = wholeFrom(h.Context(), h.library)
	if tr.reading = h.reader.begin(h.Context(), query, passages); len(tr.reading.windows) > 0 {
		tr.candidates, err = tr.reading.candidates()
		must(h, err)
	}
	return tr
}

func (h *household) goOnFrom(tr trial) {
	h.earlier, h.table = Earlier{Question: tr.reading.Question}, nil
	paths := Paths(h.Context(), h.library)
	if at := slices.IndexFunc(paths, func(path string) bool { return filepath.Base(path) == tr.file }); at >= 0 {
		h.topic = paths[at]
	}
	if at := slices.IndexFunc(tr.candidates, tr.right); at >= 0 {
		c := tr.candidates[at]
		h.topic, h.earlier.Words, h.earlier.Quote = c.line.passage.Path, c.words, c.line.quote()
	}
	if tr.figure != nil {
		h.table, h.earlier.Words = tr.figure.Result, tr.figure.Words()
	}
}

// tally counts what came of questions.
type tally struct {
	answerable, answered, right, nearRight float64
	unanswerable, declined, near           float64
	sure, sureRight                        float64
}

// add answers a question by some weights. It gives the reply if that was not as it should be.
func (s *tally) add(tr trial, weights features) (failure string) {
	said, found, sure := "no answer", false, false
	answer := tr.reading.choose(slices.Clone(tr.candidates), weights)
	if answer != nil && answer.Offered {
		answer = nil
	}
	switch {
	case tr.figure != nil:
		said, found, sure = tr.figure.Say(someDay), true, tr.figure.Sure()
	case answer != nil:
		said, found, sure = answer.Say(someDay), answer.Found(), answer.Sure()
	}
	right := tr.answerable() && tr.want.MatchString(said)
	if tr.figure == nil && answer != nil && tr.answerable() {
		right = right || tr.holds != nil && tr.holds(&candidate{words: answer.Words})
		// The pattern stands for a line, whose few words may be another part of it.
		right = right || !answer.prose && tr.want.MatchString(answer.sentence)
	}
	s.answerable, s.unanswerable = s.answerable+oneIf(tr.answerable()), s.unanswerable+oneIf(!tr.answerable())
	s.answered, s.right = s.answered+oneIf(found && tr.answerable()), s.right+oneIf(found && right)
	s.nearRight, s.near = s.nearRight+oneIf(!found && right), s.near+oneIf(!found && answer != nil)
	s.declined += oneIf(!found && !tr.answerable())
	s.sure, s.sureRight = s.sure+oneIf(sure), s.sureRight+oneIf(sure && right)
	if found && right || !found && !tr.answerable() {
		return ""
	}
	return said
}

func (s *tally) log(t testing.TB, name string) {
	percent := func(part, whole float64) float64 { return 100 * part / cmp.Or(whole, 1) }
	t.Logf("%-10s of %3v, %.0f%% answered, %.0f%% rightly, %.0f%% as the nearest (%v offered); "+
		"of %3v, %.0f%% declined; %v of %v sure ones right",
		name, s.answerable, percent(s.answered, s.answerable), percent(s.right, s.answerable),
		percent(s.nearRight, s.answerable), s.near, s.unanswerable, percent(s.declined, s.unanswerable),
		s.sureRight, s.sure)
}

// The weights were fitted to this household among others, so it guards against regressions and
// measures nothing. TestRefit does.
func TestEveryday(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads for a quarter of a minute")
	}
	dir, questions := unpack(t, "testdata/households/family.txtar")
	var s tally
	for _, tr := range newHousehold(t, Reader{}, embed.Shared(), dir).play(questions) {
		if failure := s.add(tr, weights()); failure != "" {
			t.Logf("%s: %s", tr.reading.Question, failure)
		}
	}
	s.log(t, "family")
	if s.right+s.nearRight < 0.48*s.answerable || s.declined < 0.8*s.unanswerable || s.sureRight < s.sure-1 {
		t.Error("the answers have got worse")
	}
}
