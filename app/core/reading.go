package core

type readingParts struct{}

// openReading opens the library of documents, and reads in the background while resident.
func (c *Core) openReading() error { return nil }
