package weather

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"max/audit/settings"
	"max/internal/phrase"
)

// Units are those of a Forecast's numbers.
type Units struct {
	Temperature string `json:"temperature" jsonschema:"C or F"`
	Wind        string `json:"wind" jsonschema:"km/h or mph"`
	Depth       string `json:"depth" jsonschema:"mm or in"`
}

var fahrenheitCountries = []string{"US", "PR", "GU", "VI", "AS", "MP", "BS", "BZ", "KY", "LR", "PW", "FM", "MH"}

// units follow the setting, or else the PC's region, or else the country of the person's place.
func (f *forecaster) units(homeCountry, scale string) Units {
	system, country := settings.WeatherUnits.Get(f.log), cmp.Or(f.country(), homeCountry)
	u := Units{Temperature: "C", Wind: "km/h", Depth: "mm"}
	switch auto := system == "auto"; {
	case system == "us", auto && slices.Contains(fahrenheitCountries, country):
		u = Units{Temperature: "F", Wind: "mph", Depth: "in"}
	case system == "uk", auto && country == "GB":
		u.Wind = "mph"
	}
	u.Temperature = cmp.Or(scale, u.Temperature)
	return u
}

func whole(value float64) int { return int(math.Round(value)) }

func (u Units) degrees(celsius float64) int {
	if u.Temperature == "F" {
		return whole(celsius*9/5 + 32)
	}
	return whole(celsius)
}

func (u Units) sayDegrees(celsius float64) string {
	return fmt.Sprintf("%d°%s", u.degrees(celsius), u.Temperature)
}

func (u Units) speed(kmh float64) int {
	if u.Wind == "mph" {
		return whole(kmh / 1.609344)
	}
	return whole(kmh)
}

func (u Units) saySpeed(kmh float64) string { return fmt.Sprintf("%d %s", u.speed(kmh), u.Wind) }

func (u Units) sayDepth(mm float64) string {
	switch {
	case u.Depth == "in":
		return phrase.SayNumber(max(math.Round(mm/2.54), 1)/10, 1) + " inches"
	case mm >= 50:
		return fmt.Sprintf("%d cm", whole(mm/10))
	}
	return fmt.Sprintf("%d mm", max(whole(mm), 1))
}
