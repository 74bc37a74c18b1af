package core

import (
	"context"

	"max/spendgate"
	"max/tiers/skill"
	"max/tiers/skills/memory"
)

type memoryParts struct {
	// Memory is the facts, with all that the window and the command line can do to them.
	Memory *memory.Memory
}

// openMemory sets c.memoryCommands and c.recall.
func (c *Core) openMemory() error {
	c.Memory = memory.New(c.Log, memory.Config{Embedder: c.Embedder, Library: c.Library, Model: c.Local,
		Otherwise: skill.DeciderFunc(c.afterRecall), Forgetters: []memory.Forgetter{c.forgetRuns, spendgate.Forget}})
	c.memoryCommands, c.recall = c.Memory.Commands(), c.Memory.Recall()
	c.people = func() []string { return c.Memory.People(c.ctx) }
	c.whileResident(func(ctx context.Context) { c.Memory.People(ctx) }) // reads the facts before the first turn
	return nil
}

// afterRecall asks the deciders that follow memory's, which are set only after it opens.
func (c *Core) afterRecall(ctx context.Context, r skill.Request) (skill.Plan, bool) {
	if c.unable != nil {
		if plan, ok := c.unable.Decide(ctx, r); ok {
			return plan, true
		}
	}
	return c.chat.Decide(ctx, r)
}
