// Package volume is the skill of how loud and how fast MAX itself speaks.
package volume

import (
	"embed"
	"regexp"

	"max/audit"
	"max/internal/pattern"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

// voice is the settings of one data folder.
type voice struct{ log *audit.Log }

// New declares the volume and the speed.
func New(log *audit.Log) skill.Skill {
	return skill.Skill{Actions: voice{log: log}.actions(), Grammar: grammar()}
}

func (v voice) actions() []*actions.Action {
	change := func(name, description string) actions.Spec {
		return actions.Spec{Name: name, Description: description, Risk: actions.Change}
	}
	status := actions.Spec{Name: "volume.status", Description: "Say the voice's volume and speed.", Risk: actions.Read}
	return []*actions.Action{
		actions.Define(change("volume.up", "Speak louder."), v.turn(loudness, +1)),
		actions.Define(change("volume.down", "Speak more quietly."), v.turn(loudness, -1)),
		actions.Define(change("volume.set", "Set the voice's volume, from 0 to 100 percent."), loudness.set),
		actions.Define(change("volume.mute", "Mute the voice."), v.mute),
		actions.Define(change("volume.unmute", "Unmute the voice."), v.unmute),
		actions.Define(status, v.status),
		actions.Define(change("volume.faster", "Speak faster."), v.turn(pace, +1)),
		actions.Define(change("volume.slower", "Speak more slowly."), v.turn(pace, -1)),
		actions.Define(change("volume.speed", "Set the voice's speed, from 50 to 200 percent."), pace.set),
	}
}

func grammar() understanding.Grammar {
	return understanding.Grammar{
		Data: data,
		Readers: map[string]understanding.Reader{
			"volume.up":     loudness.readTurn,
			"volume.down":   loudness.readTurn,
			"volume.set":    loudness.readSet,
			"volume.faster": pace.readTurn,
			"volume.slower": pace.readTurn,
			"volume.speed":  pace.readSet,
		},
		Kinds:  pattern.Kinds{"percentage": regexp.MustCompile(`^\d+ ?%$`).MatchString},
		Closed: []string{"volume.status"},
		Help: []understanding.Help{{
			Family: "volume",
			Topic:  "my volume and speed",
			Words:  []string{"volume", "speed"},
			Try:    []string{"speak up", "volume 60", "talk slower"},
		}},
	}
}
