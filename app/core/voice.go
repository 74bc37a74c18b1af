package core

type voiceParts struct{}

// openVoice prepares the voice.
func (c *Core) openVoice() error { return nil }
