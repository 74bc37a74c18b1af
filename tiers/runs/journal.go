package runs

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"max/audit"
)

// ErrUnknown means that no run or question has the id.
var ErrUnknown = errors.New("there is no run")

// The kinds of event. They and the JSON of event are a stored format.
const (
	kindStart    = "start"
	kindStep     = "step"  // a step finished, or took its error route
	kindRetry    = "retry" // an attempt failed, and another follows
	kindBranch   = "branch"
	kindAsk      = "ask"
	kindAnswer   = "answer"
	kindIntent   = "intent"
	kindResult   = "result"
	kindChange   = "change"
	kindReverted = "reverted"
	kindStop     = "stop"
	kindRewind   = "rewind"
	kindEnd      = "end"
	kindKeep     = "keep" // the countdown is over
)

type event struct {
	Kind     string    `json:"kind"`
	Step     string    `json:"step,omitempty"`
	Key      string    `json:"key,omitempty"` // tells apart what one step does once
	Next     string    `json:"next,omitempty"`
	Patch    []edit    `json:"patch,omitempty"`
	Input    string    `json:"input,omitempty"`
	Output   string    `json:"output,omitempty"`
	Error    string    `json:"error,omitempty"`
	Report   string    `json:"report,omitempty"`
	MS       float64   `json:"ms,omitempty"`
	Micros   int64     `json:"micros,omitempty"`
	Question *Question `json:"question,omitempty"`
	Answer   *Answer   `json:"answer,omitempty"`
	Change   *Change   `json:"change,omitempty"`
	Target   int64     `json:"target,omitempty"`  // the audit row reverted, or the event rewound to
	Status   Status    `json:"status,omitempty"`  // how it ended
	Lasting  bool      `json:"lasting,omitempty"` // the effect may change something outside
	Workflow string    `json:"workflow,omitempty"`
	Actor    string    `json:"actor,omitempty"`

	seq int64
	at  time.Time
}

// journal is a run's events, and where they have brought it.
type journal struct {
	Summary
	events []event
	state  any
	path   []int // the start, and the steps that no rewind has dropped
	visits map[string]int
	worked float64 // milliseconds
	// visit changes whenever the present step ends or is given up. once and attempts belong to it.
	visit    int
	once     map[[3]string]event // by kind, step and key
	attempts int
	failure  string
	// Changes after audit row revertAfter, up to revertUntil, are to be reversed.
	revertAfter, revertUntil int64
	outcome                  Status // after the countdown
}

func (j *journal) apply(e event) {
	j.events, j.Updated, j.Micros = append(j.events, e), e.at, j.Micros+e.Micros
	switch e.Kind {
	case kindStart:
		j.Workflow, j.Title, j.Actor, j.Started, j.Changes = e.Workflow, e.Input, e.Actor, e.at, []Change{}
		j.replay([]int{0})
	case kindStep:
		j.advance(len(j.events) - 1)
		j.enter(Running)
	case kindRetry:
		j.attempts, j.worked = j.attempts+1, j.worked+e.MS
		maps.DeleteFunc(j.once, func(_ [3]string, old event) bool { return old.Error != "" })
	case kindAsk:
		j.Status, j.Question = Waiting, e.Question
	case kindAnswer:
		j.Status, j.Question = Running, nil
	case kindResult:
		delete(j.once, [3]string{kindIntent, e.Step, e.Key})
	case kindChange:
		j.Changes = append(j.Changes, *e.Change)
	case kindReverted:
		if i := slices.IndexFunc(j.Changes, func(c Change) bool { return c.Seq == e.Target }); i >= 0 {
			j.Changes[i].Reversed, j.Changes[i].Problem = e.Error == "", e.Error
		}
	case kindStop:
		j.revertAfter, j.revertUntil = 0, e.seq
		j.enter(Stopping)
	case kindRewind:
		j.replay(j.path[:max(1, slices.Index(j.path, int(e.Target)))])
		j.revertAfter, j.revertUntil = j.events[j.path[len(j.path)-1]].seq, e.seq
	case kindEnd:
		j.Report, j.Failed, j.outcome, j.Step = e.Report, e.Status == Failed, e.Status, ""
		if j.enter(e.Status); len(j.Unasked()) > 0 {
			j.Status = Countdown
		}
	case kindKeep:
		j.enter(j.outcome)
	}
	j.once[[3]string{e.Kind, e.Step, e.Key}] = e
}

func (j *journal) enter(status Status) {
	j.Status, j.Question, j.visit, j.attempts, j.once = status, nil, j.visit+1, 0, map[[3]string]event{}
}

func (j *journal) replay(path []int) {
	j.state, j.path, j.visits, j.worked, j.Report, j.Failed = nil, nil, map[string]int{}, 0, "", false
	for _, n := range path {
		j.advance(n)
	}
	j.enter(Running)
}

func (j *journal) advance(n int) {
	e := j.events[n]
	for _, change := range e.Patch {
		j.state = change.apply(j.state)
	}
	j.visits[e.Step]++
	j.path, j.Step, j.failure, j.worked = append(j.path, n), e.Next, e.Error, j.worked+e.MS
	if e.Report != "" {
		j.Report = e.Report
	}
}

func (c Change) stands() bool { return !c.Reversed && c.Problem == "" }

// Unasked returns the changes that stand although nobody approved them.
func (s Summary) Unasked() []Change {
	return slices.DeleteFunc(slices.Clone(s.Changes), func(c Change) bool { return c.Approved || !c.stands() })
}

func (j *journal) toRevert() (Change, bool) {
	for _, c := range slices.Backward(j.Changes) {
		if c.stands() && c.Seq > j.revertAfter && c.Seq < j.revertUntil {
			return c, true
		}
	}
	return Change{}, false
}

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
	err = audit.Each(q, `SELECT run, seq, at_ns, body FROM run_events WHERE `+where+` ORDER BY run, n`, args, []any{&id, &seq, &at, &body}, func() error {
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
		return nil, fmt.Errorf("%w %q; `max runs` lists them", ErrUnknown, id)
	}
	return runs[0], nil
}

const (
	ended    = `arg_max(status, n) IN ('done', 'failed', 'cancelled')`
	openRuns = `run IN (SELECT run FROM run_events GROUP BY run HAVING NOT ` + ended + `)`
)
