package memory_test

import (
	"archive/zip"
	"os"
	"slices"
	"testing"

	"max/audit"
	"max/internal/embed"
	"max/tiers/skills/memory"
)

func drawn(t *testing.T, m *memory.Memory) (lines []string) {
	t.Helper()
	edges, err := m.Edges(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range edges {
		lines = append(lines, e.From.Name+" > "+e.Label+" > "+e.To.Name)
	}
	return lines
}

func TestPeopleAreNodesAndRelationsAreEdgesInWords(t *testing.T) {
	h := newHome(t)
	for _, row := range [][]string{
		{"my sister is Ingrid", "you > sister > Ingrid"},
		{"Ingrid's husband is Lars", "Ingrid > husband > Lars"},
		{"Lars is allergic to shellfish", "Lars > allergic to > shellfish"},
		{"my sister works at the harbour", "Ingrid > works at > harbour"},
		{"Nils is Ingrid's son", "Ingrid > son > Nils"},
		{"my sister's dentist is Dr Holm", "Ingrid > dentist > Dr Holm"},
		{"Lars has a dog called Bamse", "Lars > dog > Bamse"},
		{"Lars's birthday is 4 May", "Lars > birthday > 4 May"},
		{"Ingrid's bike is in the shed", "Ingrid > has > Ingrid's bike", "Ingrid's bike > in > shed"},
		{"I left the ladder with Lars", "ladder > with > Lars"},
		{"my uncle Otto lives in Bergen", "you > uncle > Otto", "Otto > lives in > Bergen"},
		{"Otto is married to Solveig", "Otto > married to > Solveig"},
		{"I do not like olives", "you > do not like > olives"},
	} {
		h.mustDo("memory.remember", memory.Telling{Text: row[0]})
		for _, want := range row[1:] {
			if got := drawn(t, h.Memory); !slices.Contains(got, want) {
				t.Errorf("%q lacks %q: %q", row[0], want, got[max(len(got)-3, 0):])
			}
		}
	}
	at := "i"
	for _, next := range []string{"Ingrid", "Lars", "Ingrid", "you"} {
		around, err := h.Neighbours(t.Context(), at)
		h.must(err)
		i := slices.IndexFunc(around, func(e memory.Edge) bool { return e.From.Name == next || e.To.Name == next })
		if i < 0 {
			t.Fatalf("no edge leads from %s to %s", at, next)
		}
		if at = around[i].To.Key; around[i].From.Name == next {
			at = around[i].From.Key
		}
	}
}

func TestTheFirstReleasesFactsAreDrawnAlike(t *testing.T) {
	archive, err := zip.OpenReader("../../../app/testdata/release-0.1.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	dir := t.TempDir()
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}
	log, err := audit.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	got := drawn(t, memory.New(log, memory.Config{Embedder: embed.Shared()}))
	if !slices.Contains(got, "you > moved to > Oslo") {
		t.Errorf("%q", got)
	}
}
