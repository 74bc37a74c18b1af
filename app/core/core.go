// Package core wires MAX's parts together, once, for the window and the command line alike.
// It holds no product rules.
package core

import (
	"context"
	"log/slog"
	"slices"
	"sync"

	"max/audit"
	"max/internal/netguard"
	"max/internal/paths"
	"max/tiers"
	"max/tiers/skill"
)

// Core is MAX with its data folder open.
type Core struct {
	Log        *audit.Log
	Policy     *netguard.Policy
	Engine     *tiers.Engine
	Events     Bus
	Foreground Foreground

	localParts
	voiceParts
	skillParts
	readingParts
	memoryParts
	cloudParts
	runParts

	// The deciders, in the order they are asked.
	askCloud, startRuns, memoryCommands, router, recall, unable, chat skill.Decider

	health   health
	ctx      context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup
	resident []func(context.Context)
	closers  []func()
	checks   []func(context.Context) []Check
}

// Open opens the data folder. It is quick: models load when first needed, or in Reside.
// If another process has the folder, the error is audit.ErrBusy.
func Open() (*Core, error) {
	log, err := audit.Open(paths.Home())
	if err != nil {
		return nil, err
	}
	c := &Core{Log: log}
	c.ctx, c.stop = context.WithCancel(context.Background())
	log.Watch(func(row audit.Row) { c.Events.Publish(Event{Kind: EventRow, Row: &row}) })
	for _, open := range []func() error{c.openNetwork, c.openLocal, c.openVoice, c.openReading, c.openMemory, c.openSkills, c.openCloud, c.openRuns, c.openRecovery, c.openLogin} {
		if err := open(); err != nil {
			_ = c.Close()
			return nil, err
		}
	}
	deciders := []skill.Decider{c.askCloud, c.startRuns, c.memoryCommands, c.router, c.recall, c.unable, c.chat}
	c.Engine = tiers.New(log, slices.DeleteFunc(deciders, func(d skill.Decider) bool { return d == nil })...)
	c.whileResident(c.scrubAfterErasures)
	return c, nil
}

// Reside starts the work that goes on for as long as MAX does: ringing, reading, keeping the
// model warm. A one-off command does not call it.
func (c *Core) Reside() {
	for _, work := range c.resident {
		c.Go(work)
	}
}

// Go runs work in the background. Close cancels its context and waits for it.
func (c *Core) Go(work func(context.Context)) { c.running.Go(func() { work(c.ctx) }) }

// whileResident registers background work for Reside.
func (c *Core) whileResident(work func(context.Context)) { c.resident = append(c.resident, work) }

// onClose registers clean-up, which runs in reverse order once background work has ended.
func (c *Core) onClose(f func()) { c.closers = append(c.closers, f) }

// Close stops all work and releases the data folder.
func (c *Core) Close() error {
	c.stop()
	c.running.Wait()
	for _, f := range slices.Backward(c.closers) {
		f()
	}
	return c.Log.Close()
}

func (c *Core) scrubAfterErasures(ctx context.Context) {
	c.afterCommits(ctx, func(row audit.Row) bool { return row.Erases }, func() {
		if err := c.Log.Scrub(); err != nil {
			slog.Warn("cannot remove erased bytes from the database yet", "error", err)
		}
	})
}

// afterCommits calls work at the start and after matching commits, each time once no turn is on.
func (c *Core) afterCommits(ctx context.Context, matches func(audit.Row) bool, work func()) {
	due := make(chan struct{}, 1)
	defer c.Log.Watch(func(row audit.Row) {
		if matches(row) {
			select {
			case due <- struct{}{}:
			default:
			}
		}
	})()
	for c.Foreground.Wait(ctx) == nil {
		work()
		select {
		case <-due:
		case <-ctx.Done():
		}
	}
}
