package core

import (
	"context"

	"max/spendgate"
	"max/spendgate/paid"
	escalate "max/tiers/skills/cloud"
)

type cloudParts struct {
	// Gate is the only way to a paid model.
	Gate *spendgate.Gate
}

// openCloud sets c.askCloud, and wraps c.chat and c.memoryCommands with the offer of a paid call.
func (c *Core) openCloud() error {
	c.Gate = paid.Open(c.Log, c.Policy)
	c.onClose(c.Gate.Close)
	offers := escalate.New(c.Gate)
	c.askCloud = offers
	c.chat = offers.AfterModel(c.chat)
	if c.memoryCommands != nil {
		c.memoryCommands = offers.AfterCorrection(c.memoryCommands)
	}
	c.Gate.OnFinish(func(r spendgate.Request) {
		if title, record, ok := escalate.Report(r); ok {
			c.Announce(title, c.Engine.Tell(r.ApprovedBy, record).Reply)
		}
	})
	c.onDoctor(func(ctx context.Context) []Check {
		check := Check{Name: "cloud model", OK: true, Optional: true, Detail: c.Gate.Usual() + " is set up; nothing was sent to test it"}
		if err := c.Gate.Ready(ctx); err != nil {
			check.OK, check.Detail = false, err.Error()
		}
		return []Check{check}
	})
	return nil
}

// SetKey puts a provider's key in the system's key store.
func (c *Core) SetKey(ctx context.Context, actor, provider, key string) error {
	return paid.SetKey(ctx, c.Log, actor, provider, key)
}

// RemoveKey deletes a provider's key from the system's key store.
func (c *Core) RemoveKey(ctx context.Context, actor, provider string) error {
	return paid.RemoveKey(ctx, c.Log, actor, provider)
}
