package audit

import (
	"database/sql/driver"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkMillionRows times the built program from its start to the end of one turn, on a log of a
// million turns, all of which it checks.
func BenchmarkMillionRows(b *testing.B) {
	dir := b.TempDir()
	l, err := Open(dir)
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	must(err)
	tx := &Tx{reader: reader{b.Context(), l.db.writer}, Now: time.Now().AddDate(-1, 0, 0)}
	for range 100 {
		var rows, texts [][]driver.Value
		for range 10_000 {
			tx.Seq++
			heard := fmt.Sprintf("what is %d percent of eighty?", tx.Seq)
			reply := fmt.Sprintf("That is %.1f.", 0.8*float64(tx.Seq))
			tx.Entry = Entry{
				Actor:  Voice,
				Action: "math.calculate",
				What:   reply,
				Why:    heard,
				Data: map[string]any{"turn": map[string]any{
					"heard":     heard,
					"reply":     reply,
					"status":    "answered",
					"tier":      1,
					"skill":     "math.calculate",
					"certainty": "sure",
					"sources":   []string{},
					"ms":        map[string]int{"route": 1},
				}},
			}
			k, err := tx.link(l.head)
			must(err)
			rows = append(rows, []driver.Value{
				k.Seq, k.Version, k.At, k.Actor, k.Action, k.Undoes, k.Voids, k.TextHash, k.Hash,
			})
			texts, l.head = append(texts, []driver.Value{k.Seq, k.Salt, k.Body, k.Undo}), k.Hash
		}
		must(tx.Append("audit_rows", rows))
		must(tx.Append("audit_text", texts))
	}
	must(l.sign(tx.Seq, l.head))
	must(l.Close())

	program := exec.Command(filepath.Join("..", "build", "bin", "max"), "ask", "set a timer for an hour")
	program.Env, program.Stderr = append(os.Environ(), "MAX_HOME="+dir), os.Stderr
	start := time.Now()
	must(program.Run())
	b.ReportMetric(time.Since(start).Seconds(), "s")
	b.ReportMetric(0, "ns/op")
}
