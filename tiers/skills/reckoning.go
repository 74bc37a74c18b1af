package skills

import "max/tiers/router"

// reckoning lists the skills that work with dates and numbers.
var reckoning = []router.Skill{}
