package runs

import (
	"cmp"
	"context"
	"slices"
	"time"

	"max/audit"
)

// Status is where a run stands.
type Status string

// A run has ended once it is Done, Failed or Cancelled.
const (
	Running   Status = "running"
	Waiting   Status = "waiting"   // for the answer to its Question
	Countdown Status = "countdown" // finished, and "stop" still reverses its changes
	Stopping  Status = "stopping"  // its changes are being reversed
	Done      Status = "done"
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
)

// Ended reports whether nothing more will happen unless a person rewinds the run.
func (s Status) Ended() bool { return s == Done || s == Failed || s == Cancelled }

// Change is something reversible that a run did.
type Change struct {
	Seq  int64  `json:"seq"` // its audit row
	Tool string `json:"tool"`
	What string `json:"what"`
	// Approved changes had a person's yes, and need no countdown.
	Approved bool `json:"approved,omitempty"`
	Reversed bool `json:"reversed,omitempty"`
	// Problem is why it could not be reversed.
	Problem string `json:"problem,omitempty"`
}

// Summary is a run at a glance.
type Summary struct {
	ID       string    `json:"id"`
	Workflow string    `json:"workflow"`
	Title    string    `json:"title"`
	Actor    string    `json:"actor"` // who started it
	Status   Status    `json:"status"`
	Step     string    `json:"step"` // the one it is at
	Started  time.Time `json:"started"`
	Updated  time.Time `json:"updated"`
	Question *Question `json:"question"`
	Changes  []Change  `json:"changes"`
	Report   string    `json:"report"`
	Micros   int64     `json:"cost_micros"`
	// Failed is also set during the countdown of a run that did not finish.
	Failed bool `json:"failed,omitempty"`
	// Until is the end of a countdown that is running.
	Until time.Time `json:"until,omitzero"`
	// Interrupted says that it has work to do and no process is doing it.
	Interrupted bool `json:"interrupted,omitempty"`
}

// Taken is one attempt at a step, or one branch of it.
type Taken struct {
	N      int       `json:"n"` // what Rewind takes
	Name   string    `json:"name"`
	Next   string    `json:"next"` // empty for a branch, or an attempt that failed
	Input  string    `json:"input"`
	Output string    `json:"output"`
	Error  string    `json:"error"`
	At     time.Time `json:"at"`
	MS     float64   `json:"ms"`
	Micros int64     `json:"cost_micros"`
	Seq    int64     `json:"seq"` // its audit row
	// OnPath is false for a branch, a failed attempt, and a step that a rewind dropped.
	OnPath bool `json:"on_path"`
	// Reverses is what a rewind to this step would take back.
	Reverses []string `json:"reverses,omitempty"`
}

// Run is a run step by step.
type Run struct {
	Summary
	Chart []Node  `json:"chart"`
	Steps []Taken `json:"steps"`
}

// Get returns one run.
func (r *Runner) Get(ctx context.Context, id string) (Run, error) {
	j, err := r.load(ctx, id)
	if err != nil {
		return Run{}, err
	}
	view := Run{Summary: r.summary(j), Chart: []Node{}, Steps: []Taken{}}
	if w := r.workflows[j.Workflow]; w != nil {
		view.Chart = w.chart
	}
	var micros int64
	var paidMS float64 // a step pauses for its paid calls, so its own time lacks theirs
	input := j.Title
	for n, e := range j.events {
		micros += e.Micros
		if e.Kind == kindAnswer {
			paidMS += e.MS
		}
		if e.Kind != kindStep && e.Kind != kindRetry && e.Kind != kindBranch {
			continue
		}
		place, onPath := slices.BinarySearch(j.path, n)
		taken := Taken{
			N:      n,
			Name:   e.Step,
			Next:   e.Next,
			Input:  cmp.Or(e.Input, input),
			Output: cmp.Or(e.Output, e.Report, describe(e.Patch)),
			Error:  e.Error,
			At:     e.at,
			MS:     e.MS + paidMS,
			Micros: micros,
			Seq:    e.seq,
			OnPath: onPath,
		}
		if onPath {
			taken.Reverses = j.changedAfter(j.events[j.path[place-1]].seq)
		}
		view.Steps, micros, paidMS = append(view.Steps, taken), 0, 0
		if e.Kind == kindStep {
			input = cmp.Or(taken.Output, taken.Error)
		}
	}
	return view, nil
}

func (j *journal) changedAfter(seq int64) (changes []string) {
	for _, c := range j.Changes {
		if c.stands() && c.Seq > seq {
			changes = append(changes, c.What)
		}
	}
	return changes
}

// List returns the runs that have not ended and the newest others, up to last, oldest first.
func (r *Runner) List(ctx context.Context, last int) (list []Summary, err error) {
	list = []Summary{}
	err = r.log.Read(ctx, func(q audit.Querier) error {
		runs, err := read(q, openRuns+` OR `+newestRuns, max(0, last))
		for _, j := range runs {
			list = append(list, r.summary(j))
		}
		return err
	})
	return list, err
}

func (r *Runner) load(ctx context.Context, id string) (j *journal, err error) {
	err = r.log.Read(ctx, func(q audit.Querier) error {
		j, err = readOne(q, id)
		return err
	})
	return j, err
}

func (r *Runner) summary(j *journal) Summary {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := j.Summary
	_, due := r.touched[j.ID]
	if d := r.drivers[j.ID]; d == nil {
		s.Interrupted = !due && !s.Status.Ended() && s.Status != Waiting
	} else if s.Status == Countdown {
		s.Until = d.until
	}
	return s
}

// Waiting finds the run that waits for an answer, by its own id or its question's.
func (r *Runner) Waiting(ctx context.Context, id string) (Summary, bool) {
	open, _ := r.List(ctx, 0) // what cannot be read cannot be answered
	for _, s := range open {
		if s.Question != nil && (s.ID == id || s.Question.ID == id) {
			return s, true
		}
	}
	return Summary{}, false
}
