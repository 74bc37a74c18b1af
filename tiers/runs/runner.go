package runs

import (
	"context"
	"encoding/json"
	"strings"
	"sync"

	"max/audit"
	"max/spendgate"
)

// Owner and the run's id mark a run's requests at the spend gate.
const Owner = "run:"

// Config is what a runner works with. Only Log is required.
type Config struct {
	Log  *audit.Log
	Gate *spendgate.Gate
	// Notify is told when a run pauses, starts its countdown, or ends without one.
	Notify func(Summary)
}

// Runner moves runs on in the background, from the commit that starts or answers one until it
// rests. Its methods may be called from any goroutine.
type Runner struct {
	config    Config
	log       *audit.Log
	workflows map[string]*Workflow
	ctx       context.Context
	stop      context.CancelFunc

	mu      sync.Mutex
	changed *sync.Cond // a driver has ended, or announced its countdown
	drivers map[string]*runDriver
	touched map[string]touch
	// followers hear what a run says, in place of Notify.
	followers map[string]func(text string)
}

// touch notes that a transaction which may yet fail has changed a run.
type touch struct {
	seq       int64
	interrupt bool
}

// New returns a runner. Runs that an earlier process left unfinished lie still until Resume.
func New(config Config) *Runner {
	r := &Runner{
		config:    config,
		log:       config.Log,
		workflows: map[string]*Workflow{},
		drivers:   map[string]*runDriver{},
		touched:   map[string]touch{},
		followers: map[string]func(string){},
	}
	r.changed = sync.NewCond(&r.mu)
	r.ctx, r.stop = context.WithCancel(context.Background())
	r.log.HandleUndo(undoStart, r.undo)
	r.log.HandleUndoCheck(undoStart, checkUndo)
	r.log.Watch(func(row audit.Row) {
		r.mu.Lock()
		defer r.mu.Unlock()
		for id, t := range r.touched {
			if t.seq <= row.Seq {
				delete(r.touched, id)
				r.wake(id, t.interrupt)
			}
		}
	})
	if config.Gate != nil {
		config.Gate.OnFinish(func(request spendgate.Request) {
			if id, ours := strings.CutPrefix(request.Owner, Owner); ours {
				r.Continue(id)
			}
		})
	}
	return r
}

// Start begins a run as part of the caller's commit. id is from audit.NewID. Undoing that commit
// stops the run and reverses its changes.
func (r *Runner) Start(tx *audit.Tx, w *Workflow, id, title string, state any) error {
	encoded, err := json.Marshal(state)
	if err != nil {
		return err
	}
	if tx.Entry.Action == "" {
		tx.Entry.Action, tx.Entry.What = "run.start", "Started the "+w.name+" run "+id
	}
	if err := Tie(tx, id); err != nil {
		return err
	}
	return r.amend(tx, &journal{Summary: Summary{ID: id}}, event{
		Kind:     kindStart,
		Workflow: w.name,
		Input:    title,
		Actor:    tx.Entry.Actor,
		Next:     w.chart[0].Name,
		Patch:    []edit{{Set: encoded}},
	})
}

// Tie makes undoing the caller's commit stop a run and reverse its changes.
func Tie(tx *audit.Tx, id string) error { return tx.OnUndo(undoStart, id) }

// amend adds an event from outside the run's driver, which learns of it after the commit.
func (r *Runner) amend(tx *audit.Tx, j *journal, e event) error {
	r.touch(tx, j.ID, e.Kind != kindAnswer && e.Kind != kindStart)
	return j.add(tx, e)
}

func (r *Runner) touch(tx *audit.Tx, id string, interrupt bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.touched[id] = touch{seq: tx.Seq, interrupt: interrupt || r.touched[id].interrupt}
}

// Resume goes on with every run that has not ended.
func (r *Runner) Resume(ctx context.Context) error {
	open, err := r.List(ctx, 0)
	for _, s := range open {
		r.Continue(s.ID)
	}
	return err
}

// Continue goes on with one run, if it has anything to do.
func (r *Runner) Continue(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.wake(id, false)
}

func (r *Runner) wake(id string, interrupt bool) {
	switch d := r.drivers[id]; {
	case d == nil && r.ctx.Err() == nil:
		d = &runDriver{Runner: r, id: id, stale: true, interrupt: func() {}}
		r.drivers[id] = d
		go d.drive()
	case d != nil && interrupt:
		d.stale, d.announced = true, false
		d.interrupt()
	case d != nil:
		d.stale = true
	}
}

func (r *Runner) retire(d *runDriver) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if d.stale && r.ctx.Err() == nil {
		return false
	}
	delete(r.drivers, d.id)
	r.changed.Broadcast()
	return true
}

// Close interrupts the steps under way, which the next Resume takes up again.
func (r *Runner) Close() {
	r.stop()
	_ = r.await(context.Background(), func() bool { return len(r.drivers) == 0 }) // fails only with its context
}
