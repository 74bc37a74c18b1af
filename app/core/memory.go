package core

type memoryParts struct{}

// openMemory sets c.memoryCommands and c.recall.
func (c *Core) openMemory() error { return nil }
