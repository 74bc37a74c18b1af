package weather

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/internal/phrase"
	"max/providers/weather"
)

// What a question can be about. These are the values of Args.About.
const (
	temperature = "temperature"
	rain        = "rain"
	umbrella    = "umbrella"
	snow        = "snow"
	wind        = "wind"
	humidity    = "humidity"
	coat        = "coat"
	uv          = "uv"
	sunrise     = "sunrise"
	sunset      = "sunset"
	daylight    = "daylight"
)

// Below these temperatures, as they feel in Celsius, a coat or a jacket is advised.
const (
	coatBelow   = 11
	jacketBelow = 17
)

const (
	strongWind = 40 // km/h
	burningUV  = 3
)

// wording has what a reply is made of. It has at least one stretch.
type wording struct {
	period    period
	stretches []stretch
	present   *weather.Hour // nil unless the period is today
	units     Units
	now       time.Time
	where     string // " in Galway"
}

var wordings = map[string]func(wording) string{
	"":          wording.general,
	temperature: wording.temperature,
	rain:        wording.rain,
	umbrella:    wording.umbrella,
	snow:        wording.snow,
	wind:        wording.wind,
	humidity:    wording.humidity,
	coat:        wording.coat,
	uv:          wording.uv,
	sunrise:     func(w wording) string { return w.sun(true, false) },
	sunset:      func(w wording) string { return w.sun(false, true) },
	daylight:    func(w wording) string { return w.sun(true, true) },
}

// when is the place and the period: " in Galway tomorrow".
func (w wording) when() string {
	if w.period.severalDays() {
		return w.where + " " + w.period.Name
	}
	return w.where + " " + w.stretches[0].name
}

func (w wording) lacks(what string) string {
	return "My forecast doesn't give " + what + w.when() + "."
}

func (w wording) clock(t time.Time) string { return phrase.SayClock(t.In(w.now.Location())) }

func (w wording) those(fits func(stretch) bool) []stretch {
	return slices.DeleteFunc(slices.Clone(w.stretches), func(s stretch) bool { return !fits(s) })
}

func (w wording) most(measure func(stretch) float64) stretch {
	return slices.MaxFunc(w.stretches, func(a, b stretch) int { return cmp.Compare(measure(a), measure(b)) })
}

// days names a few days, and counts many.
func (w wording) days(some []stretch) string {
	if len(some) > 4 {
		return fmt.Sprintf("on %d of the %d days", len(some), len(w.stretches))
	}
	var names []string
	for _, s := range some {
		names = append(names, s.name)
	}
	return phrase.Join(names)
}

func (w wording) general() string {
	if len(w.stretches) > 2 {
		return sentences(w.temperature(), w.wetDays(""))
	}
	said := []string{w.atPresent()}
	for i, s := range w.stretches {
		lead := phrase.Capital(s.name)
		if i == 0 && w.present == nil {
			lead += w.where
		}
		parts := []string{w.degrees(s)}
		if s.sky.words != "" {
			parts = []string{s.sky.words + w.spell(s), w.degrees(s)}
		}
		if value(s.chance) >= possible {
			parts = append(parts, chanceOf(s))
		}
		if value(s.wind) >= strongWind {
			parts = append(parts, "wind up to "+w.units.saySpeed(*s.wind))
		}
		said = append(said, lead+": "+strings.Join(parts, ", ")+".")
	}
	return sentences(said...)
}

func (w wording) atPresent() string {
	if w.present == nil {
		return ""
	}
	h := w.present
	text := "It's " + w.units.sayDegrees(h.Temperature) + skyOf(h.Code).after() + w.where
	if felt := h.FeelsLike; felt != nil && max(*felt-h.Temperature, h.Temperature-*felt) >= 3 {
		text += ", and feels like " + w.units.sayDegrees(*felt)
	}
	return text + "."
}

func (w wording) degrees(s stretch) string {
	if w.units.degrees(s.low) == w.units.degrees(s.high) {
		return w.units.sayDegrees(s.high)
	}
	return "a high of " + w.units.sayDegrees(s.high) + " and a low of " + w.units.sayDegrees(s.low)
}

func chanceOf(s stretch) string {
	return fmt.Sprintf("%d%% chance of %s", whole(value(s.chance)), falling(s))
}

func falling(s stretch) string {
	if s.sky.condition == Snow {
		return snow
	}
	return rain
}

// spell says when the first wet hours of a stretch are, unless they are all of it.
func (w wording) spell(s stretch) string {
	first := slices.IndexFunc(s.hours, wetHour)
	if first < 0 || !s.sky.wet() {
		return ""
	}
	length := slices.IndexFunc(s.hours[first:], func(h weather.Hour) bool { return !wetHour(h) })
	text := ""
	if first > 0 {
		text = " from about " + w.clock(s.hours[first].At)
	}
	if length > 0 && !slices.ContainsFunc(s.hours[first+length:], wetHour) {
		text += " until " + w.clock(s.hours[first+length].At)
	}
	return text
}

func (w wording) temperature() string {
	switch s := w.stretches[0]; {
	case w.present != nil:
		return sentences(w.atPresent(), phrase.Capital(s.name)+": "+w.degrees(s)+".")
	case len(w.stretches) == 1:
		return phrase.Capital(s.name) + w.where + ": " + w.degrees(s) + "."
	}
	warmest := w.most(func(s stretch) float64 { return s.high })
	coldest := w.most(func(s stretch) float64 { return -s.low })
	return fmt.Sprintf("%s%s: up to %s %s, and down to %s %s.", phrase.Capital(w.period.Name), w.where,
		w.units.sayDegrees(warmest.high), warmest.name, w.units.sayDegrees(coldest.low), coldest.name)
}

func (w wording) wetDays(where string) string {
	var parts []string
	for _, kind := range []string{rain, snow} {
		if some := w.those(func(s stretch) bool { return s.wet() && falling(s) == kind }); len(some) > 0 {
			parts = append(parts, kind+where+" "+w.days(some))
			where = ""
		}
	}
	switch {
	case len(parts) > 0:
		return "Expect " + strings.Join(parts, ", and ") + "."
	case w.stretches[0].knowsRain():
		return "It looks dry."
	}
	return ""
}

func (w wording) rain() string { return w.rainAs("Yes.", "Maybe.", "No.") }

func (w wording) umbrella() string {
	return w.rainAs("Yes, take an umbrella.", "An umbrella might be wise.", "No umbrella needed.")
}

func (w wording) rainAs(yes, maybe, no string) string {
	s := w.most(func(s stretch) float64 { return value(s.chance) })
	wet := w.those(stretch.wet)
	switch {
	case !s.knowsRain():
		return w.lacks("the chance of rain")
	case len(wet) == 0 && value(s.chance) >= possible:
		return sentences(maybe, phrase.Capital(s.name)+w.where+": "+chanceOf(s)+".")
	case len(wet) == 0:
		return sentences(no, "It looks dry"+w.when()+".")
	case len(w.stretches) > 1:
		return w.wetDays(w.where)
	case falling(s) == snow:
		return w.expect(s)
	case s.chance != nil && *s.chance < likely:
		return sentences(maybe, w.expect(s))
	case w.period.present && w.present != nil && !wetHour(*w.present):
		return sentences("It's dry now.", w.expect(s))
	}
	return sentences(yes, w.expect(s))
}

func (w wording) expect(s stretch) string {
	what := falling(s)
	if s.sky.wet() {
		what = s.sky.words
	}
	var details []string
	if s.chance != nil {
		details = append(details, fmt.Sprintf("%d%% chance", whole(*s.chance)))
	}
	if falling(s) == snow && value(s.snow) > 0 {
		details = append(details, "about "+w.units.sayDepth(*s.snow*10))
	} else if falling(s) == rain && value(s.water) >= 1 {
		details = append(details, "about "+w.units.sayDepth(*s.water))
	}
	text := "Expect " + what + w.when() + w.spell(s)
	if len(details) > 0 {
		text += ": " + strings.Join(details, ", ")
	}
	return text + "."
}

func (w wording) snow() string {
	switch snowy := w.those(stretch.snowy); {
	case w.stretches[0].sky.words == "":
		return w.lacks("snow")
	case len(snowy) == 0:
		return "No snow is forecast" + w.when() + "."
	case len(w.stretches) > 1 || falling(snowy[0]) != snow:
		return "Yes. Expect snow" + w.where + " " + w.days(snowy) + "."
	default:
		return "Yes. " + w.expect(snowy[0])
	}
}

var compass = []string{"north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"}

func (w wording) wind() string {
	s := w.most(func(s stretch) float64 { return value(s.wind) })
	if h := w.present; h != nil && h.Wind != nil {
		text := "The wind" + w.where + " is " + w.units.saySpeed(*h.Wind)
		if h.WindFrom != nil {
			text += " from the " + compass[whole(*h.WindFrom/45)&7]
		}
		if w.units.speed(value(s.wind)) > w.units.speed(*h.Wind) {
			text += ", and reaches " + w.units.saySpeed(*s.wind) + " today"
		}
		return text + "."
	}
	if s.wind == nil {
		return w.lacks("the wind")
	}
	return "The wind" + w.where + " reaches " + w.units.saySpeed(*s.wind) + " " + s.name + "."
}

func (w wording) humidity() string {
	if h := w.present; h != nil && h.Humidity != nil {
		return fmt.Sprintf("The humidity%s is %d%%.", w.where, whole(*h.Humidity))
	}
	s := w.most(func(s stretch) float64 { return value(s.humidity) })
	if s.humidity == nil {
		return w.lacks("the humidity")
	}
	return fmt.Sprintf("The humidity%s will be about %d%% %s.", w.where, whole(*s.humidity), s.name)
}

func (w wording) coat() string {
	zone := w.now.Location()
	coldest, wet := w.most(func(s stretch) float64 { return -s.coldest(zone) }).coldest(zone), w.those(stretch.wet)
	advice := "You won't need a coat."
	switch {
	case coldest < coatBelow:
		advice = "Take a coat."
	case len(wet) > 0:
		advice = "Take a raincoat."
	case coldest < jacketBelow:
		advice = "A light jacket should do."
	}
	return sentences(advice, w.general())
}

func (w wording) uv() string {
	s := w.most(func(s stretch) float64 { return value(s.uv) })
	if s.uv == nil {
		return w.lacks("the UV index")
	}
	text := fmt.Sprintf("The UV index%s peaks at %d %s", w.where, whole(*s.uv), onDay(s.from, w.now))
	if whole(*s.uv) >= burningUV {
		return text + ", so use sunscreen."
	}
	return text + ", which is low."
}

func (w wording) sun(rising, setting bool) string {
	s := w.stretches[0]
	if s.sunrise.IsZero() || s.sunset.IsZero() {
		return w.lacks("sunrise and sunset")
	}
	where := w.where + " " + onDay(s.from, w.now)
	if length := s.sunset.Sub(s.sunrise); length <= 0 || length >= 24*time.Hour {
		return "The sun neither rises nor sets" + where + "."
	}
	var events []string
	if rising {
		events = append(events, w.event("rises", "rose", s.sunrise))
	}
	if setting {
		events = append(events, w.event("sets", "set", s.sunset))
	}
	return "The sun " + phrase.Join(events) + where + "."
}

func (w wording) event(coming, past string, at time.Time) string {
	if at.Before(w.now) {
		return past + " at " + w.clock(at)
	}
	return coming + " at " + w.clock(at)
}
