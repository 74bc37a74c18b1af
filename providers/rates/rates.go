// Package rates reads the European Central Bank's daily reference rates.
package rates

import (
	"context"
	"encoding/xml"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"max/internal/fetch"
	"max/internal/netguard"
)

// Where the bank publishes its rates.
const (
	Bank = "https://www.ecb.europa.eu"
	Path = "/stats/eurofxref/eurofxref-daily.xml"
)

// Table is one day's rates. Its JSON is a stored format.
type Table struct {
	Date    string             `json:"date"`     // as in 2031-04-22
	PerEuro map[string]float64 `json:"per_euro"` // by ISO 4217 code, EUR included
}

type envelope struct {
	Days []struct {
		Date  string `xml:"time,attr"`
		Rates []struct {
			Currency string `xml:"currency,attr"`
			Rate     string `xml:"rate,attr"`
		} `xml:"Cube"`
	} `xml:"Cube>Cube"`
}

var errNoRates = errors.New("the answer holds no exchange rates")

// Fetch gets the latest rates. base is a server that has them at Path, or the address of the file itself.
func Fetch(ctx context.Context, network *netguard.Policy, base string) (Table, error) {
	if !strings.HasSuffix(base, ".xml") {
		base = strings.TrimRight(base, "/") + Path
	}
	document, err := fetch.Get(ctx, network, fetch.Request{URL: base, Limit: 256 << 10})
	if err != nil {
		return Table{}, err
	}
	var e envelope
	if xml.Unmarshal(document.Body, &e) != nil || len(e.Days) == 0 {
		return Table{}, errNoRates
	}
	table := Table{Date: e.Days[0].Date, PerEuro: map[string]float64{"EUR": 1}}
	for _, r := range e.Days[0].Rates {
		if rate, err := strconv.ParseFloat(r.Rate, 64); err == nil && rate > 0 && !math.IsInf(rate, 0) {
			table.PerEuro[r.Currency] = rate
		}
	}
	if _, err := time.Parse(time.DateOnly, table.Date); err != nil || len(table.PerEuro) == 1 {
		return Table{}, errNoRates
	}
	return table, nil
}
