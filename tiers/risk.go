package tiers

import (
	"math"
	"slices"
	"strings"

	"max/tiers/actions"
	"max/tiers/turn"
)

// What it costs to finish a turn while the person has only paused.
const (
	needlessAnswer = 1
	changeToUndo   = 3
)

// Risk weighs finishing the turn at once: the odds that its words go on, times what that would cost.
// It is infinite for a turn that should never be hurried.
func (t *Turn) Risk() float64 { return t.engine.understanding.GoesOn(t.first.heard) * t.cost() }

func (t *Turn) cost() float64 {
	record, plans := t.Record(), t.first.plans
	switch {
	case record.Status != turn.Answered || t.first.leaves().Question != nil: // the rest may be what is lacking
		return math.Inf(1)
	case slices.ContainsFunc(plans, actions.Plan.Streams) && t.asks():
		return needlessAnswer
	case t.first.pending(): // mere talk, which wanders, or a deed that cannot be taken back
		return math.Inf(1)
	case record.Certainty == turn.Unknown || strings.HasPrefix(record.Skill, "control."):
		return math.Inf(1)
	case !t.Changes():
		return needlessAnswer
	case t.Guessed() || t.Unprompted():
		return math.Inf(1)
	}
	return changeToUndo
}

// asks reports whether the words were taken for a question.
func (t *Turn) asks() bool {
	class := t.first.meaning.Class
	return strings.HasPrefix(class, "question") || class == "answer.ask"
}
