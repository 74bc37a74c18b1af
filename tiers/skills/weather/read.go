package weather

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"max/internal/pattern"
	"max/tiers/actions"
	"max/tiers/understanding"
)

const sunClass = "weather.sun"

// subjects tell what a question is about, once it is known to be about the weather. The first that fits counts.
var subjects = []struct {
	about string
	words pattern.Pattern
}{
	{umbrella, pattern.Must(`umbrella|brolly|raincoat|rain (coat|jacket|boots)|waterproofs|wellies`)},
	{uv, pattern.Must(`uv|sunscreen|sunblock|sun (cream|screen|block)`)},
	{snow, pattern.Must(`snow|snowing|snowy|snowfall|sleet|blizzard|shovel`)},
	{coat, pattern.Must(`coat|jacket|jumper|sweater|scarf|gloves|shorts|wear|dress|layer|layers`)},
	{rain, pattern.Must(`rain|raining|rainy|rainfall|showers|drizzle|drizzling|precipitation|pour|wet`)},
	{wind, pattern.Must(`wind|winds|windy|breeze|breezy|gusts|gales|blowy`)},
	{humidity, pattern.Must(`humid|humidity|muggy|sticky`)},
	{temperature, pattern.Must(`temperature|temp|degrees|hot|cold|warm|chilly|freeze|freezing|frost|high|low`)},
}

var (
	rising      = pattern.Must(`sunrise|rise|rises|rising|dawn|daybreak|sunup|up|(get|first) light`)
	setting     = pattern.Must(`sunset|set|sets|setting|dusk|sundown|nightfall|down|dark`)
	fahrenheit  = pattern.Must(`fahrenheit`)
	celsius     = pattern.Must(`celsius|centigrade`)
	atHome      = pattern.Must(`here|home|outside|outdoors|local|locally|near me|(my|our|this|the) (area|city|town)`)
	noTown      = pattern.Must(`my|our|me|there|fahrenheit|celsius|centigrade|degrees|general|detail|weather|work`)
	anyTown     = pattern.Must(`[the] (city|town|area|location|region|neighborhood|neighbourhood)`)
	notForecast = pattern.Must(`pollen|air quality|pollution|smog|aqi|warning|warnings|alert|alerts|radar`)
	verbs       = pattern.Must(`is|are|will|do|does|should|can|be`)
	isItNow     = pattern.Must(`is it`)
	goingTo     = pattern.Must(`going|gonna|supposed|then`)
	indoors     = pattern.Must(`kitchen|bedroom|room|oven|fridge|freezer|house|office|garage|space`)
	afresh      = pattern.Must(`weather|forecast`)
	leadsOn     = pattern.Must(`and|about|same|there|then`)
	dayAfter    = pattern.Must(`[the] (day after|next day)`)
	nextWet     = pattern.Must(`when [is|will] it next|next (rain|snow|sunny|dry)|which day`)
	newPlace    = pattern.Must(`new`)
)

func has(text string, p pattern.Pattern) bool { return pattern.NewSentence(text, nil).Has(p) }

func isTown(text string) bool {
	if len(text) > longestWords {
		return false
	}
	name, _ := without(text, newPlace)
	if !understanding.IsName(name) || has(text, indoors) {
		return false
	}
	_, _, timed := periodIn(text, time.Now())
	return !timed
}

func read(in understanding.Input) *understanding.Reading {
	if in.Has(notForecast) { // the forecast would seem to answer it
		return understanding.Call(otherAction, actions.None{})
	}
	place, rest := placeIn(in)
	args := Args{Place: place, When: whenIn(in, rest), About: subjectIn(in, rest)}
	if in.Has(fahrenheit) {
		args.Scale = "F"
	} else if in.Has(celsius) {
		args.Scale = "C"
	}
	if in.Topic.Is(Action) && (!in.Has(afresh) || in.Has(leadsOn)) {
		args = args.following(in)
	}
	return understanding.Call(Action, args)
}

// placeIn gives the town that is named, if any, and the sentence without it.
func placeIn(in understanding.Input) (place, rest string) {
	place = in.Slots["label"]
	if !in.Exact {
		place = strings.Join(in.Tagged("label"), " ")
	}
	unnamed := place == "" || pattern.NewSentence(place, nil).Is(anyTown)
	if unnamed || has(place, atHome) || has(place, noTown) || isPeriod(place) {
		return "", in.Text
	}
	return place, strings.Replace(in.Text, place, "", 1)
}

// whenIn gives the words about time. Those that cannot be read are given too, so that MAX asks.
func whenIn(in understanding.Input, text string) string {
	slot := in.Slots["when"]
	if !in.Exact {
		slot = strings.Join(in.Tagged("when"), " ")
	}
	if _, _, found := periodIn(slot, in.Now); found {
		return slot
	}
	if _, _, found := periodIn(text, in.Now); found {
		return timeWords(text, in.Now)
	}
	if in.Has(nextWet) {
		return "this week"
	}
	return slot
}

// timeWords trims a sentence to the words that name its period.
func timeWords(text string, now time.Time) string {
	want, _, _ := periodIn(text, now)
	words := strings.Fields(text)
	same := func(words []string) bool {
		got, _, found := periodIn(strings.Join(words, " "), now)
		return found && got == want
	}
	for len(words) > 1 && same(words[1:]) {
		words = words[1:]
	}
	for len(words) > 1 && same(words[:len(words)-1]) {
		words = words[:len(words)-1]
	}
	return strings.Join(words, " ")
}

func subjectIn(in understanding.Input, text string) string {
	if in.Class == sunClass {
		switch rises, sets := has(text, rising), has(text, setting); {
		case rises == sets:
			return daylight
		case rises:
			return sunrise
		}
		return sunset
	}
	for _, subject := range subjects {
		if has(text, subject.words) {
			return subject.about
		}
	}
	return ""
}

// following fills in what a follow-up leaves out from the question before it.
func (a Args) following(in understanding.Input) Args {
	var before Args
	var answer Forecast
	_ = json.Unmarshal(in.Topic.Args, &before)
	_ = json.Unmarshal(in.Topic.Result, &answer) // a failed turn has none
	// "And on Friday" is a fragment. A whole question about the present or the sun starts from today.
	fragment := !in.Has(verbs) || a.Scale != ""
	ofToday := !fragment && (in.Class == sunClass || in.Has(isItNow) && !in.Has(goingTo))
	if !in.Has(atHome) && answer.Known {
		a.Place = cmp.Or(a.Place, before.Place)
	}
	if _, _, found := periodIn(a.When, in.Now); !found && in.Has(dayAfter) && !answer.At.IsZero() {
		a.When, a.At = "", answer.At.AddDate(0, 0, 1)
	} else if a.When == "" && answer.Known && !ofToday {
		a.When, a.At = before.When, before.At
	}
	if a.About == "" && !in.Has(afresh) && fragment {
		a.About = before.About
	}
	a.Scale = cmp.Or(a.Scale, before.Scale)
	return a
}
