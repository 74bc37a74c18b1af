package phrase

import (
	"cmp"
	"flag"
	"os"
	"strings"
	"testing"
	"time"
)

// TestMain makes the property tests draw the same cases on every run, unless a seed is given.
func TestMain(m *testing.M) {
	if os.Getenv("RAPID_SEED") == "" {
		_ = flag.Set("rapid.seed", "1") // rapid declares the flag
	}
	os.Exit(m.Run())
}

// examples reads the rows of a file in testdata. Columns are parted by "|", and "#" begins a comment.
func examples(t testing.TB, name string) (rows [][]string) {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if strings.TrimSpace(line) == "" || line[0] == '#' {
			continue
		}
		row := make([]string, 3)
		for i, column := range strings.SplitN(line, "|", len(row)) {
			row[i] = strings.TrimSpace(column)
		}
		rows = append(rows, row)
	}
	return rows
}

// describe words a moment as testdata/moments.txt does.
func describe(m Moment) string {
	said := m.Time.Format("Jan 2")
	switch {
	case m.Repeat != nil:
		return SayRepeat(*m.Repeat) + " from " + said
	case m.HasTime || m.PartOfDay:
		said += m.Time.Format(" 15:04")
	}
	if m.Deadline {
		return "by " + said
	}
	return said
}

func TestMomentExamples(t *testing.T) {
	now := at(t, "Europe/Dublin", "2027-03-10 14:00")
	for _, row := range examples(t, "moments.txt") {
		text, want, wantRest := row[0], row[1], row[2]
		var said []string
		var spans []Span
		for _, m := range Moments(text, now) {
			said, spans = append(said, describe(m)), append(spans, m.Spans...)
		}
		got, rest := cmp.Or(strings.Join(said, "; "), "none"), Cut(text, spans...)
		if got != want || want != "none" && rest != wantRest {
			t.Errorf("%q: got %s leaving %q, want %s leaving %q", text, got, rest, want, wantRest)
		}
	}
}

func TestDurationExamples(t *testing.T) {
	for _, row := range examples(t, "durations.txt") {
		text, wantRest := row[0], row[2]
		want, err := time.ParseDuration(row[1])
		if err != nil {
			t.Fatal(err)
		}
		if got := Durations(text); len(got) != 1 || got[0].Value != want || Cut(text, got[0].Span) != wantRest {
			t.Errorf("%q: got %v, want %v leaving %q", text, got, want, wantRest)
		}
	}
}

func TestMinutesAloneKeepAnEarlierHour(t *testing.T) {
	now := at(t, "UTC", "2027-03-10 14:00")
	earlier := Moments("Friday at 7 pm", now)[0]
	for text, want := range map[string]string{"half past": "Friday at 7:30 PM", "at quarter to": "Friday at 6:45 PM"} {
		if got := SayMoment(Moments(text, now)[0].With(earlier).Time, now); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestTheWeekEndsOnSundayOnceFridayHasPassed(t *testing.T) {
	now := at(t, "UTC", "2027-03-13 09:00")
	if got := describe(Moments("by the end of the week", now)[0]); got != "by Mar 14" {
		t.Error(got)
	}
}
