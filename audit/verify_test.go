package audit

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"max/internal/problem"

	"max/internal/testkit"
)

func filled(t *testing.T, rows int) *Log {
	l := open(t, t.TempDir())
	for i := range rows {
		put(l, "a", fmt.Sprint("value ", i))
	}
	return l
}

// tamper draws one way to damage row seq of a log with the given number of rows.
func tamper(t *rapid.T, seq, rows int64) string {
	other := rapid.Int64Range(seq+1, rows+1).Draw(t, "other")
	ways := []string{
		`UPDATE audit_rows SET actor = 'max' WHERE seq = $S`,
		`UPDATE audit_rows SET action = action || 'x' WHERE seq = $S`,
		`UPDATE audit_rows SET action = 'audit.accept' WHERE seq = $S`,
		`UPDATE audit_rows SET actor = actor || left(action, 1), action = action[2:] WHERE seq = $S`,
		`UPDATE audit_rows SET at_ns = at_ns + 1 WHERE seq = $S`,
		`UPDATE audit_rows SET version = 2 WHERE seq = $S`,
		`UPDATE audit_rows SET undoes = 1 WHERE seq = $S`,
		`UPDATE audit_rows SET voids = '1' WHERE seq = $S`,
		`UPDATE audit_rows SET hash = text_hash WHERE seq = $S`,
		`UPDATE audit_rows SET text_hash = hash WHERE seq = $S`,
		`UPDATE audit_text SET body = body || ' ' WHERE seq = $S`,
		`UPDATE audit_text SET undo = '' WHERE seq = $S`,
		`UPDATE audit_text SET salt = 'salt' WHERE seq = $S`,
		`DELETE FROM audit_text WHERE seq = $S`,
		`DELETE FROM audit_rows WHERE seq = $S`,
		`DELETE FROM audit_rows WHERE seq >= $S; DELETE FROM audit_text WHERE seq >= $S`,
		`DELETE FROM audit_rows WHERE seq = $S; DELETE FROM audit_text WHERE seq = $S;
		 UPDATE audit_rows SET seq = seq - 1 WHERE seq > $S; UPDATE audit_text SET seq = seq - 1 WHERE seq > $S`,
		`INSERT INTO audit_rows FROM audit_rows WHERE seq = $S`,
		`UPDATE audit_rows SET seq = $S + $O - seq WHERE seq IN ($S, $O);
			UPDATE audit_text SET seq = $S + $O - seq WHERE seq IN ($S, $O)`,
	}
	way := rapid.SampledFrom(ways).Draw(t, "way")
	return strings.NewReplacer("$S", fmt.Sprint(seq), "$O", fmt.Sprint(other)).Replace(way)
}

func TestAnyTamperingIsCaughtAtItsRowAndCanBeAccepted(t *testing.T) {
	check(t, flag.Set("rapid.seed", "7"))
	const rows = 8
	l := filled(t, rows)
	check(t, l.db.exec(`CREATE TEMP TABLE good_rows AS FROM audit_rows;
		CREATE TEMP TABLE good_text AS FROM audit_text`))
	note := must(os.ReadFile(l.path(noteFile)))
	ctx := t.Context()

	rapid.Check(t, func(t *rapid.T) {
		check(t, l.db.exec(`DELETE FROM audit_rows; INSERT INTO audit_rows FROM good_rows;
			DELETE FROM audit_text; INSERT INTO audit_text FROM good_text`))
		check(t, os.WriteFile(l.path(noteFile), note, 0o600))
		seq := rapid.Int64Range(1, rows).Draw(t, "seq")
		check(t, l.db.exec(tamper(t, seq, rows)))

		if broken := must(l.Verify(ctx)).Break; broken == nil || broken.Seq != seq {
			t.Fatalf("damaged row %d, found %v", seq, broken)
		}
		_, err := l.Commit(Entry{Actor: Max, Action: "thing.put"}, nil)
		if !errors.As(err, new(*BreakError)) {
			t.Fatalf("a commit on a broken chain: %v", err)
		}
		if got := problem.Of(err); got.Code != "audit_broken" || strings.Contains(got.Message, "`max") {
			t.Fatalf("the window is told %+v", got)
		}
		accepted := must(l.Accept(ctx, CommandLine))
		put(l, "a", "after")
		report := must(l.Verify(ctx))
		if report.Break != nil || accepted.Seq <= rows ||
			!strings.Contains(report.Accepted[len(report.Accepted)-1].What, fmt.Sprint("row ", seq)) {
			t.Fatalf("after accepting in row %d: %+v", accepted.Seq, report)
		}
		check(t, l.db.exec(`UPDATE audit_rows SET at_ns = 5 WHERE seq = (SELECT min(seq) FROM audit_rows)`))
		if must(l.Verify(ctx)).Break == nil {
			t.Fatal("a second change, behind the accepted break, was missed")
		}
	})
}

func TestARewrittenHistoryFailsAgainstTheNote(t *testing.T) {
	l := filled(t, 2)
	note := must(os.ReadFile(l.path(noteFile)))
	check(t, l.db.exec(`DELETE FROM audit_rows; DELETE FROM audit_text`))
	check(t, l.sign(0, genesis(l.id)))
	must(l.Verify(t.Context()))
	put(l, "a", "forged")
	put(l, "a", "forged again")
	check(t, os.WriteFile(l.path(noteFile), note, 0o600))
	if broken := reopen(t, l).Broken(); broken == nil || broken.Seq != 2 {
		t.Fatal(broken)
	}
}

func TestInterimRowsAreSignedSoonAndAtClose(t *testing.T) {
	l := filled(t, 1)
	signed := func() int64 { count, _, _ := l.readSeal().open(); return count }
	interim := Entry{Actor: Max, Action: "run.step", Interim: true}
	seq := must(l.Commit(interim, nil))
	testkit.Eventually(t, "the note", func() bool { return signed() == seq })
	seq = must(l.Commit(interim, nil))
	if check(t, l.Close()); signed() != seq {
		t.Errorf("%d of %d rows are signed", signed(), seq)
	}
}

func TestALaggingNoteIsCaughtUp(t *testing.T) {
	l := filled(t, 1)
	old := must(os.ReadFile(l.path(noteFile)))
	put(l, "b", "pear")
	check(t, os.WriteFile(l.path(noteFile), old, 0o600))
	l = reopen(t, l)
	if count, _, _ := l.readSeal().open(); l.Broken() != nil || count != 2 {
		t.Fatal(l.Broken(), count)
	}
}

func TestAMissingFileIsABreakThatStaysUntilAccepted(t *testing.T) {
	for _, name := range []string{noteFile, keyFile, databaseFile} {
		t.Run(name, func(t *testing.T) {
			l := filled(t, 2)
			check(t, l.Close())
			check(t, os.Remove(l.path(name)))
			if l = reopen(t, open(t, l.dir)); l.Broken() == nil {
				t.Fatal("no break")
			}
			must(l.Accept(t.Context(), CommandLine))
			if l = reopen(t, l); l.Broken() != nil {
				t.Fatal(l.Broken())
			}
		})
	}
}

func TestAnExportVerifiesWithoutTheDatabase(t *testing.T) {
	var export bytes.Buffer
	check(t, filled(t, 3).Export(t.Context(), &export))
	lines := strings.SplitAfter(export.String(), "\n")
	for text, want := range map[string]int64{
		export.String(): 0,
		strings.Replace(export.String(), "Put value 1", "Put value 9", 1): 2,
		strings.Join(lines[:3], ""):                                       3,
		export.String()[:export.Len()-20]:                                 3,
	} {
		report, _, err := VerifyExport(strings.NewReader(text))
		check(t, err)
		if (report.Break == nil) != (want == 0) || (want != 0 && report.Break.Seq != want) {
			t.Errorf("want a break at %d, got %v", want, report.Break)
		}
	}
}
