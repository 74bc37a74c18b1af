package core

import "max/internal/netguard"

// openNetwork makes the one policy that guards every request.
func (c *Core) openNetwork() error {
	c.Policy = netguard.New(netguard.Config{})
	return nil
}
