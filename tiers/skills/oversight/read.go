package oversight

import (
	"context"
	"slices"

	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/runs"
	"max/tiers/understanding"
)

// UnderReview finds the run whose text waits for review: the one last spoken of, or else the newest.
func UnderReview(in understanding.Input, runner *runs.Runner) (runs.Summary, bool) {
	spoken := in.Dialogue.Latest(Kind)
	s, found := newestOpen(in, runner, func(s runs.Summary) bool {
		return underReview(s) && slices.Contains(spoken, s.ID)
	})
	if found {
		return s, true
	}
	return newestOpen(in, runner, underReview)
}

func underReview(s runs.Summary) bool { return s.Question != nil && s.Question.Kind == runs.Review }

// newestOpen finds the newest run that fits, among those that can still be stopped.
func newestOpen(ctx context.Context, runner *runs.Runner, fits func(runs.Summary) bool) (runs.Summary, bool) {
	open, _ := runner.List(ctx, 0) // what cannot be read cannot be meant
	for _, s := range slices.Backward(open) {
		if s.Status != runs.Stopping && fits(s) {
			return s, true
		}
	}
	return runs.Summary{}, false
}

func (o overseer) calling(action string, in understanding.Input, fits func(runs.Summary) bool) *understanding.Reading {
	s, found := newestOpen(in, o.runner, fits)
	if !found {
		return nil
	}
	return understanding.Call(action, runArgs{ID: s.ID})
}

func (o overseer) readStopNamed(in understanding.Input) *understanding.Reading {
	if reading := o.readTakeBack(in); reading != nil {
		return reading
	}
	return o.calling(stopAction, in, func(runs.Summary) bool { return true })
}

// readTakeBack reads "undo" and "cancel", which mean only what was just spoken of.
func (o overseer) readTakeBack(in understanding.Input) *understanding.Reading {
	return o.calling(stopAction, in, func(s runs.Summary) bool {
		return slices.ContainsFunc(in.Dialogue.Current, func(t dialogue.Topic) bool {
			return slices.Contains(t.IDs(Kind), s.ID)
		})
	})
}

// readHalt reads "stop", which also reaches past other turns to changes that nobody approved.
func (o overseer) readHalt(in understanding.Input) *understanding.Reading {
	if reading := o.readTakeBack(in); reading != nil {
		return reading
	}
	return o.calling(stopAction, in, func(s runs.Summary) bool { return len(s.Unasked()) > 0 })
}

func (o overseer) readKeep(in understanding.Input) *understanding.Reading {
	return o.calling(keepAction, in, func(s runs.Summary) bool { return s.Status == runs.Countdown })
}

func (o overseer) readStopDraft(in understanding.Input) *understanding.Reading {
	s, found := UnderReview(in, o.runner)
	if !found {
		return nil
	}
	return understanding.Call(stopAction, runArgs{ID: s.ID})
}

func (o overseer) readSaveDraft(in understanding.Input) *understanding.Reading {
	s, found := UnderReview(in, o.runner)
	if !found {
		return nil
	}
	return &understanding.Reading{Call: answerCall(s, runs.Approve)}
}

func readApprove(in understanding.Input) *understanding.Reading {
	return answering(in, func(q *actions.Question) actions.Call { return q.Call })
}

func readReject(in understanding.Input) *understanding.Reading {
	return answering(in, func(q *actions.Question) actions.Call { return *q.OnNo })
}

func readDiscard(in understanding.Input) *understanding.Reading {
	return answering(in, func(q *actions.Question) actions.Call { return *q.OnCancel })
}

// answering picks a call of the open question, if a run has asked it and the person has heard it.
func answering(in understanding.Input, pick func(*actions.Question) actions.Call) *understanding.Reading {
	q := in.Dialogue.Open
	if q == nil || q.Call.Action != answerAction || q.OnNo == nil || q.OnCancel == nil {
		return nil
	}
	return &understanding.Reading{Call: pick(q)}
}
