package api

import (
	"encoding/json"
	"time"

	"max/audit"
	"max/tiers"
	"max/tiers/dialogue"
	"max/tiers/turn"
)

// Exchange is a stored turn.
type Exchange struct {
	Seq       int64       `json:"seq"`
	At        time.Time   `json:"at"`
	Actor     string      `json:"actor"`
	Record    turn.Record `json:"record"`
	Retracted bool        `json:"retracted"`
	Announced bool        `json:"announced"`
}

// Ask runs a typed turn. Its progress arrives as events.
func (a *API) Ask(text string) turn.Record {
	return a.core.Voice.Ask(tiers.Request{Text: text, Actor: audit.Window})
}

// History returns the last count turns that have every word of the text, newest first. Those that MAX took
// back, because the person had not finished speaking, are marked.
func (a *API) History(text string, before int64, count int) ([]Exchange, error) {
	page := audit.Filter{Before: before, Last: max(count, 1)}
	rows, err := a.core.Log.Browse(a.ctx, audit.Search{Holds: "turn", Text: text, Filter: page})
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	retracted, err := a.retracted(rows[len(rows)-1].Seq)
	var exchanges []Exchange
	for _, row := range rows {
		if e, ok := dialogue.ExchangeOf(row); ok {
			if stages := a.stopwatch.stages(row); stages != nil {
				e.MS = stages
			}
			exchanges = append(exchanges, Exchange{
				Seq:       row.Seq,
				At:        row.At,
				Actor:     row.Actor,
				Record:    shown(e.Record),
				Retracted: retracted[row.Seq],
				Announced: dialogue.Announces(row),
			})
		}
	}
	return exchanges, err
}

func (a *API) retracted(from int64) (map[int64]bool, error) {
	rows, err := a.core.Log.Browse(a.ctx, audit.Search{Holds: "amends", From: from})
	retracted := map[int64]bool{}
	for _, row := range rows {
		var data struct {
			Amends struct {
				Seq       int64
				Retracted bool
			}
		}
		if json.Unmarshal(row.Data, &data) == nil && data.Amends.Retracted {
			retracted[data.Amends.Seq] = true
		}
	}
	return retracted, err
}

// Changes says of each of these rows whether it is undone. One that neither is nor can be is left out.
func (a *API) Changes(seqs []int64) (map[int64]bool, error) {
	undone, err := a.core.Log.Undone(a.ctx)
	if err != nil {
		return nil, err
	}
	undoable, err := a.core.Log.Undoable(a.ctx, seqs)
	changes := map[int64]bool{}
	for _, seq := range seqs {
		if undone[seq] || undoable[seq] {
			changes[seq] = undone[seq]
		}
	}
	return changes, err
}
