package weather

// Condition is the kind of weather, as a page would draw it. It is empty if unknown.
type Condition string

// The conditions.
const (
	Clear        Condition = "clear"
	PartlyCloudy Condition = "partly_cloudy"
	Cloudy       Condition = "cloudy"
	Fog          Condition = "fog"
	Rain         Condition = "rain"
	Snow         Condition = "snow"
	Thunder      Condition = "thunder"
)

type sky struct {
	condition Condition
	words     string
}

// skies has the WMO's weather codes, as far as Open-Meteo uses them.
var skies = map[int]sky{
	0: {Clear, "clear"}, 1: {Clear, "mainly clear"}, 2: {PartlyCloudy, "partly cloudy"}, 3: {Cloudy, "overcast"},
	45: {Fog, "fog"}, 48: {Fog, "freezing fog"},
	51: {Rain, "light drizzle"}, 53: {Rain, "drizzle"}, 55: {Rain, "heavy drizzle"},
	56: {Rain, "freezing drizzle"}, 57: {Rain, "freezing drizzle"},
	61: {Rain, "light rain"}, 63: {Rain, "rain"}, 65: {Rain, "heavy rain"},
	66: {Rain, "freezing rain"}, 67: {Rain, "freezing rain"},
	71: {Snow, "light snow"}, 73: {Snow, "snow"}, 75: {Snow, "heavy snow"}, 77: {Snow, "snow grains"},
	80: {Rain, "light rain showers"}, 81: {Rain, "rain showers"}, 82: {Rain, "violent rain showers"},
	85: {Snow, "snow showers"}, 86: {Snow, "heavy snow showers"},
	95: {Thunder, "thunderstorms"}, 96: {Thunder, "thunderstorms and hail"}, 99: {Thunder, "thunderstorms and hail"},
}

func skyOf(code *float64) sky {
	if code == nil {
		return sky{}
	}
	return skies[int(*code)]
}

func (s sky) wet() bool { return s.condition == Rain || s.condition == Snow || s.condition == Thunder }

// after follows a temperature: " and overcast", " with light rain".
func (s sky) after() string {
	switch {
	case s.words == "":
		return ""
	case s.wet() || s.condition == Fog:
		return " with " + s.words
	}
	return " and " + s.words
}
