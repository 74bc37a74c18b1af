package weather

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/url"
	"time"

	"max/audit/settings"
	"max/internal/netguard"
	"max/internal/problem"
	"max/providers/rates"
	"max/providers/weather"
	"max/tiers/connections"
)

// Kind is the kind of connection. Its address is a place's name.
const Kind = "weather"

// The keys of the copy's two items, and of the option that holds the place.
const (
	forecastKey = "forecast"
	ratesKey    = "rates"
	placeOption = "place"
)

const ratesDeadline = 5 * time.Second

// Rates is a view of the exchange rates. It holds nil while there are none.
func Rates(services *connections.Service) *connections.View[*rates.Table] {
	return connections.NewView(services, Kind, stored[rates.Table](ratesKey))
}

func stored[T any](key string) func([]connections.Item, *T) *T {
	return func(items []connections.Item, _ *T) *T {
		for _, item := range items {
			if value := new(T); item.Key == key && json.Unmarshal(item.Data, value) == nil {
				return value
			}
		}
		return nil
	}
}

func (f *forecaster) kind() connections.Kind {
	return connections.Kind{
		Name:    Kind,
		Every:   time.Hour,
		Single:  true,
		Hosts:   f.hosts,
		Check:   f.check,
		Refresh: f.refresh,
	}
}

func (f *forecaster) client(network *netguard.Policy) weather.Client {
	return weather.Client{Network: network, Base: settings.WeatherBaseURL.Get(f.log)}
}

// ratesServer is empty for someone who has replaced the weather service and named none for the
// rates: they do not expect MAX to reach the internet.
func (f *forecaster) ratesServer() string {
	if server := settings.RatesBaseURL.Get(f.log); server != "" || settings.WeatherBaseURL.Get(f.log) != "" {
		return server
	}
	return rates.Bank
}

func (f *forecaster) hosts(connections.Connection) (hosts []string, err error) {
	for _, server := range append(f.client(nil).Servers(), f.ratesServer()) {
		if u, err := url.Parse(server); err == nil && u.Host != "" {
			hosts = append(hosts, u.Host)
		}
	}
	return hosts, nil
}

func (f *forecaster) check(ctx context.Context, link connections.Link) (connections.Connection, error) {
	c := link.Connection
	place, found, err := find(ctx, f.client(link.Network), c.Address)
	if err != nil {
		return c, err
	}
	if !found {
		return c, problem.New(connections.BadAddress, "the weather service knows no place called %q", c.Address).
			Advise("try the nearest town, as in Paris, Texas")
	}
	encoded, err := json.Marshal(place)
	c.Name, c.Options[placeOption] = "Open-Meteo ("+fullName(place)+")", string(encoded)
	return c, err
}

func (f *forecaster) refresh(ctx context.Context, link connections.Link, mirror *connections.Copy) error {
	var place weather.Place
	if err := json.Unmarshal([]byte(link.Options[placeOption]), &place); err != nil {
		return problem.New(connections.BadAddress, "the place is lost").Advise("connect it again")
	}
	forecast, err := f.client(link.Network).Forecast(ctx, place)
	if err == nil {
		err = put(mirror, forecastKey, forecast)
	}
	return cmp.Or(err, f.refreshRates(ctx, link, mirror))
}

// refreshRates keeps the older rates if there are no new ones. Each conversion gives their date.
func (f *forecaster) refreshRates(ctx context.Context, link connections.Link, mirror *connections.Copy) error {
	server := f.ratesServer()
	if server == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, ratesDeadline)
	defer cancel()
	table, err := rates.Fetch(ctx, link.Network, server)
	if err != nil {
		slog.Info("the exchange rates were not refreshed", "error", err)
		return nil
	}
	return put(mirror, ratesKey, table)
}

func put(mirror *connections.Copy, key string, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return mirror.Put(connections.Item{Key: key, Tag: fmt.Sprintf("%x", sha256.Sum256(encoded)), Data: encoded})
}
