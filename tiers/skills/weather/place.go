package weather

import (
	"context"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/providers/weather"
)

const mostSearches = 4

// find looks a place up. The service searches bare names only, so "Paris, Texas" and "Paris Texas"
// are a search for Paris, and then a choice among its results.
func find(ctx context.Context, client weather.Client, text string) (weather.Place, bool, error) {
	for _, split := range splits(text) {
		places, err := client.Search(ctx, split.name)
		if err != nil {
			return weather.Place{}, false, err
		}
		if i := slices.IndexFunc(places, func(p weather.Place) bool { return liesIn(p, split.area) }); i >= 0 {
			return places[i], true, nil
		}
	}
	return weather.Place{}, false, nil
}

type split struct{ name, area string }

func splits(text string) (all []split) {
	if name, area, found := strings.Cut(text, ","); found {
		return []split{{name: strings.TrimSpace(name), area: area}}
	}
	words := strings.Fields(text)
	for n := len(words); n > 0 && len(all) < mostSearches; n-- {
		all = append(all, split{name: strings.Join(words[:n], " "), area: strings.Join(words[n:], " ")})
	}
	return all
}

var otherNames = map[string]string{"GB": "uk britain great", "US": "usa america of", "AE": "uae", "NL": "holland"}

var states = map[string]string{
	"Alabama": "al", "Alaska": "ak", "Arizona": "az", "Arkansas": "ar", "California": "ca", "Colorado": "co",
	"Connecticut": "ct", "Delaware": "de", "District of Columbia": "dc", "Florida": "fl", "Georgia": "ga",
	"Hawaii": "hi", "Idaho": "id", "Illinois": "il", "Indiana": "in", "Iowa": "ia", "Kansas": "ks", "Kentucky": "ky",
	"Louisiana": "la", "Maine": "me", "Maryland": "md", "Massachusetts": "ma", "Michigan": "mi", "Minnesota": "mn",
	"Mississippi": "ms", "Missouri": "mo", "Montana": "mt", "Nebraska": "ne", "Nevada": "nv", "New Hampshire": "nh",
	"New Jersey": "nj", "New Mexico": "nm", "New York": "ny", "North Carolina": "nc", "North Dakota": "nd",
	"Ohio": "oh", "Oklahoma": "ok", "Oregon": "or", "Pennsylvania": "pa", "Rhode Island": "ri",
	"South Carolina": "sc", "South Dakota": "sd", "Tennessee": "tn", "Texas": "tx", "Utah": "ut", "Vermont": "vt",
	"Virginia": "va", "Washington": "wa", "West Virginia": "wv", "Wisconsin": "wi", "Wyoming": "wy",
}

// liesIn reports whether each word of area belongs to the place's county, region or country.
func liesIn(p weather.Place, area string) bool {
	names := []string{p.County, p.Region, p.Country, p.CountryCode, otherNames[p.CountryCode], states[p.Region], "the"}
	known := strings.Fields(pattern.Folded(strings.Join(names, " ")))
	return !slices.ContainsFunc(strings.Fields(pattern.Folded(area)), func(w string) bool {
		return !slices.Contains(known, w)
	})
}

// means reports whether a text names this very place.
func means(text string, p weather.Place) bool {
	area, named := strings.CutPrefix(pattern.Folded(text)+" ", pattern.Folded(p.Name)+" ")
	return named && liesIn(p, area)
}

// fullName tells a place from others of its name.
func fullName(p weather.Place) string {
	parts := slices.DeleteFunc([]string{p.Name, p.Region, p.Country}, func(s string) bool { return s == "" })
	return strings.Join(slices.Compact(parts), ", ")
}
