package api

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/natefinch/atomic"

	"max/audit"
	"max/tiers/dialogue"
	"max/tiers/turn"
)

// Timing is how long one turn took until its answer began.
type Timing struct {
	At     time.Time `json:"at"`
	Tier   int       `json:"tier"`
	Spoken bool      `json:"spoken"`
	MS     int       `json:"ms"`
}

// Timings returns the times of the last count turns, oldest first, without those never measured.
func (a *API) Timings(count int) ([]Timing, error) {
	newest := audit.Filter{Actor: audit.Person, Last: max(count, 1)}
	rows, err := a.core.Log.Browse(a.ctx, audit.Search{Holds: "turn", Filter: newest})
	var timings []Timing
	for _, row := range slices.Backward(rows) {
		e, _ := dialogue.ExchangeOf(row)
		if total, ok := a.stopwatch.stages(row)["total"]; ok {
			timings = append(timings, Timing{row.At, e.Tier, row.Actor == audit.Voice, total})
		}
	}
	return timings, err
}

const (
	keptLaps    = 1000
	longestTurn = 10 * time.Minute
)

// stopwatch keeps the newest turns' stages in a file. A turn's row cannot hold them, because it is
// written before the reply sounds. The file holds no text, and losing it loses only these figures.
type stopwatch struct {
	path string
	mu   sync.Mutex
	laps []lap
}

type lap struct {
	Seq   int64          `json:"seq"`
	Ended time.Time      `json:"ended"`
	MS    map[string]int `json:"ms"`
}

func openStopwatch(path string) *stopwatch {
	s := &stopwatch{path: path}
	if saved, err := os.ReadFile(path); err == nil && json.Unmarshal(saved, &s.laps) != nil {
		s.laps = nil
	}
	return s
}

func (s *stopwatch) add(record turn.Record, ended time.Time) {
	if len(record.Audit) == 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.laps = append(s.laps[max(0, len(s.laps)+1-keptLaps):], lap{record.Audit[0], ended, record.MS})
	encoded, err := json.Marshal(s.laps)
	if err == nil {
		err = atomic.WriteFile(s.path, bytes.NewReader(encoded))
	}
	if err != nil {
		slog.Warn("cannot save a turn's times", "error", err)
	}
}

// stages is nil for a row that was not measured. After a restore a number can name another row,
// so the time must fit too.
func (s *stopwatch) stages(row audit.Row) map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range slices.Backward(s.laps) {
		if after := l.Ended.Sub(row.At); l.Seq == row.Seq && after >= 0 && after < longestTurn {
			return l.MS
		}
	}
	return nil
}
