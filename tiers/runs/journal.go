package runs

import (
	"maps"
	"slices"
	"time"
)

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

// onceKey names something that happens once in a visit to a step.
type onceKey struct{ kind, step, key string }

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
	once     map[onceKey]event
	attempts int
	failure  string
	// Changes after audit row revertAfter, up to revertUntil, are to be reversed.
	revertAfter, revertUntil int64
	outcome                  Status // after the countdown
}

func (j *journal) apply(e event) {
	j.events = append(j.events, e)
	j.Updated = e.at
	j.Micros += e.Micros
	switch e.Kind {
	case kindStart:
		j.Workflow, j.Title, j.Actor = e.Workflow, e.Input, e.Actor
		j.Started, j.Changes = e.at, []Change{}
		j.replay([]int{0})
	case kindStep:
		j.advance(len(j.events) - 1)
		j.enter(Running)
	case kindRetry:
		j.attempts, j.worked = j.attempts+1, j.worked+e.MS
		maps.DeleteFunc(j.once, func(_ onceKey, old event) bool { return old.Error != "" })
	case kindAsk:
		j.Status, j.Question = Waiting, e.Question
	case kindAnswer:
		j.Status, j.Question = Running, nil
	case kindResult:
		delete(j.once, onceKey{kind: kindIntent, step: e.Step, key: e.Key})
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
		j.Report, j.Step = e.Report, ""
		j.outcome, j.Failed = e.Status, e.Status == Failed
		j.enter(e.Status)
		if len(j.Unasked()) > 0 {
			j.Status = Countdown
		}
	case kindKeep:
		j.enter(j.outcome)
	}
	j.once[onceKey{kind: e.Kind, step: e.Step, key: e.Key}] = e
}

func (j *journal) enter(status Status) {
	j.Status, j.Question = status, nil
	j.visit++
	j.attempts, j.once = 0, map[onceKey]event{}
}

func (j *journal) replay(path []int) {
	j.state, j.path = nil, nil
	j.visits, j.worked = map[string]int{}, 0
	j.Report, j.Failed = "", false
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
	j.path = append(j.path, n)
	j.Step, j.failure = e.Next, e.Error
	j.worked += e.MS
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
