package api

import (
	"time"

	"max/audit"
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

// Activity is an audit row, without its data.
type Activity struct {
	audit.Row
	Undone bool `json:"undone"`
}

// Activity returns rows, newest first.
func (a *API) Activity(f ActivityFilter) ([]Activity, error) {
	undone, err := a.core.Log.Undone(a.ctx)
	if err != nil {
		return nil, err
	}
	filter := audit.Filter{Actor: f.Actor, Action: f.Action, Before: f.Before, Last: max(f.Count, 1)}
	rows, err := a.core.Log.Browse(a.ctx, audit.Search{Text: f.Text, Changes: f.Changes, Filter: filter})
	var page []Activity
	for _, row := range rows {
		row.Data, row.Voids = nil, nil
		page = append(page, Activity{row, undone[row.Seq]})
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
