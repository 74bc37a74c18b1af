package retrieval

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/retrieval/document"
)

const repairs = "Part,Cost\nnew front wheel,40\nbrake cable and pads,15\n"

func (s *shelf) asked(question string) string {
	r := must(s.Tables().Ask(s.t.Context(), question, time.Now()))
	if r == nil {
		return "nothing"
	}
	return fmt.Sprint(r.Value, " in ", s.name(r.Table.Path))
}

func (s *shelf) count(query string) (n int) {
	check(s.log.Read(s.t.Context(), func(q audit.Querier) error { return q.QueryRow(query).Scan(&n) }))
	return n
}

func TestTablesComeAndGoWithTheirDocuments(t *testing.T) {
	s := newShelf(t, "bike.csv", repairs)
	want := func(answer string) {
		t.Helper()
		if got := s.asked("what is the total cost of the bike"); got != answer {
			t.Fatalf("got %s, want %s", got, answer)
		}
	}
	s.readFiles("")
	s.restart()
	want("55 in bike.csv")
	s.put("bike.csv", repairs+"bell,5\n")
	want("nothing")
	s.readFiles("")
	want("60 in bike.csv")
	s.suppress("brake cable", "")
	want("45 in bike.csv")
	s.put("bike.csv", repairs)
	s.readFiles("")
	want("40 in bike.csv")
	if n := s.count(`SELECT count(*) FROM data_cells WHERE text LIKE '%brake%'`); n != 0 {
		t.Errorf("%d forgotten cells are kept", n)
	}
	must(s.Remove(t.Context(), audit.CommandLine, s.dir))
	want("nothing")
	if n := s.count(`SELECT count(*) FROM (SELECT 1 FROM data_cells UNION ALL SELECT 1 FROM data_rows
		UNION ALL SELECT 1 FROM data_tables)`); n != 0 {
		t.Errorf("%d rows are left", n)
	}
}

func TestFilesOfTheReleasedFormatAreReadAgain(t *testing.T) {
	s := newShelf(t, "bike.csv", repairs, "a.txt", "The pump is in the shed.", "bad.docx", "x")
	check(s.Close())
	s.open(must(audit.Open(t.TempDir())))
	s.readFiles("")
	text := s.documentAt(s.path("a.txt")).id
	must(s.log.Commit(audit.Entry{Actor: audit.Max, Action: "test.downgrade"}, func(tx *audit.Tx) error {
		return tx.Exec(`DROP TABLE data_cells; DROP TABLE data_rows; DROP TABLE data_tables;
			ALTER TABLE documents DROP reader; ALTER TABLE documents DROP awaits_ocr; ALTER TABLE passages DROP ocr;
			DELETE FROM migrations WHERE name LIKE '%_tables.sql'`)
	}))
	check(s.Close())
	check(s.log.Close())
	upgraded := must(audit.Open(s.log.Dir()))
	s.open(upgraded)
	defer func() { check(s.Close()); check(upgraded.Close()) }()
	s.want("wheel", "bike.csv")
	s.catchUpNow()
	if got := s.asked("what did the bike cost in total"); got != "55 in bike.csv" {
		t.Errorf("got %s", got)
	}
	if s.documentAt(s.path("a.txt")).id != text || s.documentAt(s.path("bad.docx")).outdated() {
		t.Error("a file was read again needlessly, or will be for ever")
	}
}

func TestAPictureIsReadOnceTesseractIsThere(t *testing.T) {
	if err := document.CheckOCR(); err != nil {
		t.Skip(err)
	}
	var picture strings.Builder
	check(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 40))))
	s := newShelf(t, "a.png", picture.String())
	path := os.Getenv("PATH")
	t.Setenv("PATH", "")
	s.readFiles("")
	if d := s.documentAt(s.path("a.png")); d.Outcome != Skipped || !strings.Contains(d.Reason, "install Tesseract") {
		t.Errorf("got %+v", d)
	}
	t.Setenv("PATH", path)
	s.catchUpNow()
	if d := s.documentAt(s.path("a.png")); d.Reason != document.ErrEmpty.Error() {
		t.Errorf("got %+v", d)
	}
}

func TestFilesOfOtherKindsAreListedAndCounted(t *testing.T) {
	s := newShelf(t, "a.txt", "Words.", "b.zip", "x", "c.MP3", "x", "in/d.mp3", "x")
	s.readFiles("")
	s.restart()
	s.catchUpNow()
	if got := s.Status().OtherKinds; got != "2 .mp3, 1 .zip" || len(must(s.Documents(t.Context()))) != 4 {
		t.Errorf("got %q, %+v", got, must(s.Documents(t.Context())))
	}
	must(s.Remove(t.Context(), audit.CommandLine, s.path("in")))
	s.catchUpNow()
	if got := s.Status().OtherKinds; got != "1 .mp3, 1 .zip" {
		t.Errorf("got %q", got)
	}
}

func TestACitationOutlivesARename(t *testing.T) {
	s := newShelf(t, "a.txt", "The hall seats 80² (at most).\nAsk Ida.")
	s.readFiles("")
	check(os.Rename(s.path("a.txt"), s.path("b.txt")))
	s.catchUpNow()
	if p := must(s.Around(t.Context(), s.path("a.txt"), 0, "(at most). Ask")); p.Path != s.path("b.txt") {
		t.Errorf("got %+v", p)
	}
	if p := must(s.Around(t.Context(), s.path("a.txt"), 0, "Ask Bo")); p.ID != 0 {
		t.Errorf("got %+v", p)
	}
	if hits := must(s.Search(t.Context(), "80", 1)); len(hits) != 1 || hits[0].Keyword == 0 {
		t.Errorf("the number before a footnote mark gave %+v", hits)
	}
}
