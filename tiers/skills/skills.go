// Package skills lists the tier 1 skills. Each is a folder here and one line in a list.
package skills

import (
	_ "embed" // for the weights
	"slices"

	"max/tiers/router"
	"max/tiers/skills/control"
	"max/tiers/skills/frame"
	"max/tiers/skills/help"
	"max/tiers/skills/list"
	"max/tiers/skills/note"
	"max/tiers/skills/timer"
	"max/tiers/skills/volume"
)

// All returns every skill. Of two phrasings that fit equally well, the earlier skill's wins.
func All() []router.Skill {
	all := slices.Concat([]router.Skill{timer.Skill}, reckoning, []router.Skill{
		list.Skill,
		note.Skill,
		volume.Skill,
		frame.Skill,
		control.Skill,
	})
	return append(all, help.About(all))
}

//go:generate go test -run TestWeightsAreCurrent -update

// Weights is the classifier, trained on the examples of All.
//
//go:embed weights.bin
var Weights []byte
