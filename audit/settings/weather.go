package settings

// Settings of the weather and the exchange rates.
var (
	WeatherBaseURL = define(Setting{
		Key:   "weather.base_url",
		Check: baseURL,
		Help:  "Another address for Open-Meteo, such as your own server. It must answer /v1/search and /v1/forecast.",
	})
	WeatherUnits = define(Setting{
		Key:     "weather.units",
		Default: "auto",
		Check:   OneOf("auto", "metric", "us", "uk"),
		Loosens: never,
		Help:    "The weather's units: those of your region (auto), metric, us (°F, mph, inches) or uk (°C, mph, mm).",
	})
	RatesBaseURL = define(Setting{
		Key:   "rates.base_url",
		Check: baseURL,
		Help:  "Another address for the European Central Bank's daily exchange rates.",
	})
)
