package skills

import (
	"max/tiers/router"
	"max/tiers/skills/alarm"
	"max/tiers/skills/calc"
	"max/tiers/skills/clock"
	"max/tiers/skills/convert"
)

// reckoning lists the skills that work with dates and numbers.
var reckoning = []router.Skill{
	clock.Skill,
	alarm.Skill,
	convert.Skill,
	calc.Skill,
}
