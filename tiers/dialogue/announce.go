package dialogue

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"max/audit"
	"max/tiers/actions"
)

const (
	// A report waits so long for the answer to an open question. A question waits until it lapses.
	reportWaits = 20 * time.Second
	queueCheck  = time.Second
)

// Announcement is a result that arrives outside any turn, such as the end of a run.
type Announcement struct {
	Title   string
	Actor   string // who asked for it
	Request string // what they asked
	Result  actions.Result
	Took    time.Duration // zero if it is not known
}

// Notice is an announcement whose turn has come. The caller shows it, speaks it or prints it,
// and says which. Until then, no yes answers its question.
type Notice struct {
	Title, Text string
	Seq         int64 // its audit row
	// Held reports whether speaking it now would talk over a question that has opened since.
	Held func() bool
	// Shown says that it is in the window, where a typed answer then counts.
	Shown func()
	// Heard says that it was spoken to its end, or printed.
	Heard func()
}

type queued struct {
	seq   int64
	actor string
	title string
	text  string
	asks  bool
}

// Announce adds a result to the conversation, and presents it once no other question is open.
func (d *Dialogue) Announce(a Announcement) {
	reply := a.Result.Reply(d.now())
	reply.Skill = cmp.Or(reply.Skill, "control.announce")
	record := reply.Record()
	record.Heard = a.Request
	if a.Took > 0 {
		record.MS["total"] = int(a.Took.Milliseconds())
	}
	result, _ := json.Marshal(a.Result) // plain data
	data := rowData{Turn: &record, Announced: true}
	data.Topics = []Topic{{Skill: reply.Skill, Result: result, Refs: reply.Refs}}
	data.Question = reply.Question
	seq, _ := d.commit(a.Actor, data, nil) // without a change it cannot fail

	d.mu.Lock()
	d.queue = append(d.queue, queued{seq, a.Actor, a.Title, reply.Text, reply.Question != nil})
	d.mu.Unlock()
	d.Release()
}

// Announces reports whether a row is an announcement's. Its request was made earlier.
func Announces(row audit.Row) bool { return dataOf(row).Announced }

// Release presents the announcements that need wait no longer. Call it after each turn's reply.
func (d *Dialogue) Release() { d.release(d.holds) }

// Flush presents every announcement now, as before the program ends.
func (d *Dialogue) Flush() { d.release(func(queued) bool { return false }) }

func (d *Dialogue) release(holds func(queued) bool) {
	for {
		q, ok := d.dequeue(holds)
		if !ok {
			return
		}
		d.present(Notice{
			Title: q.title,
			Text:  q.text,
			Seq:   q.seq,
			Held:  func() bool { return d.held(q) },
			Shown: func() { d.markShown(q) },
			Heard: func() { d.markHeard(q) },
		})
	}
}

func (d *Dialogue) dequeue(holds func(queued) bool) (queued, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.timer != nil {
		d.timer.Stop()
	}
	i := slices.IndexFunc(d.queue, func(q queued) bool { return !holds(q) })
	if i < 0 {
		if len(d.queue) > 0 {
			d.timer = time.AfterFunc(queueCheck, d.Release)
		}
		return queued{}, false
	}
	q := d.queue[i]
	d.queue = slices.Delete(d.queue, i, i+1)
	return q, true
}

func (d *Dialogue) held(q queued) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.holds(q)
}

// holds reports whether an announcement must wait behind another's open question.
func (d *Dialogue) holds(q queued) bool {
	now := d.now()
	open := d.open(audit.Window, now)
	if open == nil || open.Seq == q.seq || d.settled(open) {
		return false
	}
	if q.asks {
		return elapsed(open.At, now) <= questionLasts
	}
	return elapsed(open.At, now) <= reportWaits
}

// settled reports whether the request or the run that a question waited for has been announced
// since. The question has then been answered on its card.
func (d *Dialogue) settled(asked *entry) bool {
	if asked.Approval == "" {
		return false
	}
	shared := func(ref actions.Ref) bool { return slices.Contains(asked.refs(), ref) }
	return slices.ContainsFunc(d.entries, func(e entry) bool {
		same := e.Approval == asked.Approval || slices.ContainsFunc(e.refs(), shared)
		return same && e.announced && e.Seq > asked.Seq
	})
}

func (e entry) refs() (refs []actions.Ref) {
	for _, topic := range e.Topics {
		refs = append(refs, topic.Refs...)
	}
	return refs
}

func (d *Dialogue) markShown(q queued) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if i := d.indexOf(q.seq); i >= 0 && q.asks && !d.holds(q) {
		d.moveLast(i).shown = true
	}
}

// markHeard has a row of its own, so that a later command can answer the question.
func (d *Dialogue) markHeard(q queued) {
	if !q.asks || d.held(q) {
		return
	}
	row := audit.Entry{
		Actor:  q.actor,
		Action: "control.ask",
		What:   fmt.Sprintf("Put the question in row %d to the person", q.seq),
		Why:    "No other question was open",
	}
	if err := d.commitAmendment(amendment{Seq: q.seq, Heard: true}, row, nil); err != nil {
		slog.Warn("cannot record that a question was heard", "error", err)
	}
}
