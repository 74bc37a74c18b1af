package app_test

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/providers/cloud/standin"
	"max/spendgate"
	"max/tiers/skills/note"
	"max/tiers/turn"
)

func TestKillsLoseNothing(t *testing.T) { killRepeatedly(t, 40) }

func BenchmarkKills(b *testing.B) {
	b.ReportMetric(float64(killRepeatedly(b, 1000)), "kills")
	b.ReportMetric(0, "ns/op")
}

// killer kills commands at seeded moments, and checks the data folder after each.
type killer struct {
	*program
	random *rand.Rand
	cloud  *standin.Server
	// lasts is how long each command takes when it is left alone.
	lasts map[string]time.Duration
	kills int
}

func killRepeatedly(t testing.TB, kills int) int {
	k := &killer{program: newProgram(t), random: rand.New(rand.NewPCG(1, 2)), lasts: map[string]time.Duration{}}
	k.cloud = k.withCloud()
	for n := 0; k.kills < kills && !t.Failed(); n++ {
		[]func(int){k.duringTurns, k.duringReading, k.duringApproval, k.duringMigration}[n%4](n)
	}
	return k.kills
}

// interrupted returns the whole lines that a command printed before it was killed.
func (k *killer) interrupted(input string, args ...string) string {
	var out strings.Builder
	command := k.command(nil, args...)
	command.Stdin, command.Stdout = strings.NewReader(input), &out
	began := time.Now()
	if err := command.Start(); err != nil {
		k.t.Fatal(err)
	}
	if lasts, known := k.lasts[args[0]]; known {
		moment := time.Duration(k.random.Float64() * float64(lasts))
		defer time.AfterFunc(moment, func() { _ = command.Process.Kill() }).Stop()
	}
	if err := command.Wait(); !command.ProcessState.Exited() {
		k.kills++
	} else if k.lasts[args[0]] = time.Since(began); err != nil {
		k.t.Errorf("max %v: %v", args, err)
	}
	return out.String()[:strings.LastIndex(out.String(), "\n")+1]
}

// inspect opens the folder, which checks the whole chain.
func inspect(t testing.TB, home string, check func(*audit.Log)) {
	t.Helper()
	log, err := audit.Open(home)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	if log.Broken() != nil {
		t.Fatal(log.Broken())
	}
	check(log)
}

func (k *killer) duringTurns(n int) {
	var requests string
	for i := range 15 {
		requests += fmt.Sprintf("take a note: entry %d of round %d\n", i, n)
	}
	acknowledged := decode[turn.Record](k.t, k.interrupted(requests, "ask", "--json", "-"))
	inspect(k.t, k.home, func(log *audit.Log) {
		rows, err := log.Rows(k.t.Context(), audit.Filter{Action: "note.add"})
		notes := note.All(log)
		if err != nil || len(rows) != len(notes) {
			k.t.Errorf("round %d: %d notes have %d rows: %v", n, len(notes), len(rows), err)
		}
		for _, turn := range acknowledged {
			isNote := func(v note.View) bool { return strings.HasSuffix(turn.Heard, strings.ToLower(v.Text)) }
			isRow := func(row audit.Row) bool { return row.Seq == turn.Audit[0] && row.Why == turn.Heard }
			if !slices.ContainsFunc(notes, isNote) || !slices.ContainsFunc(rows, isRow) {
				k.t.Errorf("lost %+v", turn)
			}
		}
	})
}

func (k *killer) duringReading(n int) {
	dir, word := k.t.TempDir(), fmt.Sprintf("parcel%d", n)
	for i := range 8 {
		write(k.t, dir, fmt.Sprintf("%d.txt", i), fmt.Sprintf("The %s stands on shelf %d.", word, i))
	}
	acknowledged := strings.Count(k.interrupted("", "read", "--json", dir), `"outcome":"read"`)
	if again := k.run("read", "--json", dir); strings.Count(again, `"outcome":"unchanged"`) < acknowledged {
		k.t.Errorf("round %d: %d files had been read, and then: %s", n, acknowledged, again)
	}
	if hits := k.run("search", "--json", "-k", "30", word); strings.Count(hits, `"text":"The `+word+` `) != 8 {
		k.t.Errorf("round %d: want each passage once: %s", n, hits)
	}
}

func (k *killer) duringApproval(n int) {
	question := fmt.Sprintf("why is %d a number?", n)
	id, before := k.ask("ask Claude "+question).Approval, len(k.cloud.Received())
	acknowledged := k.interrupted("", "approve", "--json", id) != ""
	_ = k.command(nil, "approve", id).Run() // refused, unless the first yes was never stored
	inspect(k.t, k.home, func(log *audit.Log) {
		gate := spendgate.Open(spendgate.Config{Log: log})
		defer gate.Close()
		request, err := gate.Get(id)
		sent := len(k.cloud.Received()) - before
		if err != nil || sent > 1 || sent == 1 && request.Charge == nil || acknowledged &&
			request.Status != spendgate.Answered {
			k.t.Errorf("round %d: sent %d times: %+v, %v", n, sent, request, err)
		}
	})
}

// duringMigration takes a new folder back by one migration, and has MAX upgrade it.
func (k *killer) duringMigration(n int) {
	home := k.t.TempDir()
	defer os.RemoveAll(home)
	defer func(env []string) { k.env = env }(k.env)
	k.env = append(slices.Clip(k.env), "MAX_HOME="+home)
	k.ask("take a note: from before the upgrade")
	db, err := sql.Open("duckdb", filepath.Join(home, "max.duckdb"))
	if err == nil {
		_, err = db.Exec(`DROP TABLE run_events; DELETE FROM migrations WHERE name = '0004_runs.sql'`)
		_ = db.Close()
	}
	if err != nil {
		k.t.Fatal(err)
	}
	k.interrupted("", "audit", "verify")
	inspect(k.t, home, func(log *audit.Log) {
		rows, err := log.Rows(k.t.Context(), audit.Filter{Action: "store.migrate"})
		if err != nil || len(rows) != 1 || len(note.All(log)) == 0 {
			k.t.Errorf("round %d: %d notes, and the rows %+v: %v", n, len(note.All(log)), rows, err)
		}
	})
}
