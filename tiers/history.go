package tiers

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"sync"
	"time"

	"max/audit"
	"max/tiers/skill"
)

const (
	longestSilence = 30 * time.Minute // ends a conversation
	longestHistory = 200              // exchanges
)

// history is the current conversation. Its only stored copy is the text of the turns' audit
// rows, so erasing a row removes the exchange too.
type history struct {
	log       *audit.Log
	mu        sync.Mutex
	exchanges []skill.Exchange
}

// turnData is the Data of a turn's audit row.
type turnData struct {
	Turn      *skill.Record   `json:"turn,omitempty"`
	Amends    *amendment      `json:"amends,omitempty"`
	Focus     json.RawMessage `json:"focus,omitempty"`
	Announced bool            `json:"announced,omitempty"`
}

// ExchangeOf returns the turn that a row records, if it records one.
func ExchangeOf(row audit.Row) (skill.Exchange, bool) {
	var data turnData
	if json.Unmarshal(row.Data, &data) != nil || data.Turn == nil {
		return skill.Exchange{}, false
	}
	data.Turn.Audit = []int64{row.Seq}
	return skill.Exchange{Record: *data.Turn, Seq: row.Seq, At: row.At, Focus: data.Focus, Announced: data.Announced}, true
}

func newHistory(log *audit.Log) *history {
	h := &history{log: log}
	rows, err := log.Rows(context.Background(), audit.Filter{Actor: audit.Person, Last: longestHistory})
	if err != nil {
		slog.Warn("cannot resume the conversation", "error", err)
	}
	for _, row := range rows {
		if exchange, ok := ExchangeOf(row); ok {
			h.add(exchange)
		} else if data := (turnData{}); json.Unmarshal(row.Data, &data) == nil && data.Amends != nil {
			h.amend(*data.Amends)
		}
	}
	log.Watch(func(row audit.Row) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.exchanges = slices.DeleteFunc(h.exchanges, func(e skill.Exchange) bool { return slices.Contains(row.Voids, e.Seq) })
	})
	return h
}

// commit stores a turn with its change. An answer without a change joins the conversation
// even when it cannot be stored, as in read-only mode.
func (h *history) commit(actor string, record skill.Record, answer skill.Answer, announced bool) (int64, error) {
	data := turnData{Turn: &record, Announced: announced}
	if answer.Focus != nil {
		var err error
		if data.Focus, err = json.Marshal(answer.Focus); err != nil {
			return 0, err
		}
	}
	seq, err := h.log.Commit(audit.Entry{Actor: actor, Action: record.Skill, What: record.Reply, Why: record.Heard, Data: data}, answer.Act)
	if err != nil && answer.Act == nil && h.log.Broken() == nil {
		slog.Warn("a turn was not stored", "error", err)
	}
	if err == nil || answer.Act == nil {
		h.add(skill.Exchange{Record: record, Seq: seq, At: time.Now(), Focus: data.Focus, Announced: data.Announced})
	}
	return seq, err
}

func (h *history) add(e skill.Exchange) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.expire(e.At)
	h.exchanges = append(h.exchanges[max(0, len(h.exchanges)+1-longestHistory):], e)
	// An announcement goes behind an open question, which the next words then still answer.
	if n := len(h.exchanges); n > 1 && e.Announced && h.exchanges[n-2].Status == skill.Asked {
		h.exchanges[n-2], h.exchanges[n-1] = e, h.exchanges[n-2]
	}
}

func (h *history) current(now time.Time) []skill.Exchange {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.expire(now)
	return slices.Clone(h.exchanges)
}

func (h *history) expire(now time.Time) {
	// Round(0) compares by the wall clock, which keeps running while the PC sleeps.
	if n := len(h.exchanges); n > 0 && now.Round(0).Sub(h.exchanges[n-1].At) > longestSilence {
		h.exchanges = nil
	}
}
