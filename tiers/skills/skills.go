// Package skills lists the tier 1 skills. Each is a folder here and one line in a list.
package skills

import (
	"slices"

	"max/tiers/router"
	"max/tiers/skills/control"
	"max/tiers/skills/timer"
)

// All returns every skill. Of two phrasings that fit equally well, the earlier skill's wins.
func All() []router.Skill {
	return slices.Concat([]router.Skill{
		timer.Skill,
		control.Skill,
	}, reckoning)
}
