package runs_test

import (
	"database/sql"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"max/tiers/runs"
)

// BenchmarkStep times a step that only counts, a bare DuckDB commit of two inserts (as it comes, and
// with MAX's one thread), and LangGraph's step with its SQLite checkpointer. Each figure is the median
// of five alternating rounds.
func BenchmarkStep(b *testing.B) {
	const steps = 1000
	var own, bare, oneThread, peer []float64
	for range 5 {
		count := func(_ *runs.Context, s *tally) (string, error) {
			if s.Count++; s.Count == steps {
				return runs.End, nil
			}
			return "count", nil
		}
		r := start(b, step{Name: "count", Next: []string{"count", runs.End}, Visits: steps, Do: count})
		done := r.is(runs.Done)
		own = append(own, done.Updated.Sub(done.Started).Seconds()*1000/steps)
		bare = append(bare, bareCommit(b, steps, ""))
		oneThread = append(oneThread, bareCommit(b, steps, "?threads=1"))

		out, err := exec.Command("uv", "run", "--quiet", "--script", "testdata/langgraph_steps.py",
			filepath.Join(b.TempDir(), "peer.db"), strconv.Itoa(steps)).Output()
		r.must(err)
		ms, err := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
		r.must(err)
		peer = append(peer, ms)
	}
	median := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }
	b.ReportMetric(median(own), "step-ms")
	b.ReportMetric(median(bare), "bare-commit-ms")
	b.ReportMetric(median(own)/median(bare), "of-bare")
	b.ReportMetric(median(oneThread), "one-thread-commit-ms")
	b.ReportMetric(median(peer), "langgraph-ms")
	b.ReportMetric(0, "ns/op")
}

func bareCommit(b *testing.B, commits int, options string) (ms float64) {
	must := func(_ any, err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	db, err := sql.Open("duckdb", filepath.Join(b.TempDir(), "bare.duckdb")+options)
	must(nil, err)
	defer db.Close()
	must(db.Exec(`CREATE TABLE state (n BIGINT, body VARCHAR); CREATE TABLE log (n BIGINT, body VARCHAR)`))
	begun := time.Now()
	for n := range commits {
		tx, err := db.Begin()
		must(nil, err)
		must(tx.Exec(`INSERT INTO state VALUES (?, ?)`, n, `{"count":1}`))
		must(tx.Exec(`INSERT INTO log VALUES (?, ?)`, n, "finished count"))
		must(nil, tx.Commit())
	}
	return time.Since(begun).Seconds() * 1000 / float64(commits)
}
