package currency

import (
	"slices"
	"strings"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"

	"max/internal/pattern"
)

// money is a currency with its names. Of those that share a unit, the first is the usual one.
type money struct {
	code, adjective, one, many string
	// whose are other words for its country, and slang other names for it, with commas between.
	whose, slang string
}

// The bank has no rate for the last of these, which are here so that MAX can say so.
var currencies = []money{
	{"EUR", "", "euro", "euros", "european,europe", ""},
	{"USD", "US", "dollar", "dollars", "american,america,u s,united states,usa", "buck,bucks"},
	{"GBP", "British", "pound", "pounds", "uk,english,britain,england", "quid,sterling,pound sterling,pounds sterling"},
	{"JPY", "Japanese", "yen", "yen", "japan", ""},
	{"CHF", "Swiss", "franc", "francs", "switzerland", ""},
	{"CAD", "Canadian", "dollar", "dollars", "canada", ""},
	{"AUD", "Australian", "dollar", "dollars", "aussie,australia", ""},
	{"NZD", "New Zealand", "dollar", "dollars", "kiwi,nz", ""},
	{"HKD", "Hong Kong", "dollar", "dollars", "", ""},
	{"SGD", "Singapore", "dollar", "dollars", "singaporean", ""},
	{"CNY", "Chinese", "yuan", "yuan", "china", "renminbi,rmb"},
	{"INR", "Indian", "rupee", "rupees", "india", ""},
	{"MXN", "Mexican", "peso", "pesos", "mexico", ""},
	{"PHP", "Philippine", "peso", "pesos", "philippines,filipino", ""},
	{"SEK", "Swedish", "krona", "kronor", "sweden", "swedish krone,swedish kroner,swedish crowns"},
	{"NOK", "Norwegian", "krone", "kroner", "norway", "norwegian krona,norwegian crowns"},
	{"DKK", "Danish", "krone", "kroner", "denmark", "danish krona,danish crowns"},
	{"ISK", "Icelandic", "krona", "kronur", "iceland", ""},
	{"CZK", "Czech", "koruna", "korunas", "", "czech crowns"},
	{"PLN", "Polish", "zloty", "zlotys", "poland", ""},
	{"HUF", "Hungarian", "forint", "forints", "hungary", ""},
	{"RON", "Romanian", "leu", "lei", "romania", ""},
	{"TRY", "Turkish", "lira", "lira", "turkey", "liras"},
	{"BRL", "Brazilian", "real", "reais", "brazil", "reals"},
	{"ZAR", "South African", "rand", "rand", "south africa", "rands"},
	{"KRW", "South Korean", "won", "won", "korean,korea", ""},
	{"THB", "Thai", "baht", "baht", "thailand", ""},
	{"MYR", "Malaysian", "ringgit", "ringgit", "malaysia", ""},
	{"IDR", "Indonesian", "rupiah", "rupiah", "indonesia", ""},
	{"ILS", "Israeli", "shekel", "shekels", "israel", ""},
	{"AED", "UAE", "dirham", "dirhams", "emirati,dubai", ""},
	{"RUB", "Russian", "rouble", "roubles", "russia", "ruble,rubles"},
	{"NGN", "Nigerian", "naira", "naira", "nigeria", ""},
	{"PKR", "Pakistani", "rupee", "rupees", "pakistan", ""},
	{"EGP", "Egyptian", "pound", "pounds", "egypt", ""},
	{"ARS", "Argentine", "peso", "pesos", "argentinian,argentina", ""},
	{"VND", "Vietnamese", "dong", "dong", "vietnam", ""},
	{"SAR", "Saudi", "riyal", "riyals", "", ""},
	{"UAH", "Ukrainian", "hryvnia", "hryvnias", "ukraine", ""},
	{"TWD", "Taiwan", "dollar", "dollars", "taiwanese", ""},
}

// codes lists, for each name, the currencies that it can mean.
var codes = func() map[string][]string {
	byName := map[string][]string{}
	for _, m := range currencies {
		names := append(strings.Split(m.slang, ","), m.one, m.many)
		if m.code != "TRY" { // an everyday word
			names = append(names, m.code)
		}
		for _, whose := range append(strings.Split(m.whose, ","), m.adjective) {
			if whose != "" {
				names = append(names, whose+" "+m.one, whose+" "+m.many, whose+" money", whose+" currency")
			}
		}
		for _, name := range names {
			if name = strings.ToLower(name); name != "" {
				byName[name] = append(byName[name], m.code)
			}
		}
	}
	return byName
}()

func isCurrency(text string) bool { return len(text) < 40 && len(codes[pattern.Folded(text)]) > 0 }

// codeOf is empty for a name that is no currency's. A shared name means the person's own, if it can.
func codeOf(name, home string) string {
	meant := codes[strings.TrimPrefix(pattern.Folded(name), "the ")]
	switch {
	case slices.Contains(meant, home):
		return home
	case len(meant) > 0:
		return meant[0]
	}
	if unit, err := currency.ParseISO(strings.TrimSpace(name)); err == nil {
		return unit.String()
	}
	return ""
}

func nameOf(code string, single bool) string {
	i := slices.IndexFunc(currencies, func(m money) bool { return m.code == code })
	switch {
	case i < 0:
		return code
	case single:
		return strings.TrimSpace(currencies[i].adjective + " " + currencies[i].one)
	}
	return strings.TrimSpace(currencies[i].adjective + " " + currencies[i].many)
}

func homeCurrency(country string) string {
	region, err := language.ParseRegion(country)
	if unit, found := currency.FromRegion(region); err == nil && found {
		return unit.String()
	}
	return ""
}
