package tables

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const (
	currencyPattern = `[A-Z]{0,2}\p{Sc}|` +
		`(?i:eur|euros?|usd|gbp|chf|cad|aud|nzd|sek|nok|dkk|pln|czk|inr|jpy|zar|kr\.?|zł)`
	raisedDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹"
)

var (
	isCurrency = regexp.MustCompile(`^(?:` + currencyPattern + `)$`).MatchString
	// A sign may stand on either side of a currency, and of the digits.
	amountPattern = regexp.MustCompile(`^([-+(]?) ?(` + currencyPattern + `)? ?([-+(]?)` +
		`(\d(?:[\d.,' ]*\d)?|[.,]\d+)(?:[.,]-+|([eE][-+]?\d\d?))?([-)]?) ?` +
		`(%|\p{Sc}|°[CF]?|\pL{1,7}[²³]?(?:/\pL{1,5})?)?\.? ?([-)]?)$`)
	amountMarks = strings.NewReplacer("−", "-", "–", "-", "’", "'")

	withPoint = regexp.MustCompile(`^(?:\d*|[1-9]\d{0,2}(?:[,' ]\d{2,3})*[,' ]\d{3})(?:\.\d+)?$`)
	withComma = regexp.MustCompile(`^(?:\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?$`)

	currencySigns = map[string]string{"eur": "€", "euro": "€", "euros": "€", "gbp": "£", "usd": "$", "us$": "$"}
)

// amount is a cell that holds a number, before it is known which mark is the decimal one.
type amount struct {
	digits, exponent string
	negative         bool
	unit             string
}

func amountIn(text string) (a amount, found bool) {
	if bare := strings.TrimRight(text, raisedDigits+"*†"); bare != "10" { // a footnote mark, and not a power
		if last, _ := utf8.DecodeLastRuneInString(bare); !unicode.IsLetter(last) {
			text = bare
		}
	}
	part := amountPattern.FindStringSubmatch(amountMarks.Replace(width.Fold.String(text)))
	if part == nil || !withPoint.MatchString(part[4]) && !withComma.MatchString(part[4]) {
		return amount{}, false
	}
	signs, unit := part[1]+part[3]+part[6]+part[8], part[7]
	switch mark := strings.ToLower(unit); {
	case mark == "dr":
		signs, unit = "-", ""
	case mark == "cr":
		unit = ""
	case slices.Contains([]string{"am", "pm", "st", "nd", "rd", "th"}, mark) && part[4]+unit == text,
		mark == "am", mark == "pm", monthNamed(mark) != 0:
		return amount{}, false
	case part[2] != "" && unit != "" && !isCurrency(unit): // $5k is not five dollars
		return amount{}, false
	}
	if !slices.Contains([]string{"", "+", "-", "()"}, signs) {
		return amount{}, false
	}
	negative := signs == "-" || signs == "()"
	return amount{digits: part[4], exponent: part[5], negative: negative, unit: unitNamed(cmp.Or(part[2], unit))}, true
}

func unitNamed(written string) string {
	return cmp.Or(currencySigns[strings.ToLower(written)], written)
}

// value reads the digits with the decimal mark that they must have, or else with the column's.
func (a amount) value(decimalComma bool) float64 {
	separators := strings.NewReplacer(",", "", "'", "", " ", "")
	if withComma.MatchString(a.digits) && (decimalComma || !withPoint.MatchString(a.digits)) {
		separators = strings.NewReplacer(".", "", "'", "", " ", "", ",", ".")
	}
	value, _ := strconv.ParseFloat(separators.Replace(a.digits)+a.exponent, 64)
	if a.negative {
		return -value
	}
	return value
}

// decimalMarks counts the amounts that show which mark is the decimal one. 1.234 and 1,234 do not.
type decimalMarks struct {
	points, commas int
	unclear        string // the first that does not
}

func (d *decimalMarks) count(a amount) {
	point, comma := withPoint.MatchString(a.digits), withComma.MatchString(a.digits)
	switch {
	case point && !comma:
		d.points++
	case comma && !point:
		d.commas++
	case strings.ContainsAny(a.digits, ".,"):
		d.unclear = cmp.Or(d.unclear, a.digits)
	}
}

var (
	unitInName = regexp.MustCompile(`[(\[](?:in )?([^()\[\]]{1,8})[)\]]$|(\p{Sc}|%)|` +
		`\b(` + currencyPattern + `|kg|km|kWh|cm|lbs?|mi|m³)$`)
)

// unitOfName finds the unit in a name such as "Price (EUR)".
func unitOfName(name string) string {
	if part := unitInName.FindStringSubmatch(name); part != nil && !strings.ContainsAny(part[1], " 0123456789") {
		return unitNamed(cmp.Or(part[1], part[2], part[3]))
	}
	return ""
}
