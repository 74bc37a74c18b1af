package runs

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"max/audit"
	"max/internal/problem"
)

// ErrUnknown means that no run or question has the id.
var ErrUnknown = errors.New("there is no run")

const (
	ended      = `arg_max(status, n) IN ('done', 'failed', 'cancelled')`
	openRuns   = `run IN (SELECT run FROM run_events GROUP BY run HAVING NOT ` + ended + `)`
	newestRuns = `run IN (SELECT run FROM run_events WHERE n = 0 ORDER BY run DESC LIMIT ?)`
)

// add applies an event and stores it. If the transaction then fails, the journal must be read again.
func (j *journal) add(tx *audit.Tx, e event) error {
	e.seq, e.at = tx.Seq, tx.Now
	j.apply(e)
	return tx.Insert("run_events", j.ID, len(j.events)-1, e.seq, e.at.UnixNano(), string(j.Status), string(encode(e)))
}

// read returns the runs that a condition on their events selects, oldest first.
func read(q audit.Querier, where string, args ...any) (runs []*journal, err error) {
	var id, body string
	var seq, at int64
	query := `SELECT run, seq, at_ns, body FROM run_events WHERE ` + where + ` ORDER BY run, n`
	err = audit.Each(q, query, args, []any{&id, &seq, &at, &body}, func() error {
		e := event{seq: seq, at: time.Unix(0, at)}
		if err := json.Unmarshal([]byte(body), &e); err != nil {
			return fmt.Errorf("the run %s is damaged: %w; restore a backup", id, err)
		}
		if e.Kind == kindStart {
			runs = append(runs, &journal{Summary: Summary{ID: id}})
		}
		if len(runs) == 0 || runs[len(runs)-1].ID != id {
			return fmt.Errorf("the run %s has lost its start; restore a backup", id)
		}
		runs[len(runs)-1].apply(e)
		return nil
	})
	return runs, err
}

func readOne(q audit.Querier, id string) (*journal, error) {
	runs, err := read(q, `run = ?`, id)
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 {
		return nil, problem.New(UnknownRun, "%w %q", ErrUnknown, id).Advise("`max runs` lists them")
	}
	return runs[0], nil
}
