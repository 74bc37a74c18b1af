package clock

import (
	"fmt"
	"time"

	"max/internal/phrase"
	"max/tiers/actions"
)

type timeArgs struct {
	Place string `json:"place,omitempty" jsonschema:"a city, country or time zone; here unless given"`
	instant
	From string `json:"from,omitempty" jsonschema:"the place whose time is being converted, or here"`
}

func tellTime(c actions.Context, args timeArgs) (*actions.Outcome[Told], error) {
	there, err := placeNamed(args.Place, c.Now)
	if err != nil {
		return nil, err
	}
	from, err := placeNamed(args.From, c.Now)
	if err != nil {
		return nil, err
	}
	t, err := args.value(c.Now.In(from.zone))
	if err != nil {
		return nil, err
	}
	lead := "It will be "
	if t.Before(c.Now) {
		lead = "It was "
	}
	switch isNow := t.Sub(c.Now).Abs() < time.Second; {
	case args.From != "":
		return told(t, there, from.clock(t, t)+" is "+there.clock(t, t)+".")
	case isNow && there.name == "":
		return told(t, there, "It's "+phrase.SayClock(t)+".")
	case isNow:
		return told(t, there, "It's "+there.clock(t, c.Now)+".")
	case there.name == "":
		return told(t, there, lead+phrase.SayClock(t)+" "+phrase.SayDay(t, c.Now)+".")
	}
	return told(t, there, lead+there.clock(t, c.Now)+".")
}

// clock words the time there, with the weekday when it is not that of here.
func (p place) clock(t, here time.Time) string {
	t = t.In(p.zone)
	s := phrase.SayClock(t)
	if phrase.DaysBetween(here, t) != 0 {
		s += " on " + t.Weekday().String()
	}
	if p.name == "" {
		return s + " here"
	}
	return s + " in " + p.name
}

type differenceArgs struct {
	Place string `json:"place,omitempty" jsonschema:"a city, country or time zone; without it, this PC's zone is told"`
	Other string `json:"other,omitempty" jsonschema:"the place to compare it with; here unless given"`
}

// Difference is how far one place's clocks are ahead of another's.
type Difference struct {
	Told
	Seconds float64 `json:"seconds"`
}

func compareZones(c actions.Context, args differenceArgs) (*actions.Outcome[Difference], error) {
	there, err := placeNamed(args.Place, c.Now)
	if err != nil {
		return nil, err
	}
	other, err := placeNamed(args.Other, c.Now)
	if err != nil {
		return nil, err
	}
	if there.name == "" {
		there, other = other, there
	}
	now := c.Now.In(there.zone).Truncate(time.Second)
	zone, ahead := now.Zone()
	if there.name == "" {
		text := fmt.Sprintf("This PC is on %s, which is UTC%s.", zone, now.Format("-07:00"))
		return actions.Answer(Difference{Told: Told{At: now, Text: text}}), nil
	}
	_, behind := now.In(other.zone).Zone()
	gap := time.Duration(ahead-behind) * time.Second
	relation := phrase.SayDuration(gap) + " ahead of"
	if gap < 0 {
		relation = phrase.SayDuration(gap) + " behind"
	} else if gap == 0 {
		relation = "on the same time as"
	}
	if other.name == "" {
		other.name = "you"
	}
	text := fmt.Sprintf("%s is %s %s. It's %s there.", there.name, relation, other.name, phrase.SayClock(now))
	return actions.Answer(Difference{Told: Told{At: now, Place: there.name, Text: text}, Seconds: gap.Seconds()}), nil
}
