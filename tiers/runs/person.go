package runs

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"max/audit"
	"max/internal/problem"
	"max/tiers/runs/trust"
)

const undoStart = "run.start"

// The codes of this package's errors.
const (
	UnknownRun problem.Code = "unknown_run"
	WrongState problem.Code = "run_state" // the run is not where the act needs it
	BadAnswer  problem.Code = "bad_answer"
)

// Act is what a person does to a run. It goes in a turn's commit, or in one of its own through Do.
type Act = func(tx *audit.Tx) error

// Do commits an act.
func (r *Runner) Do(actor string, act Act) error {
	_, err := r.log.Commit(audit.Entry{Actor: actor, Why: "The person chose so"}, act)
	return err
}

// act reads the run inside the transaction, so that of two people's answers only one counts.
func (r *Runner) act(id, action, did string, decide func(*audit.Tx, *journal) (event, error)) Act {
	return func(tx *audit.Tx) error {
		if !strings.HasPrefix(tx.Entry.Actor, audit.Person) {
			return errors.New("only a person can do that to a run")
		}
		j, err := readOne(tx, id)
		if err != nil {
			return err
		}
		if tx.Entry.Action == "" {
			tx.Entry.Action, tx.Entry.What = action, did+" the run "+id
		}
		tx.Irreversible()
		e, err := decide(tx, j)
		if err != nil {
			return err
		}
		return r.amend(tx, j, e)
	}
}

// Answer answers the question that has this id, and no later one. It counts for or against the trust in a tool.
func (r *Runner) Answer(id, question string, a Answer) Act {
	a.Text = strings.TrimSpace(strings.ToValidUTF8(a.Text, "\uFFFD"))
	return r.act(id, "run.answer", verdictDeeds[a.Verdict], func(tx *audit.Tx, j *journal) (e event, err error) {
		q := j.Question
		if q == nil || q.ID != question {
			return e, problem.New(WrongState, "the run %s no longer waits for that answer", id).
				Advise("`max runs %s` shows where it is", id)
		}
		if err := q.accepts(a); err != nil {
			return e, err
		}
		switch {
		case q.Tool == "":
		case a.Verdict == Approve:
			err = trust.Approved(tx, q.Tool)
		default:
			err = trust.Overridden(tx, q.Tool)
		}
		return j.answering(a), err
	})
}

func (j *journal) answering(a Answer) event {
	for _, e := range slices.Backward(j.events) {
		if e.Kind == kindAsk {
			return event{Kind: kindAnswer, Step: e.Step, Key: e.Key, Answer: &a}
		}
	}
	return event{}
}

// Stop halts a run and reverses its changes. A skill that made one unasked is demoted.
func (r *Runner) Stop(id string) Act {
	return r.act(id, "run.stop", "Stopped", func(tx *audit.Tx, j *journal) (event, error) {
		if j.Status.Ended() || j.Status == Stopping {
			return event{}, problem.New(WrongState, "the run %s is already %s", id, j.Status).
				Advise("`max undo` takes back single changes")
		}
		demoted := map[string]bool{}
		for _, c := range j.Unasked() {
			if !demoted[c.Tool] {
				if err := trust.Overridden(tx, c.Tool); err != nil {
					return event{}, err
				}
			}
			demoted[c.Tool] = true
		}
		return event{Kind: kindStop}, r.withdraw(tx, j)
	})
}

// Keep ends a countdown early.
func (r *Runner) Keep(id string) Act {
	return r.act(id, "run.keep", "Kept the changes of", func(_ *audit.Tx, j *journal) (event, error) {
		if j.Status != Countdown {
			return event{}, problem.New(WrongState, "the run %s is %s, and has no countdown", id, j.Status)
		}
		return event{Kind: kindKeep}, nil
	})
}

// Rewind takes step n again, from the state that it had then. The changes made since are reversed first.
func (r *Runner) Rewind(id string, n int) Act {
	return r.act(id, "run.rewind", "Rewound", func(tx *audit.Tx, j *journal) (event, error) {
		if j.Status == Running || j.Status == Stopping {
			return event{}, problem.New(WrongState,
				"the run %s is still %s; stop it or let it pause first", id, j.Status)
		}
		if !slices.Contains(j.path[1:], n) {
			return event{}, problem.New(WrongState, "the run %s has no step %d to go back to", id, n).
				Advise("`max runs %s` numbers them", id)
		}
		return event{Kind: kindRewind, Target: int64(n)}, r.withdraw(tx, j)
	})
}

func (r *Runner) undo(tx *audit.Tx, data json.RawMessage) error {
	id, _ := decode(data).(string)
	j, err := readOne(tx, id)
	switch {
	case errors.Is(err, ErrUnknown):
		return audit.ErrIrreversible
	case err != nil || j.leftNothing():
		return err
	}
	return errors.Join(r.withdraw(tx, j), r.amend(tx, j, event{Kind: kindStop}))
}

func checkUndo(q audit.Querier, data json.RawMessage) error {
	id, _ := decode(data).(string)
	j, err := readOne(q, id)
	if err == nil && j.leftNothing() {
		return audit.ErrNothingToUndo
	}
	return err
}

func (j *journal) leftNothing() bool {
	return j.Status.Ended() && !slices.ContainsFunc(j.Changes, Change.stands)
}
