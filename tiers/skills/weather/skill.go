// Package weather is the skill of the forecast, from a copy of Open-Meteo's for the person's place.
// The same connection keeps the exchange rates.
package weather

import (
	"embed"

	"max/audit"
	"max/internal/pattern"
	"max/providers/weather"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

// Action gives a Forecast.
const Action = "weather.forecast"

const otherAction = "weather.other"

type forecaster struct {
	log      *audit.Log
	services *connections.Service
	country  func() string
	home     *connections.View[*weather.Forecast]
}

// New declares the forecast and its kind of connection. country gives the PC's, or nothing.
func New(log *audit.Log, services *connections.Service, country func() string) skill.Skill {
	f := &forecaster{log: log, services: services, country: country}
	f.home = connections.NewView(services, Kind, stored[weather.Forecast](forecastKey))
	services.Register(f.kind())
	forecast := actions.Spec{
		Name:        Action,
		Description: "Look up the weather, now or on a coming day, at home or in another place.",
		Risk:        actions.Read,
	}
	other := actions.Spec{
		Name:        otherAction,
		Description: "Say what the forecast does not cover.",
		Risk:        actions.Read,
		PersonOnly:  true,
	}
	return skill.Skill{
		Actions: []*actions.Action{actions.Define(forecast, f.forecast), actions.Define(other, decline)},
		Grammar: understanding.Grammar{
			Data:    data,
			Readers: map[string]understanding.Reader{Action: read, sunClass: read},
			Kinds:   pattern.Kinds{"town": isTown, "outlook": isPeriod},
			Help: []understanding.Help{{
				Family: "weather",
				Topic:  "the weather",
				Words:  []string{"weather", "forecast"},
				Try:    []string{"what's the weather tomorrow", "do I need a coat", "when is sunset"},
			}},
		},
	}
}

func decline(actions.Context, actions.None) (*actions.Outcome[Forecast], error) {
	return actions.Answer(unknown("I only have the forecast: temperature, rain, snow, wind, humidity and the sun. " +
		"I have no warnings, alerts, maps, pollen, air quality, sea conditions or past weather.")), nil
}
