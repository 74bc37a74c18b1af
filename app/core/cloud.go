package core

type cloudParts struct{}

// openCloud sets c.askCloud, and wraps c.chat and c.memoryCommands with the offer of a paid call.
func (c *Core) openCloud() error { return nil }
