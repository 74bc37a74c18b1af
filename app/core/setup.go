package core

import (
	"context"
	"log/slog"

	"max/audit"
	"max/internal/modelfiles"
)

const actionInstall = "setup.install"

// Missing lists the speech and embedding models that are not downloaded yet.
func (c *Core) Missing() (sets []modelfiles.Set) {
	for _, set := range modelfiles.Core {
		if !set.Present() {
			sets = append(sets, set)
		}
	}
	return sets
}

// ChatModelError means that Setup got everything but the chat model. Tier 1 works.
type ChatModelError struct{ error }

func (e ChatModelError) Unwrap() error { return e.error }

// Setup checks every model and gets what is missing or damaged: from the folder from, without
// the network, or else by download. report may be nil.
func (c *Core) Setup(ctx context.Context, from string, report func(modelfiles.Progress)) error {
	get := func(set modelfiles.Set) error {
		if from != "" {
			return modelfiles.Import(ctx, from, set, report)
		}
		return modelfiles.Fetch(ctx, c.Policy, set, report)
	}
	fresh := false
	for _, set := range modelfiles.Core {
		if set.Verify() == nil {
			continue
		}
		if err := get(set); err != nil {
			return err
		}
		c.logInstall(set.Name + " model")
		fresh = true
	}
	if fresh { // a model's first load optimises it, which would otherwise slow the first start
		_ = c.speech.Warm(ctx) // a fault shows when MAX listens
	}
	if _, err := c.Local.Ensure(ctx); err == nil {
		return nil
	}
	if from != "" {
		if err := get(c.Local.Weights()); err != nil {
			return ChatModelError{err}
		}
	}
	model, err := c.Local.Install(ctx, report)
	if err != nil {
		return ChatModelError{err}
	}
	c.logInstall("chat model " + model)
	return nil
}

// logInstall cannot share a transaction with the files, and works on when the log is read-only.
func (c *Core) logInstall(what string) {
	_, err := c.Log.Commit(audit.Entry{Actor: audit.Max, Action: actionInstall, What: "Installed the " + what, Why: "The person ran the set-up"}, nil)
	if err != nil {
		slog.Warn("an install was not logged", "error", err)
	}
}
