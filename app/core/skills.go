package core

type skillParts struct{}

// openSkills sets c.router and c.unable, and rings what is due while resident.
func (c *Core) openSkills() error { return nil }
