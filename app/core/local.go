package core

import (
	"max/internal/embed"
	"max/providers"
)

type localParts struct {
	// Local is the local language model.
	Local providers.Model
	// Embedder is shared by the router, the facts and the library.
	Embedder *embed.Embedder
}

func (c *Core) openLocal() error {
	c.Embedder = embed.Shared()
	return nil
}
