package tables_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"max/audit"
	"max/audit/audittest"
	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/retrieval"
	"max/retrieval/tables"
)

var today = time.Date(2026, time.April, 15, 10, 0, 0, 0, time.UTC)

func describe(r *tables.Result) string {
	if r == nil {
		return "-"
	}
	value := strings.Join(r.Texts, ", ")
	if r.HasValue {
		value = fmt.Sprint(r.Value)
	}
	parts := []string{string(r.Operation), value, r.Unit, strings.Join(r.Labels, ", ")}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func TestQuestions(t *testing.T) {
	testkit.Models(t, modelfiles.Embedder)
	names, _ := filepath.Glob("testdata/*.txt")
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			last := len(archive.Files) - 1
			library := read(t, archive.Files[:last])
			var previous *tables.Result
			for line := range strings.Lines(string(archive.Files[last].Data)) {
				question, want, _ := strings.Cut(strings.TrimSpace(line), " = ")
				var r *tables.Result
				if rest, follows := strings.CutPrefix(question, "> "); follows && previous != nil {
					r, err = library.Tables().AskAfter(t.Context(), previous.Query, rest, today)
				} else {
					r, err = library.Tables().Ask(t.Context(), question, today)
				}
				if got := describe(r); err != nil || got != want {
					t.Errorf("%s: got %s, want %s (%v)", question, got, want, err)
				}
				checkQuotes(t, library, r)
				previous = r
			}
		})
	}
}

func TestAnyWordsGiveAnAnswerOrNone(t *testing.T) {
	testkit.Models(t, modelfiles.Embedder)
	archive, err := txtar.ParseFile("testdata/household.txt")
	if err != nil {
		t.Fatal(err)
	}
	last := len(archive.Files) - 1
	store := read(t, archive.Files[:last]).Tables()
	previous, _ := store.Ask(t.Context(), "what did I spend on travel", today)
	var questions [][]string
	for line := range strings.Lines(string(archive.Files[last].Data)) {
		question, _, _ := strings.Cut(line, " = ")
		questions = append(questions, strings.Fields(question))
	}
	rapid.Check(t, func(t *rapid.T) {
		start, end := rapid.SampledFrom(questions).Draw(t, "start"), rapid.SampledFrom(questions).Draw(t, "end")
		start, end = start[:rapid.IntRange(0, len(start)).Draw(t, "i")], end[rapid.IntRange(0, len(end)).Draw(t, "j"):]
		question := strings.Join(slices.Concat(start, end), " ")
		_, err := store.Ask(t.Context(), question, today)
		_, errAfter := store.AskAfter(t.Context(), previous.Query, "and "+question, today)
		if err != nil || errAfter != nil {
			t.Fatalf("%s: %v, %v", question, err, errAfter)
		}
	})
}

func read(t *testing.T, files []txtar.File) *retrieval.Library {
	t.Helper()
	library := retrieval.Open(audittest.Open(t), retrieval.Config{})
	t.Cleanup(func() { _ = library.Close() })
	folder := t.TempDir()
	for _, file := range files {
		if err := os.WriteFile(filepath.Join(folder, file.Name), file.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := library.Read(t.Context(), audit.CommandLine, []string{folder}, nil); err != nil {
		t.Fatal(err)
	}
	return library
}

func checkQuotes(t *testing.T, library *retrieval.Library, r *tables.Result) {
	t.Helper()
	if r == nil {
		return
	}
	passages, _ := library.Passages(t.Context(), r.Table.Path)
	for _, row := range r.Rows {
		quoted := slices.ContainsFunc(passages, func(p retrieval.Passage) bool { return p.Text == row.Quote })
		if !quoted || row.Number < 2 || len(row.Cells) != len(r.Table.Columns) {
			t.Errorf("%+v is no row of %s", row, r.Table.Path)
		}
	}
}
