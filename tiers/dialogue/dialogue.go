// Package dialogue owns the state of the one conversation: what has been said, the one open
// question, and what "it" refers to. It reads every answer to a question, and makes
// announcements wait their turn.
//
// Its only stored copy is the text of audit rows, so erasing a row removes its exchange too.
package dialogue

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"sync"
	"time"

	"max/audit"
	"max/tiers/actions"
	"max/tiers/turn"
)

const (
	longestSilence = 30 * time.Minute // ends a conversation
	longestHistory = 200              // exchanges
)

// Dialogue is the conversation that the voice, the window and the command line share.
// Its methods may be called from any goroutine.
type Dialogue struct {
	log     *audit.Log
	now     func() time.Time
	present func(Notice)

	mu      sync.Mutex
	entries []entry
	queue   []queued
	timer   *time.Timer // looks at the queue again
}

// entry is an exchange with what it leaves for the next words.
type entry struct {
	turn.Exchange
	Leaves
	announced bool
	shown     bool // in the window; not stored
}

// Leaves is what an exchange leaves for the next words.
type Leaves struct {
	Topics   []Topic           `json:"topics,omitempty"` // one for each part of the request
	Question *actions.Question `json:"question,omitempty"`
	// Aside says that the topic before it still stands, and so does a question for a detail.
	Aside bool `json:"aside,omitempty"`
}

// rowData is the Data of the conversation's audit rows. It is a stored format.
type rowData struct {
	Turn   *turn.Record `json:"turn,omitempty"`
	Amends *amendment   `json:"amends,omitempty"`
	Leaves
	Announced bool `json:"announced,omitempty"`
	// Focus is what the first release stored in place of a result.
	Focus json.RawMessage `json:"focus,omitempty"`
}

// New resumes the conversation that is in the log. present shows and speaks an announcement,
// and must not block.
func New(log *audit.Log, now func() time.Time, present func(Notice)) *Dialogue {
	d := &Dialogue{log: log, now: now, present: present}
	rows, err := log.Rows(context.Background(), audit.Filter{Actor: audit.Person, Last: longestHistory})
	if err != nil {
		slog.Warn("cannot resume the conversation", "error", err)
	}
	for _, row := range rows {
		if data := dataOf(row); data.Turn != nil {
			d.add(data.entry(row.Seq, row.At))
		} else if data.Amends != nil {
			d.amend(*data.Amends)
		}
	}
	log.Watch(d.dropErased)
	return d
}

// ExchangeOf returns the turn that a row records, if it records one.
func ExchangeOf(row audit.Row) (turn.Exchange, bool) {
	data := dataOf(row)
	if data.Turn == nil {
		return turn.Exchange{}, false
	}
	return data.entry(row.Seq, row.At).Exchange, true
}

func dataOf(row audit.Row) (data rowData) {
	_ = json.Unmarshal(row.Data, &data) // other rows' data reads as empty
	return data
}

func (data rowData) entry(seq int64, at time.Time) entry {
	e := entry{Exchange: turn.Exchange{Record: *data.Turn, Seq: seq, At: at}, Leaves: data.Leaves}
	e.announced, e.Audit, e.Result = data.Announced, []int64{seq}, data.Focus
	for _, topic := range slices.Backward(data.Topics) {
		if topic.Skill == e.Skill {
			e.Result = topic.Result
		}
	}
	return e
}

// Commit stores a turn with its change, which may be nil. A turn without a change joins the
// conversation even when it cannot be stored, as in read-only mode.
func (d *Dialogue) Commit(
	actor string, record turn.Record, leaves Leaves, change func(*audit.Tx) error,
) (int64, error) {
	return d.commit(actor, rowData{Turn: &record, Leaves: leaves}, change)
}

func (d *Dialogue) commit(actor string, data rowData, change func(*audit.Tx) error) (int64, error) {
	record := data.Turn
	record.Result = nil // its topic has it
	row := audit.Entry{Actor: actor, Action: record.Skill, What: record.Reply, Why: record.Heard, Data: data}
	seq, err := d.log.Commit(row, change)
	if err != nil && change != nil {
		return 0, err
	}
	if err != nil && d.log.Broken() == nil {
		slog.Warn("a turn was not stored", "error", err)
	}
	d.add(data.entry(seq, d.now()))
	return seq, nil
}

func (d *Dialogue) add(e entry) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.expire(e.At)
	d.entries = append(d.entries[max(0, len(d.entries)+1-longestHistory):], e)
}

func (d *Dialogue) expire(now time.Time) {
	if n := len(d.entries); n > 0 && elapsed(d.entries[n-1].At, now) > longestSilence {
		d.entries = nil
	}
}

// elapsed goes by the wall clock, which keeps running while the PC sleeps.
func elapsed(since, now time.Time) time.Duration { return now.Round(0).Sub(since) }

func (d *Dialogue) dropErased(row audit.Row) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.entries = slices.DeleteFunc(d.entries, func(e entry) bool { return slices.Contains(row.Voids, e.Seq) })
	d.queue = slices.DeleteFunc(d.queue, func(q queued) bool { return slices.Contains(row.Voids, q.seq) })
}

// History is the conversation so far, oldest first.
func (d *Dialogue) History() []turn.Exchange { return d.State(audit.Max).History }
