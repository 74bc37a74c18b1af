// Package timer is the skill of countdowns: several at once, with or without names.
// It also has one stopwatch.
package timer

import (
	"embed"

	"max/audit"
	"max/internal/pattern"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

// kind is what the dialogue calls a timer.
const kind = "timer"

// keeper keeps the timers of one data folder.
type keeper struct{ log *audit.Log }

// New declares the timers.
func New(log *audit.Log) skill.Skill {
	k := keeper{log}
	return skill.Skill{Actions: k.actions(), Grammar: k.grammar(), Due: due}
}

func (k keeper) actions() []*actions.Action {
	change := func(name, description string) actions.Spec {
		return actions.Spec{Name: name, Description: description, Risk: actions.Change}
	}
	// Where no amount is given, a record's "seconds" is the length that picks the timer out.
	picking := func(name, description string) actions.Spec {
		spec := change(name, description)
		spec.Aliases = map[string]string{"seconds": "length"}
		return spec
	}
	status := picking("timer.status", "Say how long is left on the timers.")
	status.Risk = actions.Read
	elapsed := actions.Spec{Name: stopwatchRead, Description: "Say the time on the stopwatch.", Risk: actions.Read}
	return []*actions.Action{
		actions.Define(change("timer.set", "Start a timer."), k.set),
		actions.Define(status, k.status),
		actions.Define(picking("timer.pause", "Pause the timer."), k.pause),
		actions.Define(picking("timer.resume", "Resume the timer."), k.resume),
		actions.Define(change("timer.add", "Add time to the timer, or run one that has rung for that long."), k.add),
		actions.Define(change("timer.subtract", "Take time off the timer."), k.subtract),
		actions.Define(change("timer.change", "Give the timer a new length, counted from now."), k.change),
		actions.Define(picking("timer.restart", "Restart the timer."), k.restart),
		actions.Define(picking("timer.rename", "Rename the timer."), k.rename),
		actions.Define(picking("timer.cancel", "Cancel the timer, or silence one that is ringing."), k.cancel),
		actions.Define(change("timer.cancel_all", "Cancel every timer."), k.cancelAll),
		actions.Define(change("timer.dismiss", "Silence the timers that are ringing."), k.dismiss),
		actions.Define(change(stopwatchStart, "Start the stopwatch, from zero."), k.startStopwatch),
		actions.Define(elapsed, k.readStopwatch),
		actions.Define(change(stopwatchStop, "Stop the stopwatch, and say its time."), k.stopStopwatch),
	}
}

func (k keeper) grammar() understanding.Grammar {
	return understanding.Grammar{
		Data: data,
		Readers: map[string]understanding.Reader{
			"timer.set":        k.readSet,
			"timer.status":     k.readStatus,
			"timer.pause":      k.readPick,
			"timer.resume":     k.readPick,
			"timer.restart":    k.readPick,
			"timer.cancel":     k.readCancel,
			"timer.cancel_all": k.readCancelAll,
			"timer.add":        k.readAdjustment,
			"timer.subtract":   k.readAdjustment,
			"timer.change":     k.readAdjustment,
			"timer.rename":     k.readRename,
			stopwatchStart:     k.readStopwatchStart,
			stopwatchRead:      k.readAboutStopwatch,
			stopwatchStop:      k.readAboutStopwatch,
		},
		Kinds: pattern.Kinds{"extra": isExtra},
		Closed: []string{
			"timer.status", "timer.pause", "timer.resume", "timer.restart", "timer.cancel", "timer.cancel_all",
			stopwatchStart, stopwatchRead, stopwatchStop,
		},
		Help: []understanding.Help{{
			Family: "timer",
			Topic:  "timers",
			Words:  []string{"timer", "countdown"},
			Try:    []string{"set a tea timer for four minutes", "how long is left", "add two minutes to the timer"},
		}},
		Names: k.labels,
	}
}
