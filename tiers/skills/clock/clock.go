// Package clock is the skill of time and date, here and elsewhere, and of counting days.
package clock

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

//go:embed *.txt
var data embed.FS

// Skill declares the clock.
var Skill = router.Skill{
	Data: data,
	Verbs: map[string]router.Verb{
		"clock.time":       tellTime,
		"clock.date":       tellDate,
		"clock.until":      countDays,
		"clock.difference": compareZones,
	},
	Kinds: pattern.Kinds{
		"place": func(text string) bool { return lookUp(text).zone != nil },
		"moment": func(text string) bool {
			found := phrase.Moments(text, time.Now())
			return len(found) == 1 && phrase.Cut(text, found[0].Spans...) == ""
		},
	},
	Help: []router.Help{{Family: "clock", Topic: "the time and date",
		Try: []string{"what time is it in Tokyo", "how many days until Christmas", "what is the date in three weeks"}}},
}

var (
	timeWord = pattern.Must(`time|clock|hour|o'clock|late|early|noon|midnight|am or pm|morning|afternoon|night|evening`)
	// "What time does it open?" asks about the thing, not the clock.
	timeOfEvent = pattern.Must(`time (does|do (i|we|they)|did|should|shall|can|must|am|are|was|were|will (i|we|my|the|he|she|they)|is (my|our|the|his|her|that|this)|to|for (my|the|a))|
		(how (much|many|long)|best|good|last|first|next|free|cooking|travel|arrival|departure) time|time (off|zone|zones|left)|timezone|sunrise|sunset|weather|temperature|open|close|closes`)
	timeOfThing = pattern.Must(`the time (of|for|that|it takes|my|when)`)
	askingNow   = pattern.Must(`time (is it|it is|it has|would it be|will it be|have you|have they|do you (have|make))|(current|local|present|exact) time|
		the time (in|now|right now|is|please|over|on the)|(is|got|have|know|me) the time|(the|my) (clock|clocks|watch)|how late (is it|it is|has it)|track of time`)
	// What a request about the clock is made of, besides places and dates.
	plainWords = strings.Fields(`a an the what which is are was it will would be do does did can could you i we me my us tell give say show know let need want
		like to of in on at for from now right please currently current exact exactly present local time clock hour hours minute minutes o'clock
		day days date dates week weekday month year today today's todays tomorrow tomorrow's yesterday's this that here there yet still already
		and or am pm zone timezone standard check find get have got has going full calendar fall falls land about again so far how many much apart
		difference between ahead behind long until till since left more go before away`)
)

// plainly reports whether a request speaks of nothing but the clock, places and dates.
func plainly(c router.Call) bool {
	var spans []phrase.Span
	for _, m := range phrase.Moments(c.Text, c.Now) {
		spans = append(spans, m.Spans...)
	}
	for _, p := range placesIn(c.Text) {
		spans = append(spans, p.Span)
	}
	return !slices.ContainsFunc(pattern.Words(phrase.Cut(c.Text, spans...)), func(w pattern.Word) bool { return !slices.Contains(plainWords, w.Text) })
}

func tellTime(c router.Call) (skill.Plan, bool) {
	if !c.Exact && !c.Has(askingNow) && (!c.Has(timeWord) || c.Has(timeOfEvent) || !plainly(c)) || !c.Exact && c.Has(timeOfThing) {
		return skill.Plan{}, false
	}
	if name := c.Slots["somewhere"]; name != "" && lookUp(name).zone == nil {
		return skill.Plan{}, false
	}
	places := placesIn(c.Text)
	if name := unknownPlace(c); len(places) == 0 && name != "" {
		return skill.Plan{Answer: skill.Answer{Certainty: skill.Unknown,
			Reply: "I don't know the time zone of " + name + ". Try a big city nearby."}}, router.IsName(name)
	}
	moments := phrase.Moments(c.Text, c.Now)
	for _, m := range moments {
		if m.HasTime && !m.Relative && len(places) > 0 {
			return convertTime(c, m, places), true
		}
		if m.Relative && !m.Time.Equal(c.Now) {
			return shiftedTime(c, m.Time, places), true
		}
	}
	if len(places) == 0 {
		return told(c.Now, "It's "+phrase.SayClock(c.Now)+"."), true
	}
	there := places[len(places)-1]
	return told(c.Now.In(there.zone), "It's "+there.clock(c.Now, c.Now)+"."), true
}

func told(at time.Time, reply string) skill.Plan {
	return skill.Plan{Slots: skill.Slots{At: at.Truncate(time.Second)}, Ending: skill.Closed, Answer: skill.Answer{Reply: reply}}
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

func shiftedTime(c router.Call, t time.Time, places []place) skill.Plan {
	verb := "It will be "
	if t.Before(c.Now) {
		verb = "It was "
	}
	if len(places) > 0 {
		return told(t.In(places[0].zone), verb+places[0].clock(t, c.Now)+".")
	}
	return told(t, verb+phrase.SayClock(t)+" "+phrase.SayDay(t, c.Now)+".")
}

var here = pattern.Must(`here|my time|local time|for me`)

// convertTime takes the stated time to belong to the place named right after it,
// unless that is the only place and the person's own time is not asked for.
func convertTime(c router.Call, m phrase.Moment, places []place) skill.Plan {
	from, to := place{zone: c.Now.Location()}, places[0]
	end := m.Spans[len(m.Spans)-1].End
	for i, p := range places {
		if p.Start < end || len(pattern.Words(c.Text[end:p.Start])) > 1 {
			continue
		}
		if len(places) > 1 {
			from, to = p, places[(i+1)%len(places)]
		} else if c.Has(here) && !pattern.NewSentence(c.Text[end:p.Start], nil).Has(here) {
			from, to = p, from
		}
		break
	}
	t := phrase.Wall(m.Time, from.zone)
	return told(t.In(to.zone), from.clock(t, t)+" is "+to.clock(t, t)+".")
}

var comparing = pattern.Must(`time|timezone|ahead|behind|hours apart`)

func compareZones(c router.Call) (skill.Plan, bool) {
	places := append(placesIn(c.Text), place{name: "you", zone: c.Now.Location()})
	if !c.Exact && !c.Has(comparing) {
		return skill.Plan{}, false
	}
	if len(places) < 2 {
		name, _ := c.Now.Zone()
		return told(c.Now, fmt.Sprintf("This PC is on %s, which is UTC%s.", name, c.Now.Format("-07:00"))), c.Exact
	}
	_, a := c.Now.In(places[0].zone).Zone()
	_, b := c.Now.In(places[1].zone).Zone()
	gap := time.Duration(a-b) * time.Second
	relation := phrase.SayDuration(gap) + " ahead of"
	if gap < 0 {
		relation = phrase.SayDuration(gap) + " behind"
	} else if gap == 0 {
		relation = "on the same time as"
	}
	return skill.Plan{Slots: skill.Slots{Seconds: gap.Seconds()}, Answer: skill.Answer{
		Reply: fmt.Sprintf("%s is %s %s. It's %s there.", places[0].name, relation, places[1].name, phrase.SayClock(c.Now.In(places[0].zone)))}}, true
}
