// Package volume is the skill of how loud and how fast MAX itself speaks.
package volume

import (
	"embed"
	"fmt"
	"math"
	"regexp"
	"strconv"

	"max/audit"
	"max/audit/settings"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

//go:embed *.txt
var data embed.FS

// Skill declares the volume and the speed.
var Skill = router.Skill{
	Data: data,
	Verbs: map[string]router.Verb{
		"volume.up":     own(loudness.by(+1)),
		"volume.down":   own(loudness.by(-1)),
		"volume.set":    own(loudness.to),
		"volume.mute":   own(mute),
		"volume.unmute": own(unmute),
		"volume.status": own(status),
		"volume.faster": own(pace.by(+1)),
		"volume.slower": own(pace.by(-1)),
		"volume.speed":  own(pace.to),
	},
	Kinds: pattern.Kinds{"percentage": regexp.MustCompile(`^\d+ ?%$`).MatchString},
	Deeds: map[string]string{"volume.up": "speak louder", "volume.down": "speak more quietly", "volume.mute": "mute my voice",
		"volume.faster": "speak faster", "volume.slower": "speak more slowly", "volume.speed": "change my speed"},
	Answer: answer,
	Help:   []router.Help{{Family: "volume", Topic: "my volume and speed", Try: []string{"speak up", "volume 60", "talk slower"}}},
}

// dial is a setting that is turned in percent.
type dial struct {
	name, verb                string
	setting                   *settings.Setting
	perUnit                   float64 // percent for 1 of the setting
	lowest, highest, step     float64 // lowest is as far as turning down goes
	question, atTop, atBottom string
}

var (
	loudness = dial{"Volume", "volume.set", settings.Volume, 1, 10, 100, 10,
		"How loud, from 0 to 100?", "That's my loudest.", `That's my quietest. Say "mute" for silence.`}
	pace = dial{"Speed", "volume.speed", settings.Speed, 100, 50, 200, 15,
		"Faster, or slower?", "That's my fastest.", "That's my slowest."}
)

// beforeMute is the volume that unmuting returns to.
const beforeMute = audit.Table[float64]("volume_before_mute")

var (
	devices = pattern.Must(`light|lights|lamp|lamps|brightness|heat|heating|heater|thermostat|temperature|fan|oven|ac|tv|television|
		microphone|mic|car|internet|wifi`)
	percent = pattern.Must(`percent|per cent`)
	much    = pattern.Must(`a lot|much|way`)
	top     = pattern.Must(`max|maximum|full|highest|loudest|fastest|all the way up|up all the way|high`)
	bottom  = pattern.Must(`min|minimum|lowest|quietest|slowest|all the way down|down all the way|low`)
	usual   = pattern.Must(`normal|normally|default|usual|regular|reset|original`)
	middle  = pattern.Must(`half|medium|halfway|middle`)
	by      = pattern.Must(`by`)
	faster  = pattern.Must(`faster|quicker|fast`)
	slower  = pattern.Must(`slower|slow`)
)

// aboutSound finds a word that a guessed request needs in order to be about the voice.
var aboutSound = regexp.MustCompile(`\b(vol|loud|quiet|soft|sound|audi|nois|mut|unmut|silen|hush|shh|hear|shout|yell|scream|deaf|amplif|crank|speak|` +
	`fast|slow|quick|rapid|speed|pace|tempo|rate|hurry|speech|decibel)|\b(turn|tone|keep|pipe|bring)\b.*\b(up|down)\b|` +
	`\b(raise|lower|increase|decrease|reduce)\b|\bvoice\b.*\b(off|on|up|down|back|low|high)|\b(not|no more|stop|can) talk`)

// own keeps a verb from requests about other things that are turned up and down.
func own(verb router.Verb) router.Verb {
	return func(c router.Call) (skill.Plan, bool) {
		plan, ok := verb(c)
		return plan, ok && !c.Has(devices) && (c.Exact || aboutSound.MatchString(pattern.Plain(c.Text)))
	}
}

func (d dial) current(state audit.State) float64 {
	return math.Round(d.setting.Number(state) * d.perUnit)
}

// number is the amount in the request, in percent. "Volume 7" is on a scale of ten, and
// "speed 1.5" a factor.
func (d dial) number(c router.Call) (float64, bool) {
	found := phrase.Numbers(c.Text)
	if len(found) == 0 {
		return 0, false
	}
	n := found[0]
	switch rest := c.Text[n.End:]; {
	case c.Has(percent) || c.Text[n.End-1] == '%' || len(rest) > 0 && rest[0] == '%':
	case d.perUnit > 1 && n.Value <= 3, n.Value < 1:
		return n.Value * 100, true
	case d.perUnit == 1 && n.Value <= 10:
		return n.Value * 10, true
	}
	return n.Value, true
}

func (d dial) level(c router.Call) (float64, bool) {
	switch {
	case c.Has(top):
		return d.highest, true
	case c.Has(bottom):
		return d.lowest, true
	case c.Has(usual):
		normal, _ := strconv.ParseFloat(d.setting.Default, 64)
		return normal * d.perUnit, true
	case c.Has(middle):
		return 50, true
	}
	return d.number(c)
}

var target = pattern.Must(`to|all the way`)

func (d dial) by(direction float64) router.Verb {
	return func(c router.Call) (skill.Plan, bool) {
		step, now := d.step, d.current(c.Log)
		if _, ok := d.level(c); ok && c.Has(target) && !c.Has(by) {
			return d.to(c)
		}
		if n, ok := d.number(c); ok {
			step = math.Abs(n)
		} else if c.Has(much) {
			step *= 2
		}
		switch {
		case direction > 0 && now >= d.highest:
			return skill.Plan{Answer: skill.Answer{Reply: d.atTop}}, true
		case direction < 0 && now <= d.lowest:
			return skill.Plan{Answer: skill.Answer{Reply: d.atBottom}}, true
		}
		return d.put(min(d.highest, max(d.lowest, now+direction*step))), true
	}
}

func (d dial) to(c router.Call) (skill.Plan, bool) {
	level, ok := d.level(c)
	plan := d.put(math.Round(level))
	if !ok {
		plan = skill.Plan{Answer: skill.Answer{Status: skill.Asked, Reply: d.question}}
	} else if _, err := d.setting.Check(d.stored(level)); err != nil {
		plan.Answer = skill.Answer{Status: skill.Failed, Reply: fmt.Sprintf("I can't. %s goes from %g to %g percent.", d.name, d.lowest, d.highest)}
	}
	plan.Skill = d.verb
	return plan, true
}

func (d dial) stored(level float64) string { return strconv.FormatFloat(level/d.perUnit, 'f', -1, 64) }

func (d dial) put(level float64) skill.Plan {
	return skill.Plan{Slots: skill.Slots{Value: &level}, Answer: skill.Answer{Reply: fmt.Sprintf("%s, %g percent.", d.name, level),
		Act: func(tx *audit.Tx) error { return d.setting.Put(tx, d.stored(level)) }}}
}

func answer(c router.Call) (skill.Plan, bool) {
	d := loudness
	if c.Last().Skill == pace.verb {
		d = pace
	}
	plan, _ := d.to(c)
	if d == pace && c.Has(faster) {
		plan, _ = d.by(+1)(c)
	} else if d == pace && c.Has(slower) {
		plan, _ = d.by(-1)(c)
	}
	plan.Skill = d.verb
	return plan, plan.Status != skill.Asked && len(pattern.Words(c.Text)) <= 4
}

func mute(c router.Call) (skill.Plan, bool) {
	plan, before := loudness.put(0), loudness.current(c.Log)
	silence := plan.Act
	plan.Reply = `Muted. Say "unmute" to hear me again.`
	plan.Act = func(tx *audit.Tx) error {
		if err := silence(tx); err != nil || before == 0 {
			return err
		}
		return beforeMute.Put(tx, "", before)
	}
	return plan, true
}

func unmute(c router.Call) (skill.Plan, bool) {
	if loudness.current(c.Log) > 0 {
		return status(c)
	}
	before, ok := beforeMute.Get(c.Log, "")
	if !ok {
		before = 50
	}
	return loudness.put(before), true
}

func status(c router.Call) (skill.Plan, bool) {
	level := loudness.current(c.Log)
	return skill.Plan{Ending: skill.Closed, Slots: skill.Slots{Value: &level},
		Answer: skill.Answer{Reply: fmt.Sprintf("Volume, %g percent. Speed, %g percent.", level, pace.current(c.Log))}}, true
}
