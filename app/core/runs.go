package core

type runParts struct{}

// openRuns sets c.startRuns.
func (c *Core) openRuns() error { return nil }
