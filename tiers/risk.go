package tiers

import (
	"math"
	"strings"

	"max/tiers/turn"
)

// What it costs to finish a turn while the person has only paused.
const (
	needlessAnswer = 1
	changeToUndo   = 3
	modelToStop    = 10 // nothing but a model's answer shows that such a question was whole
)

// Risk weighs finishing the turn at once: the odds that its words go on, times what that would cost.
// It is infinite for a turn that should never be hurried.
func (t *Turn) Risk() float64 { return t.engine.understanding.GoesOn(t.first.heard) * t.cost() }

func (t *Turn) cost() float64 {
	record := t.Record()
	found := len(record.Sources) > 0 && !t.Changes()
	switch {
	case len(t.first.plans) == 1 && t.first.plans[0].Streams() && strings.HasPrefix(t.first.meaning.Class, "question"):
		return modelToStop
	case t.first.pending(): // a deed outside cannot be taken back
		return math.Inf(1)
	case record.Status != turn.Answered || record.Certainty == turn.Unknown || t.first.leaves().Question != nil:
		return math.Inf(1) // the rest of the words may be what is lacking
	case !found && (t.Guessed() || t.Unprompted()):
		return math.Inf(1)
	case t.Changes():
		return changeToUndo
	}
	return needlessAnswer
}
