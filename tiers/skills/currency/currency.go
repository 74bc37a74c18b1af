// Package currency is the skill of converting money, at the European Central Bank's daily rates.
// The weather's connection keeps them.
package currency

import (
	"cmp"
	"embed"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/providers/rates"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/skills/skill"
	"max/tiers/skills/weather"
	"max/tiers/turn"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

const (
	action        = "convert.currency"
	largestAmount = 1e15
)

type exchange struct {
	services *connections.Service
	rates    *connections.View[*rates.Table]
	country  func() string
}

// New declares the conversion. country gives the PC's, which decides whose dollars are meant.
func New(services *connections.Service, country func() string) skill.Skill {
	e := exchange{services: services, rates: weather.Rates(services), country: country}
	spec := actions.Spec{Name: action, Description: "Convert money to another currency.", Risk: actions.Read}
	return skill.Skill{
		Actions: []*actions.Action{actions.Define(spec, e.convert)},
		Grammar: understanding.Grammar{
			Data:    data,
			Readers: map[string]understanding.Reader{action: read},
			Kinds:   pattern.Kinds{"currency": isCurrency, "signed": isSigned},
		},
	}
}

type arguments struct {
	Amount *float64 `json:"amount,omitempty" jsonschema:"1 unless given"`
	From   string   `json:"from" jsonschema:"a currency's name or code, such as USD"`
	To     string   `json:"to,omitempty" jsonschema:"the currency wanted; that of the region unless given"`
}

// Conversion is an amount in two currencies. Value is absent if there is no rate.
type Conversion struct {
	Amount float64  `json:"amount,omitempty"`
	From   string   `json:"from,omitempty"`
	To     string   `json:"to,omitempty"`
	Value  *float64 `json:"value,omitempty"`
	Date   string   `json:"date,omitempty" jsonschema:"of the rates"`

	whyNot string
}

// Reply implements actions.Result.
func (c Conversion) Reply(now time.Time) actions.Reply {
	if c.Value == nil {
		return actions.Reply{Text: c.whyNot, Certainty: turn.Unknown}
	}
	date, _ := time.ParseInLocation(time.DateOnly, c.Date, now.Location()) // checked when it was fetched
	return actions.Reply{Text: fmt.Sprintf("%s is %s, at the European Central Bank's rate of %s.",
		say(c.Amount, c.From), say(*c.Value, c.To), phrase.SayDate(date, now))}
}

func say(amount float64, code string) string {
	number := strings.TrimSuffix(humanize.FormatFloat("#,###.##", amount), ".00")
	if amount < 0.1 {
		number = strings.TrimPrefix(phrase.SayNumber(amount, 4), "about ")
	}
	return number + " " + nameOf(code, number == "1")
}

func cannot(format string, args ...any) (*actions.Outcome[Conversion], error) {
	return actions.Answer(Conversion{whyNot: fmt.Sprintf(format, args...)}), nil
}

func (e exchange) convert(c actions.Context, args arguments) (*actions.Outcome[Conversion], error) {
	if len(e.services.Of(weather.Kind)) == 0 {
		how := connections.HowToConnect(c.Actor, "weather TOWN")
		return cannot("Exchange rates come with the weather, which isn't connected. %s", how)
	}
	amount := *cmp.Or(args.Amount, new(1.0))
	if amount < 0 || amount > largestAmount {
		return nil, actions.Refuse(actions.Invalid, "That amount is out of my range.")
	}
	if strings.TrimSpace(args.From) == "" {
		return nil, actions.Need("from", actions.Words, "Which currency?")
	}
	table, err := e.rates.Get(c)
	if err != nil {
		return nil, err
	}
	if table == nil {
		return cannot("I haven't been able to get the exchange rates yet.")
	}
	home := homeCurrency(e.country())
	from := codeOf(args.From, home)
	to := codeOf(cmp.Or(args.To, counterpart(from, home, table)), home)
	for _, side := range []struct{ said, code string }{{args.From, from}, {args.To, to}} {
		if side.code == "" {
			return cannot("I don't know a currency called %q.", side.said)
		}
		if table.PerEuro[side.code] == 0 {
			return cannot("The European Central Bank publishes no rate for %s.", nameOf(side.code, false))
		}
	}
	value := amount / table.PerEuro[from] * table.PerEuro[to]
	if math.IsInf(value, 0) {
		return nil, actions.Refuse(actions.Invalid, "That amount is out of my range.")
	}
	value = phrase.Tidy(value)
	return actions.Answer(Conversion{Amount: amount, From: from, To: to, Value: &value, Date: table.Date}), nil
}

// counterpart is what a currency is quoted in when no other is named.
func counterpart(from, home string, table *rates.Table) string {
	switch {
	case from != home && table.PerEuro[home] > 0:
		return home
	case from == "EUR":
		return "USD"
	}
	return "EUR"
}
