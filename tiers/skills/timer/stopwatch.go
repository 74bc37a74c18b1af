package timer

import (
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/understanding"
)

const (
	stopwatchStart = "timer.stopwatch_start"
	stopwatchRead  = "timer.stopwatch_read"
	stopwatchStop  = "timer.stopwatch_stop"
)

// stopwatch's JSON is a stored format. There is one, which keeps its time until it is started again.
type stopwatch struct {
	Started time.Time `json:"started"`
	Stopped time.Time `json:"stopped,omitzero"`
}

const (
	stopwatches = audit.Table[stopwatch]("stopwatch")
	onlyOne     = "only"
)

func (s stopwatch) running() bool { return !s.Started.IsZero() && s.Stopped.IsZero() }

func (s stopwatch) at(now time.Time) Elapsed {
	if !s.running() {
		now = s.Stopped
	}
	return Elapsed{Seconds: max(0, now.Sub(s.Started)).Round(time.Second).Seconds(), Running: s.running()}
}

// Elapsed is the time on the stopwatch.
type Elapsed struct {
	Seconds float64 `json:"seconds"`
	Running bool    `json:"running"`
}

func (e Elapsed) String() string { return phrase.SayDuration(time.Duration(e.Seconds) * time.Second) }

// Reply implements actions.Result.
func (e Elapsed) Reply(time.Time) actions.Reply {
	if e.Running {
		return actions.Reply{Text: e.String() + " on the stopwatch."}
	}
	return actions.Reply{Text: "The stopwatch stopped at " + e.String() + "."}
}

// Restarted is a stopwatch at zero, with what it showed if it was running.
type Restarted struct {
	Before *Elapsed `json:"before,omitempty"`
}

// Reply implements actions.Result.
func (r Restarted) Reply(time.Time) actions.Reply {
	if r.Before != nil {
		return actions.Reply{Text: "Stopwatch started again from zero. It was at " + r.Before.String() + "."}
	}
	return actions.Reply{Text: "Stopwatch started."}
}

func (k keeper) startStopwatch(c actions.Context, _ actions.None) (*actions.Outcome[Restarted], error) {
	var result Restarted
	if old, _ := stopwatches.Get(k.log, onlyOne); old.running() {
		result.Before = new(old.at(c.Now))
	}
	return actions.Commit(result, func(tx *audit.Tx) error {
		return stopwatches.Put(tx, onlyOne, stopwatch{Started: c.Now})
	}), nil
}

func (k keeper) readStopwatch(c actions.Context, _ actions.None) (*actions.Outcome[Elapsed], error) {
	s, ok := stopwatches.Get(k.log, onlyOne)
	if !ok {
		return nil, actions.Refuse(actions.NotFound, "The stopwatch isn't running.")
	}
	return actions.Answer(s.at(c.Now)), nil
}

func (k keeper) stopStopwatch(c actions.Context, _ actions.None) (*actions.Outcome[Elapsed], error) {
	s, _ := stopwatches.Get(k.log, onlyOne)
	if !s.running() {
		return k.readStopwatch(c, actions.None{})
	}
	s.Stopped = c.Now
	return actions.Commit(s.at(c.Now), func(tx *audit.Tx) error { return stopwatches.Put(tx, onlyOne, s) }), nil
}

var stopwatchWord = pattern.Must(`stopwatch|stop watch`)

// readStopwatchStart leaves a request with a length of time to the timers.
func (k keeper) readStopwatchStart(in understanding.Input) *understanding.Reading {
	if len(phrase.Durations(in.Text)) > 0 && !in.Has(stopwatchWord) {
		return nil
	}
	return in.Call(actions.None{})
}

func (k keeper) readAboutStopwatch(in understanding.Input) *understanding.Reading {
	if s, _ := stopwatches.Get(k.log, onlyOne); !s.running() && !in.Has(stopwatchWord) && !in.Topic.Is(stopwatchStop) {
		return nil
	}
	return in.Call(actions.None{})
}
