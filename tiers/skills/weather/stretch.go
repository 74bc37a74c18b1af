package weather

import (
	"cmp"
	"slices"
	"time"

	"max/providers/weather"
)

const (
	likely   = 50 // percent
	possible = 30
	damp     = 0.2 // mm
	// A reading of the present is used for so long, and after that the hour's forecast.
	currentFor = 75 * time.Minute
)

// stretch sums up the weather of a day or a part of one, in metric units. What is unknown is nil.
type stretch struct {
	name                                    string // "tomorrow", "on Friday"
	from                                    time.Time
	low, high                               float64
	sky                                     sky
	chance, water, snow, wind, humidity, uv *float64
	sunrise, sunset                         time.Time
	hours                                   []weather.Hour
}

func value(n *float64) float64 { return *cmp.Or(n, new(0.0)) }

func known(hours []weather.Hour, field func(weather.Hour) *float64) (values []float64) {
	for _, h := range hours {
		if n := field(h); n != nil {
			values = append(values, *n)
		}
	}
	return values
}

func highest(values []float64) *float64 {
	if len(values) == 0 {
		return nil
	}
	return new(slices.Max(values))
}

func median(values []float64) *float64 {
	if len(values) == 0 {
		return nil
	}
	return new(slices.Sorted(slices.Values(values))[len(values)/2])
}

func total(values []float64) (sum *float64) {
	for _, n := range values {
		sum = new(value(sum) + n)
	}
	return sum
}

func ofHours(hours []weather.Hour) stretch {
	s := stretch{
		hours:    hours,
		chance:   highest(known(hours, func(h weather.Hour) *float64 { return h.Chance })),
		water:    total(known(hours, func(h weather.Hour) *float64 { return h.Precipitation })),
		wind:     highest(known(hours, func(h weather.Hour) *float64 { return h.Wind })),
		humidity: median(known(hours, func(h weather.Hour) *float64 { return h.Humidity })),
	}
	if temperatures := known(hours, func(h weather.Hour) *float64 { return &h.Temperature }); len(hours) > 0 {
		s.low, s.high = slices.Min(temperatures), slices.Max(temperatures)
	}
	// Any rain or snow marks the stretch. A dry one has its usual sky.
	codes := known(hours, func(h weather.Hour) *float64 { return h.Code })
	if s.sky = skyOf(highest(codes)); !s.sky.wet() {
		s.sky = skyOf(median(codes))
	}
	return s
}

// stretchOf covers what is left of a period of at most a day.
func stretchOf(f *weather.Forecast, p period, now time.Time) (s stretch, covered bool) {
	s = ofHours(slices.DeleteFunc(slices.Clone(f.Hours), func(h weather.Hour) bool {
		end := h.At.Add(time.Hour)
		return !end.After(p.From) || !end.After(now) || !h.At.Before(p.Until)
	}))
	s.name, s.from = p.Name, p.From
	i := slices.IndexFunc(f.Days, func(d weather.Day) bool { return d.Date == p.From.Format(time.DateOnly) })
	if i < 0 {
		return s, len(s.hours) > 0
	}
	day := f.Days[i]
	s.sunrise, s.sunset, s.uv = day.Sunrise.In(now.Location()), day.Sunset.In(now.Location()), day.UV
	if !p.wholeDay() && len(s.hours) > 0 {
		return s, true
	}
	if !p.wholeDay() {
		s.name = onDay(p.From, now) // the day's figures are all that there is
	}
	s.low, s.high, s.snow = day.Low, day.High, day.Snow
	if p.From.After(now) {
		s.chance, s.water = cmp.Or(day.Chance, s.chance), cmp.Or(day.Precipitation, s.water)
		s.sky, s.wind = cmp.Or(skyOf(day.Code), s.sky), cmp.Or(day.Wind, s.wind)
		return s, true
	}
	s.chance, s.water = cmp.Or(s.chance, day.Chance), cmp.Or(s.water, day.Precipitation)
	s.sky, s.wind = cmp.Or(s.sky, skyOf(day.Code)), cmp.Or(s.wind, day.Wind)
	return s, true
}

// stretches has one for each day of a long period that the forecast covers, or else just one.
func stretches(f *weather.Forecast, p period, now time.Time) (all []stretch) {
	parts := []period{p}
	if p.severalDays() {
		parts = nil
		for day := p.From; day.Before(p.Until); day = day.AddDate(0, 0, 1) {
			if next := day.AddDate(0, 0, 1); next.After(now) {
				parts = append(parts, between(day, next, onDay(day, now)))
			}
		}
	}
	for _, part := range parts {
		if s, covered := stretchOf(f, part, now); covered {
			all = append(all, s)
		}
	}
	return all
}

// presentOf is nil if the forecast does not cover this moment.
func presentOf(f *weather.Forecast, now time.Time) *weather.Hour {
	if f.Current != nil && now.Sub(f.Current.At).Abs() <= currentFor {
		return f.Current
	}
	for _, h := range f.Hours {
		if !h.At.After(now) && now.Sub(h.At) < time.Hour {
			return &h
		}
	}
	return nil
}

func wetHour(h weather.Hour) bool {
	return skyOf(h.Code).wet() || value(h.Chance) >= likely || value(h.Precipitation) >= damp
}

func (s stretch) wet() bool {
	return s.sky.wet() || value(s.chance) >= likely || s.chance == nil && value(s.water) >= damp
}

func (s stretch) snowy() bool {
	snowing := func(h weather.Hour) bool { return skyOf(h.Code).condition == Snow }
	return s.sky.condition == Snow || slices.ContainsFunc(s.hours, snowing)
}

func (s stretch) knowsRain() bool { return s.sky.words != "" || s.chance != nil || s.water != nil }

// coldest is how cold it feels in the hours when people are out.
func (s stretch) coldest(zone *time.Location) float64 {
	felt := func(h weather.Hour) *float64 { return cmp.Or(h.FeelsLike, &h.Temperature) }
	waking := slices.DeleteFunc(slices.Clone(s.hours), func(h weather.Hour) bool {
		hour := h.At.In(zone).Hour()
		return hour < 8 || hour > 21
	})
	for _, hours := range [][]weather.Hour{waking, s.hours} {
		if len(hours) > 0 {
			return slices.Min(known(hours, felt))
		}
	}
	return s.low
}
