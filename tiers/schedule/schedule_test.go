package schedule_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"max/audit"
	"max/audit/audittest"
	"max/tiers/schedule"
)

const bells = audit.Table[time.Time]("bell")

func source(state audit.State) []schedule.Due {
	at, ok := bells.Get(state, "b")
	if !ok {
		return nil
	}
	remove := func(tx *audit.Tx, _ time.Time) error { return bells.Delete(tx, "b") }
	return []schedule.Due{{ID: "b", At: at, Action: "bell.ring", Text: "Ding.", Done: remove}}
}

func put(t *testing.T, log *audit.Log, at time.Time) {
	t.Helper()
	entry := audit.Entry{Actor: audit.Window, Action: "bell.set"}
	if _, err := log.Commit(entry, func(tx *audit.Tx) error { return bells.Put(tx, "b", at) }); err != nil {
		t.Fatal(err)
	}
}

// ringings runs the scheduler through meanwhile and until a little after its first ringing.
func ringings(t *testing.T, log *audit.Log, meanwhile func()) (rung []schedule.Announcement) {
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	var running sync.WaitGroup
	running.Go(func() {
		schedule.Run(ctx, log, func(a schedule.Announcement) {
			rung = append(rung, a)
			time.AfterFunc(200*time.Millisecond, stop)
		}, source)
	})
	meanwhile()
	running.Wait()
	if len(rung) != 1 {
		t.Fatalf("want one ringing, got %v", rung)
	}
	return rung
}

func TestAChangeWakesItAndTheRingingIsLogged(t *testing.T) {
	log := audittest.Open(t)
	put(t, log, time.Now().Add(time.Hour))
	at := time.Now().Add(100 * time.Millisecond)
	rung := ringings(t, log, func() { put(t, log, at) })
	rows, err := log.Rows(t.Context(), audit.Filter{Actor: audit.Max, Action: "bell.ring"})
	if err != nil || len(rows) != 1 || rows[0].Seq != rung[0].Seq || rows[0].At.Before(at) || len(source(log)) != 0 {
		t.Errorf("rows %v, error %v", rows, err)
	}
}

func TestWhatWasMissedSaysHowLateItIs(t *testing.T) {
	log := audittest.Open(t)
	put(t, log, time.Now().Add(-2*time.Hour))
	if text := ringings(t, log, func() {})[0].Text; !strings.HasPrefix(text, "Ding. This is 2 hours") {
		t.Error(text)
	}
}

func TestItRingsOnceWithABrokenChain(t *testing.T) {
	dir := t.TempDir()
	log, err := audit.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	put(t, log, time.Now())
	if err := errors.Join(log.Close(), os.Remove(filepath.Join(dir, "audit.note"))); err != nil {
		t.Fatal(err)
	}
	if log, err = audit.Open(dir); err != nil || log.Broken() == nil {
		t.Fatalf("want a broken chain: %v", err)
	}
	defer log.Close()
	if rung := ringings(t, log, func() {}); rung[0].Seq != 0 {
		t.Errorf("it committed: %v", rung)
	}
}
