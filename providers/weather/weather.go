// Package weather reads places and forecasts from Open-Meteo. All values are metric.
package weather

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strings"

	"max/internal/fetch"
	"max/internal/netguard"
)

const (
	geocodingServer = "https://geocoding-api.open-meteo.com"
	forecastServer  = "https://api.open-meteo.com"
)

// Client reaches the service.
type Client struct {
	Network *netguard.Policy
	// Base, if set, replaces both of the service's servers.
	Base string
}

// Servers lists the addresses that the client uses.
func (c Client) Servers() []string {
	if c.Base != "" {
		return []string{c.Base}
	}
	return []string{geocodingServer, forecastServer}
}

// Place is a result of a search, with the service's own field names. Its JSON is a stored format.
type Place struct {
	Name        string  `json:"name"`
	Region      string  `json:"admin1,omitempty"`
	County      string  `json:"admin2,omitempty"`
	Country     string  `json:"country,omitempty"`
	CountryCode string  `json:"country_code,omitempty"`
	Latitude    float64 `json:"latitude"`
	Longitude   float64 `json:"longitude"`
	Zone        string  `json:"timezone,omitempty"`
}

// Search lists the places of a name or a postal code, the best known first.
func (c Client) Search(ctx context.Context, name string) ([]Place, error) {
	var answer struct {
		Results []Place `json:"results"` // absent if there are none
	}
	query := url.Values{"name": {name}, "count": {"20"}, "language": {"en"}, "format": {"json"}}
	err := c.get(ctx, geocodingServer, "/v1/search", query, &answer)
	return answer.Results, err
}

var errMalformed = errors.New("the answer is not that of a weather service")

func (c Client) get(ctx context.Context, server, path string, query url.Values, answer any) error {
	base := strings.TrimSuffix(strings.TrimRight(cmp.Or(c.Base, server), "/"), "/v1")
	document, err := fetch.Get(ctx, c.Network, fetch.Request{URL: base + path + "?" + query.Encode(), Limit: 1 << 20})
	if err != nil {
		return err
	}
	if json.Unmarshal(document.Body, answer) != nil {
		return errMalformed
	}
	return nil
}
