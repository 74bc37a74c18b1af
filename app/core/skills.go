package core

import (
	"context"

	"max/tiers/router"
	"max/tiers/skills"
	"max/tiers/skills/schedule"
)

type skillParts struct {
	// people gives the names in memory, for hearing to expect. openMemory sets it.
	people func() []string
}

// openSkills sets c.router and c.unable, and rings what is due while resident.
func (c *Core) openSkills() error {
	r, err := router.New(c.Log, skills.All())
	if err != nil {
		return err
	}
	r.UseClassifier(skills.Weights, c.Embedder.Embed)
	r.People = c.people
	c.router, c.unable = r, r.Unable()
	if c.recall != nil {
		c.recall = r.WithPeople(c.recall)
	}
	c.whileResident(func(context.Context) { r.Warm() })
	c.whileResident(func(ctx context.Context) {
		schedule.Run(ctx, c.Log, func(a schedule.Announcement) { c.Announce(a.Title, a.Text) }, r.Sources()...)
	})
	return nil
}
