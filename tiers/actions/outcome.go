package actions

import (
	"context"

	"max/audit"
)

// Outcome is what an action has decided: its result, and how that comes about.
// Answer, Commit, Outside, Stream and Job make one.
type Outcome[R Result] struct{ outcome }

type outcome struct {
	result  Result // while work is pending, the one that is expected
	change  func(*audit.Tx) error
	pending pending
	guarded bool
	final   bool
	warning string
}

// pending is slow work. It runs outside any commit, and gives the outcome that is then committed.
type pending interface {
	run(ctx context.Context, p Plan, say func(text string)) (outcome, error)
}

// Answer changes nothing.
func Answer[R Result](result R) *Outcome[R] { return &Outcome[R]{outcome{result: result}} }

// Commit makes a change in the same transaction as its audit row. Other actions may share that
// transaction, so change reads what it changes from it. If it fails, nothing is stored.
func Commit[R Result](result R, change func(tx *audit.Tx) error) *Outcome[R] {
	return &Outcome[R]{outcome{result: result, change: change}}
}

// Work makes an outcome slowly, passing the reply to say as it grows.
// When ctx is cancelled, it returns what it has.
type Work[R Result] func(ctx context.Context, say func(text string)) (*Outcome[R], error)

// Stream has a model write the answer. generate has no effects of its own, so it may start before
// the person has finished. prefetch, which may be nil, readies it while they are still speaking.
// A dry run reports expected.
func Stream[R Result](expected R, generate Work[R], prefetch func(context.Context)) *Outcome[R] {
	return &Outcome[R]{outcome{result: expected, pending: stream{generate.untyped, prefetch}}}
}

// Job is work that makes commits of its own, such as a run. It starts at the end of the turn.
func Job[R Result](expected R, work Work[R]) *Outcome[R] {
	return &Outcome[R]{outcome{result: expected, pending: job(work.untyped)}}
}

// Task is a Job that has nothing to say until it ends.
func Task[R Result](work func(ctx context.Context) (R, error)) *Outcome[R] {
	var expected R
	return Job(expected, func(ctx context.Context, _ func(string)) (*Outcome[R], error) {
		result, err := work(ctx)
		return Answer(result), err
	})
}

// Warn says, as a question, exactly what a final action will do. A yes counts for these words only.
func (o *Outcome[R]) Warn(question string) *Outcome[R] {
	o.warning = question
	return o
}

// Final makes this one call final, as a change to an event is when its guests will be mailed.
// question is as for Warn.
func (o *Outcome[R]) Final(question string) *Outcome[R] {
	o.final = true
	return o.Warn(question)
}

// Guard makes this one call guarded, as an undo is when it would loosen a setting.
// why is what a caller is told who may not make it.
func (o *Outcome[R]) Guard(why string) *Outcome[R] {
	o.guarded, o.warning = true, why
	return o
}

func untyped[R Result](o *Outcome[R], err error) (outcome, error) {
	if err != nil {
		return outcome{}, err
	}
	return o.outcome, nil
}

func (w Work[R]) untyped(ctx context.Context, say func(string)) (outcome, error) {
	return untyped(w(ctx, say))
}

type job func(ctx context.Context, say func(string)) (outcome, error)

func (j job) run(ctx context.Context, _ Plan, say func(string)) (outcome, error) { return j(ctx, say) }

type stream struct {
	job
	prefetch func(context.Context)
}
