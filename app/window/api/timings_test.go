package api

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"max/audit"
	"max/tiers/turn"
)

func TestStopwatch(t *testing.T) {
	path, now := filepath.Join(t.TempDir(), "timings.json"), time.Now()
	if err := os.WriteFile(path, []byte(`[{"seq":1,"ms":{"tot`), 0o600); err != nil {
		t.Fatal(err)
	}
	s := openStopwatch(path)
	for seq := range int64(keptLaps) {
		s.laps = append(s.laps, lap{seq, now, map[string]int{"total": 1}})
	}
	s.add(turn.Record{MS: map[string]int{"total": 9}}, now) // never stored
	s.add(turn.Record{Audit: []int64{keptLaps}, MS: map[string]int{"total": 380}}, now)

	s = openStopwatch(path)
	for name, c := range map[string]struct {
		row  audit.Row
		want int
	}{
		"the newest":                    {audit.Row{Seq: keptLaps, At: now.Add(-time.Second)}, 380},
		"the oldest kept":               {audit.Row{Seq: 1, At: now}, 1},
		"one too old":                   {audit.Row{Seq: 0, At: now}, 0},
		"a number reused by a restore":  {audit.Row{Seq: keptLaps, At: now.Add(time.Second)}, 0},
		"a number from another history": {audit.Row{Seq: keptLaps, At: now.Add(-time.Hour)}, 0},
	} {
		if got := s.stages(c.row)["total"]; got != c.want {
			t.Errorf("%s: %d ms, want %d", name, got, c.want)
		}
	}
}
