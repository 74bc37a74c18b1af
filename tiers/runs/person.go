package runs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"max/audit"
	"max/spendgate"
	"max/tiers/runs/trust"
)

const (
	undoStart     = "run.start"
	longestAnswer = 64 << 10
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
	did := map[Verdict]string{Approve: "Approved a step of", Edit: "Edited a step of", Reject: "Rejected a step of"}[a.Verdict]
	return r.act(id, "run.answer", did, func(tx *audit.Tx, j *journal) (e event, err error) {
		q, text := j.Question, strings.TrimSpace(strings.ToValidUTF8(a.Text, "\uFFFD"))
		switch {
		case q == nil || q.ID != question:
			return e, fmt.Errorf("the run %s no longer waits for that answer; `max runs %[1]s` shows where it is", id)
		case q.Kind == Payment:
			return e, errors.New("a paid call is answered at the spend gate")
		case did == "":
			return e, fmt.Errorf("%q is not approve, edit or reject", a.Verdict)
		case len(text) > longestAnswer:
			return e, fmt.Errorf("the text is longer than %d KB; shorten it", longestAnswer>>10)
		case a.Verdict == Edit && (q.Kind == Outcome || text == ""):
			return e, errors.New("there is no text to put in its place; approve or reject it")
		case a.Verdict == Edit && q.Kind == Use && (text[0] != '{' || !json.Valid([]byte(text))):
			return e, fmt.Errorf("the arguments must be a JSON object, such as %s", q.Subject)
		case q.Tool != "" && a.Verdict == Approve:
			err = trust.Approved(tx, q.Tool)
		case q.Tool != "":
			err = trust.Overridden(tx, q.Tool)
		}
		return j.answering(Answer{a.Verdict, text}), err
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
			return event{}, fmt.Errorf("the run %s is already %s; `max undo` takes back single changes", id, j.Status)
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
			return event{}, fmt.Errorf("the run %s is %s, and has no countdown", id, j.Status)
		}
		return event{Kind: kindKeep}, nil
	})
}

// Rewind takes step n again, from the state that it had then. The changes made since are reversed first.
func (r *Runner) Rewind(id string, n int) Act {
	return r.act(id, "run.rewind", "Rewound", func(tx *audit.Tx, j *journal) (event, error) {
		if j.Status == Running || j.Status == Stopping {
			return event{}, fmt.Errorf("the run %s is still %s; stop it or let it pause first", id, j.Status)
		}
		if !slices.Contains(j.path[1:], n) {
			return event{}, fmt.Errorf("the run %s has no step %d to go back to; `max runs %[1]s` numbers them", id, n)
		}
		return event{Kind: kindRewind, Target: int64(n)}, r.withdraw(tx, j)
	})
}

// withdraw takes a run's unsent request out of the spend gate.
func (r *Runner) withdraw(tx *audit.Tx, j *journal) error {
	if j.Question == nil || j.Question.Kind != Payment {
		return nil
	}
	if request, err := r.config.Gate.Get(j.Question.ID); err == nil && (request.Status == spendgate.Waiting || request.Status == spendgate.Held) {
		return r.config.Gate.Withdraw(tx, request.ID)
	}
	return nil
}

func (r *Runner) undo(tx *audit.Tx, data json.RawMessage) error {
	id, _ := decode(data).(string)
	j, err := readOne(tx, id)
	switch {
	case errors.Is(err, ErrUnknown):
		return audit.ErrIrreversible
	case err != nil || j.Status.Ended() && !slices.ContainsFunc(j.Changes, Change.stands):
		return err
	}
	return errors.Join(r.withdraw(tx, j), r.amend(tx, j, event{Kind: kindStop}))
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
