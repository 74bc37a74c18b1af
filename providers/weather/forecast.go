package weather

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"strconv"
	"time"
)

// Forecast is the weather of one place. Its JSON is a stored format.
type Forecast struct {
	Place   Place  `json:"place"`
	Zone    string `json:"zone"`
	Offset  int    `json:"offset"` // seconds east of UTC, for a Zone that is unknown
	Current *Hour  `json:"current,omitempty"`
	Hours   []Hour `json:"hours"`
	Days    []Day  `json:"days"`
}

// Hour is the weather at one time. A value that the server left out is nil.
type Hour struct {
	At            time.Time `json:"at"`
	Temperature   float64   `json:"temperature"`
	FeelsLike     *float64  `json:"feels_like,omitempty"`
	Code          *float64  `json:"code,omitempty"`          // the WMO's, for the condition
	Chance        *float64  `json:"chance,omitempty"`        // of rain or snow, in percent
	Precipitation *float64  `json:"precipitation,omitempty"` // mm, in the hour before
	Humidity      *float64  `json:"humidity,omitempty"`
	Wind          *float64  `json:"wind,omitempty"` // km/h
	WindFrom      *float64  `json:"wind_from,omitempty"`
}

// Day is the weather from midnight to midnight.
type Day struct {
	Date          string    `json:"date"`
	High          float64   `json:"high"`
	Low           float64   `json:"low"`
	Code          *float64  `json:"code,omitempty"` // the day's most severe
	Chance        *float64  `json:"chance,omitempty"`
	Precipitation *float64  `json:"precipitation,omitempty"`
	Snow          *float64  `json:"snow,omitempty"` // cm
	Wind          *float64  `json:"wind,omitempty"`
	UV            *float64  `json:"uv,omitempty"`
	Sunrise       time.Time `json:"sunrise,omitzero"`
	Sunset        time.Time `json:"sunset,omitzero"`
}

// Location is the place's time zone.
func (f Forecast) Location() *time.Location {
	if zone, err := time.LoadLocation(f.Zone); err == nil && f.Zone != "" {
		return zone
	}
	return time.FixedZone("", f.Offset)
}

const (
	currentVariables = "temperature_2m,apparent_temperature,weather_code,precipitation,relative_humidity_2m," +
		"wind_speed_10m,wind_direction_10m"
	hourlyVariables = currentVariables + ",precipitation_probability"
	dailyVariables  = "temperature_2m_max,temperature_2m_min,weather_code,precipitation_probability_max," +
		"precipitation_sum,snowfall_sum,wind_speed_10m_max,uv_index_max,sunrise,sunset"
)

// Forecast gets the next two weeks.
func (c Client) Forecast(ctx context.Context, place Place) (Forecast, error) {
	var answer struct {
		Zone    string                     `json:"timezone"`
		Offset  int                        `json:"utc_offset_seconds"`
		Current map[string]json.RawMessage `json:"current"`
		Hourly  columns                    `json:"hourly"`
		Daily   columns                    `json:"daily"`
	}
	err := c.get(ctx, forecastServer, "/v1/forecast", url.Values{
		"latitude":      {strconv.FormatFloat(place.Latitude, 'f', -1, 64)},
		"longitude":     {strconv.FormatFloat(place.Longitude, 'f', -1, 64)},
		"current":       {currentVariables},
		"hourly":        {hourlyVariables},
		"daily":         {dailyVariables},
		"timezone":      {cmp.Or(place.Zone, "auto")},
		"forecast_days": {"14"},
	}, &answer)
	if err != nil {
		return Forecast{}, err
	}
	f := Forecast{Place: place, Zone: cmp.Or(answer.Zone, place.Zone), Offset: answer.Offset}
	clock := time.FixedZone("", answer.Offset) // every time has this one offset, even past a change of the clocks
	if current, ok := row(answer.Current).hour(clock); ok {
		f.Current = &current
	}
	for _, r := range answer.Hourly.rows() {
		if hour, ok := r.hour(clock); ok {
			f.Hours = append(f.Hours, hour)
		}
	}
	for _, r := range answer.Daily.rows() {
		if day, ok := r.day(clock); ok {
			f.Days = append(f.Days, day)
		}
	}
	if f.Current == nil && len(f.Hours)+len(f.Days) == 0 {
		return Forecast{}, errMalformed
	}
	return f, nil
}

// columns has an array for each variable, beside that of the times. Any may be absent, short or hold nulls.
type columns map[string][]json.RawMessage

type row map[string]json.RawMessage

func (c columns) rows() []row {
	rows := make([]row, len(c["time"]))
	for i := range rows {
		rows[i] = row{}
		for name, values := range c {
			if i < len(values) {
				rows[i][name] = values[i]
			}
		}
	}
	return rows
}

func (r row) number(name string) (n *float64) {
	if json.Unmarshal(r[name], &n) != nil {
		return nil
	}
	return n
}

func (r row) time(name, layout string, clock *time.Location) time.Time {
	var text string
	_ = json.Unmarshal(r[name], &text) // what is not a time gives the zero time
	t, _ := time.ParseInLocation(layout, text, clock)
	return t
}

const minutes = "2006-01-02T15:04"

func (r row) hour(clock *time.Location) (Hour, bool) {
	at, temperature := r.time("time", minutes, clock), r.number("temperature_2m")
	if at.IsZero() || temperature == nil {
		return Hour{}, false
	}
	return Hour{
		At:            at,
		Temperature:   *temperature,
		FeelsLike:     r.number("apparent_temperature"),
		Code:          r.number("weather_code"),
		Chance:        r.number("precipitation_probability"),
		Precipitation: r.number("precipitation"),
		Humidity:      r.number("relative_humidity_2m"),
		Wind:          r.number("wind_speed_10m"),
		WindFrom:      r.number("wind_direction_10m"),
	}, true
}

func (r row) day(clock *time.Location) (Day, bool) {
	date := r.time("time", time.DateOnly, clock)
	high, low := r.number("temperature_2m_max"), r.number("temperature_2m_min")
	if date.IsZero() || high == nil || low == nil {
		return Day{}, false
	}
	return Day{
		Date:          date.Format(time.DateOnly),
		High:          *high,
		Low:           *low,
		Code:          r.number("weather_code"),
		Chance:        r.number("precipitation_probability_max"),
		Precipitation: r.number("precipitation_sum"),
		Snow:          r.number("snowfall_sum"),
		Wind:          r.number("wind_speed_10m_max"),
		UV:            r.number("uv_index_max"),
		Sunrise:       r.time("sunrise", minutes, clock),
		Sunset:        r.time("sunset", minutes, clock),
	}, true
}
