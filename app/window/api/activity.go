package api

import (
	"time"

	"max/audit"
	"max/tiers/dialogue"
)

// ActivityFilter selects a page of the audit log.
type ActivityFilter struct {
	Actor   string `json:"actor"`
	Action  string `json:"action"`
	Text    string `json:"text"`
	Changes bool   `json:"changes"`
	Before  int64  `json:"before"`
	Count   int    `json:"count"`
}

// Activity is an audit row, without its data. Undoable says whether an undo would work now.
type Activity struct {
	audit.Row
	Undone bool `json:"undone"`
	// Title and Reason are What and Why in the window's terms.
	Title  string `json:"title"`
	Reason string `json:"reason"`
}

// Activity returns rows, newest first.
func (a *API) Activity(f ActivityFilter) ([]Activity, error) {
	undone, err := a.core.Log.Undone(a.ctx)
	if err != nil {
		return nil, err
	}
	filter := audit.Filter{Actor: f.Actor, Action: f.Action, Before: f.Before, Last: max(f.Count, 1)}
	rows, err := a.core.Log.Browse(a.ctx, audit.Search{Text: f.Text, Changes: f.Changes, Filter: filter})
	if err != nil {
		return nil, err
	}
	var seqs []int64
	for _, row := range rows {
		seqs = append(seqs, row.Seq)
	}
	undoable, err := a.core.Log.Undoable(a.ctx, seqs)
	var page []Activity
	for _, row := range rows {
		title, reason := plain(row.What), plain(row.Why)
		if e, isTurn := dialogue.ExchangeOf(row); isTurn {
			title, reason = shown(e.Record).Reply, row.Why
		}
		row.Data, row.Voids, row.Undoable = nil, nil, undoable[row.Seq]
		page = append(page, Activity{row, undone[row.Seq], title, reason})
	}
	return page, err
}

// Rows is the length of the chain.
func (a *API) Rows() int64 { return a.core.Log.Seq() }

// Verify checks the whole chain now.
func (a *API) Verify() (audit.Report, error) { return a.core.Log.Verify(a.ctx) }

// ExportLog asks where to write the log, and returns that path.
func (a *API) ExportLog() (string, error) {
	path, err := a.shell.SaveAs("Export the audit log", "max-audit-"+time.Now().Format(time.DateOnly)+".jsonl")
	if path == "" || err != nil {
		return "", err
	}
	return path, a.core.Log.ExportTo(a.ctx, path)
}
