package tiers

import (
	"context"
	"iter"
	"slices"
	"strings"
	"time"

	"max/tiers/actions"
	"max/tiers/turn"
	"max/tiers/understanding"
)

// Turn is a request that is decided but has had no effect. Its fields never change, so any
// goroutine may read it while another finishes it.
type Turn struct {
	engine  *Engine
	ctx     context.Context
	request Request
	first   decision
	stream  *stream // nil unless a model is answering
}

func (t *Turn) decideNow() decision {
	e := t.engine
	seq := e.log.Seq()
	d := e.decide(t.ctx, t.request, e.dialogue.State(t.request.Actor), e.now())
	d.seq = seq
	return d
}

// Heard is the request as it was taken.
func (t *Turn) Heard() string { return t.first.heard }

// Record is the turn as it is planned.
func (t *Turn) Record() turn.Record { return t.first.record() }

// Changes reports whether finishing the turn would change anything.
func (t *Turn) Changes() bool { return slices.ContainsFunc(t.first.plans, actions.Plan.Changes) }

// Direct reports whether the request is understood as it stands, with no language model.
// A deed outside the database, such as pausing a player, is direct too.
func (t *Turn) Direct() bool {
	record := t.Record()
	needsModel := t.first.pending() && record.Tier > 1 || slices.ContainsFunc(t.first.plans, actions.Plan.Streams)
	return !needsModel && record.Certainty != turn.Unknown
}

// Guessed reports whether the words fit no phrasing, and were read by the classifier alone.
func (t *Turn) Guessed() bool { return t.first.meaning.Guessed }

// Unclear reports whether the words fit nothing as they were heard.
func (t *Turn) Unclear() bool { return t.first.meaning.Strained() }

// Unprompted reports whether the words were no request, and would be kept as they stand.
// Any mishearing can pass for such words.
func (t *Turn) Unprompted() bool {
	return strings.HasPrefix(t.first.meaning.Class, "statement") && t.Changes()
}

// Ending says whether more words could follow. They must, after "take a note" and its like.
func (t *Turn) Ending() understanding.Ending {
	q := t.first.leaves().Question
	if q != nil && q.Takes == actions.Words && q.Call.Same(actions.Call{Action: q.Call.Action}) {
		return understanding.Unfinished
	}
	return t.first.meaning.Ending
}

// Continues reports whether rest, spoken just after the reply began, is the remainder of this
// request. whole is the two joined.
func (t *Turn) Continues(ctx context.Context, rest, whole string) bool {
	first := t.first.meaning
	first.Ending = t.Ending()
	return t.engine.understanding.Continues(ctx, first, rest, understanding.Request{
		Sentence: understanding.Normalize(whole),
		Now:      t.engine.now(),
		Dialogue: t.first.state,
	})
}

// Peek yields the reply as it is now expected, so that its sound can be made in advance.
// Finish has the last word.
func (t *Turn) Peek() iter.Seq[string] {
	if t.stream != nil {
		return t.stream.chunks
	}
	return slices.Values([]string{t.Record().Reply})
}

// Finish acts, commits and passes the reply to say. A direct reply is said after its commit, and
// a model's as it grows. Call it once.
func (t *Turn) Finish(say func(text string)) turn.Record {
	defer t.engine.dialogue.Release()
	d, started := t.first, t.stream
	if started == nil {
		t.engine.acting.Lock()
		if t.engine.log.Seq() != d.seq {
			d = t.decideNow() // something changed while the person was pausing
		}
		if !d.pending() {
			record := t.commit(d)
			t.engine.acting.Unlock()
			say(record.Reply)
			return record
		}
		t.engine.acting.Unlock()
		started = startStream(t.ctx, d.plans)
	}
	return t.finishSlowly(d, started, say)
}

// finishSlowly follows work that runs outside the commit: a model, a run or an effect.
func (t *Turn) finishSlowly(d decision, s *stream, say func(string)) turn.Record {
	var said strings.Builder
	for chunk := range s.chunks {
		said.WriteString(chunk)
		say(chunk)
	}
	d.plans = s.plans
	if t.stoppedUnanswered(d) {
		d.plans = []actions.Plan{d.plans[0].Failing(actions.Refuse("stopped", "I was stopped before I could answer."))}
	}
	t.engine.acting.Lock()
	record := t.commit(d)
	t.engine.acting.Unlock()
	if said.Len() > 0 || record.Model != "" {
		record.MS["first_token"], record.MS["model"] = milliseconds(s.first), milliseconds(s.elapsed)
	}
	if rest, continues := strings.CutPrefix(record.Reply, said.String()); continues {
		say(rest)
	} else if record.Status == turn.Failed {
		say(" " + record.Reply)
	}
	return record
}

// stoppedUnanswered reports a turn that was cancelled before its first word.
func (t *Turn) stoppedUnanswered(d decision) bool {
	if t.ctx.Err() == nil || slices.ContainsFunc(d.plans, actions.Plan.Commits) {
		return false
	}
	record := d.record()
	return record.Status == turn.Answered && record.Reply == ""
}

// commit stores the turn and every change of its parts as one row, so that one undo reverses all.
func (t *Turn) commit(d decision) turn.Record {
	record := d.record()
	if record.Status == turn.Ignored {
		return record
	}
	start := time.Now()
	seq, err := t.engine.dialogue.Commit(t.request.Actor, record, d.leaves(), changeOf(d.plans))
	if err != nil {
		d.plans = []actions.Plan{actions.Plan{Call: actions.Call{Action: refuse}}.Failing(err)}
		d.meaning = understanding.Meaning{}
		return t.commit(d)
	}
	if seq > 0 {
		record.Audit = []int64{seq}
	}
	record.MS = map[string]int{"route": record.MS["route"], "commit": milliseconds(time.Since(start))}
	return record
}

func milliseconds(d time.Duration) int { return int(d.Round(time.Millisecond).Milliseconds()) }
