package speakable

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	integer  = `(?:\d{1,3}(?:,\d{3})+|\d+)`
	number   = `(?:` + integer + `(?:\.\d+)?|\.\d+)`
	meridiem = `([aApP])(?:\.[mM]\b\.?|[mM]\b)`
	suffix   = `(?i:st|nd|rd|th)`
	domains  = `com|org|net|edu|gov|io|ai|dev|app|info|co|uk|de|fr|ca|au|eu|` +
		`txt|pdf|md|docx|csv|html|json|png|jpg|wav|epub`
)

// The first reading that accepts a position wins, so the specific come first.
var readings = []reading{
	reads(`(?:https?://|www\.)[^\s<>"]*[\pL\pN]/?|`+
		`[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|`+
		`\w[\w-]*(?:\.[\w-]+)*\.(?:`+domains+`)\b(?:/[\w./-]*\w)?`, address),
	reads(`\d{1,3}(?:\.\d{1,3}){3}\b`, func(m match) string { return groups(m.group[0], " dot ") }),
	reads(`(?:\+?\d{1,2}[-. ]?)??(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}\b|`+
		`\+\d{1,3}(?:[ -]\d{2,6}){2,5}\b|\d{3}-\d{2}-\d{4}\b`, telephone),
	reads(`\d{3}-\d{4}\b`, func(m match) string {
		if strings.HasSuffix(m.group[0], "00") && !identifies.MatchString(m.before) {
			return "" // a range
		}
		return telephone(m)
	}),
	reads(`(\d{4})[-/](\d\d?)[-/](\d\d?)\b`, func(m match) string {
		return numericDate(m.group[1], m.group[2], m.group[3])
	}),
	reads(`(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b|(\d\d?)/(\d\d?)/(\d\d)\b`, func(m match) string {
		g := m.group
		return cmp.Or(numericDate(g[3]+g[6], g[1]+g[4], g[2]+g[5]), numericDate(g[3]+g[6], g[2]+g[5], g[1]+g[4]))
	}),
	reads(`(`+monthPattern+`)\.? (\d\d?)`+suffix+`?\b(?:(,? )(\d{4})\b)?`, monthDay),
	reads(`(\d\d?)`+suffix+`? (`+monthPattern+`)\b(?:(\.?,? )(\d{4})\b)?`, dayMonth),
	reads(`(\d\d?)(?:[:.]([0-5]\d)(?::([0-5]\d))?)? ?`+meridiem+`|(\d\d?):([0-5]\d)(?::([0-5]\d))?`, clock),
	reads(`(US\$|[$€£¥₩₹]) ?(`+number+`)`+
		`(?: ?(?i:(thousand|million|billion|trillion))\b|(?i:(k|m|bn?|t))\b)?(?:/([a-z]+)\b)?`, money),
	reads(`['’]?(\d0|\d{3}0)['’]?s\b`, decade),
	reads(`(`+integer+`)`+suffix+`\b`, func(m match) string { return ordinal(m.group[1]) }),
	reads(`(?:(\d+) ?)?([½⅓⅔¼¾⅛])`, func(m match) string {
		f := vulgarFractions[m.group[2]]
		return mixed(m.group[1], f[0], f[1])
	}),
	reads(`24/7\b`, func(match) string { return "twenty-four seven" }),
	reads(`(?:(\d{1,3}) )?(\d\d?)/([1-9]\d{0,2})`+suffix+`?\b`, func(m match) string {
		if atoi(m.group[2]) >= atoi(m.group[3]) {
			return ""
		}
		return mixed(m.group[1], m.group[2], m.group[3])
	}),
	reads(`(\d)['’′] ?(\d\d?)["”″]`, func(m match) string {
		return cardinal(m.group[1]) + " foot " + cardinal(m.group[2])
	}),
	reads(`(`+number+`)([ -]?)(?:(sq|cu|fl)\.? )?`+
		`(° ?[CF]\b|°|%|[µμ]?[a-zA-Z]+)([²³]|[23]\b)?(?:/([a-zA-Z]+)\b(²)?)?(\.?)`, measure),
	reads(`(\d+(?:\.\d+)?)[eE]([-+]?)(\d+)\b`, func(m match) string {
		sign := ""
		if m.group[2] == "-" {
			sign = "minus "
		}
		return decimal(m.group[1]) + " times ten to the power of " + sign + cardinal(m.group[3])
	}),
	reads(`\d+(?:\.\d+){2,}`, func(m match) string {
		parts := strings.Split(m.group[0], ".")
		for i := range parts {
			parts[i] = cardinal(parts[i])
		}
		return strings.Join(parts, " point ")
	}),
	reads(number, bareNumber),
	reads(`[-–*x/^<>~#:]`, operator),
	reads(`[IVX]+\b`, roman),
	reads(`(?i:(e\.g|i\.e|ph\.d|[a-z]{2,6}))\b(\.?)`, abbreviation),
	reads(`(?:[A-Za-z]\.){2,}`, func(m match) string {
		return strings.ToUpper(strings.ReplaceAll(m.group[0], ".", "")) + fullStop(m.after)
	}),
}

// fullStop restores the end of a sentence that an abbreviation's own stop stood for.
func fullStop(after string) string {
	next := strings.Fields(after[:min(len(after), 40)])
	if len(next) == 0 || after[0] == ' ' && startsSentence(next[0]) {
		return "."
	}
	return ""
}

var addressParts = regexp.MustCompile(`\pL+|\d+|.`)

// address leaves out the scheme and the query, as people do.
func address(m match) string {
	s := strings.TrimPrefix(strings.TrimPrefix(m.group[0], "http://"), "https://")
	if cut := strings.IndexAny(s, "?#"); cut >= 0 {
		s = s[:cut]
	}
	var words []string
	for _, part := range addressParts.FindAllString(strings.TrimRight(s, "/"), -1) {
		if !startsWith(part, unicode.IsLetter) {
			part = digits(part) + addressMarks[rune(part[0])]
		}
		words = append(words, part)
	}
	return strings.Join(words, " ")
}

func groups(s, separator string) string {
	parts := strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsDigit(r) })
	for i := range parts {
		parts[i] = digits(parts[i])
	}
	return strings.Join(parts, separator)
}

func telephone(m match) string {
	if m.group[0][0] == '+' {
		return "plus " + groups(m.group[0], ", ")
	}
	return groups(m.group[0], ", ")
}

func numericDate(y, month, day string) string {
	if atoi(month) < 1 || atoi(month) > 12 || atoi(day) < 1 || atoi(day) > 31 {
		return ""
	}
	return time.Month(atoi(month)).String() + " " + ordinal(day) + ", " + year(y)
}

var continuesNumber = regexp.MustCompile(`^(?:[.,:/]\d|%)`)

// writtenDate rules out the verbs in "you may 2" and "5 march on".
func writtenDate(m match, month, day string) bool {
	if strings.Contains(m.group[0], ".") && !shortMonth(month) {
		return false // a sentence ends here
	}
	return atoi(day) >= 1 && atoi(day) <= 31 && month != "may" && month != "mar"
}

func withYear(date, y string) string {
	if y == "" {
		return date
	}
	return date + ", " + year(y)
}

func monthDay(m match) string {
	if !writtenDate(m, m.group[1], m.group[2]) || continuesNumber.MatchString(m.after) {
		return ""
	}
	return withYear(monthName(m.group[1])+" "+ordinal(m.group[2]), m.group[4])
}

func dayMonth(m match) string {
	if !writtenDate(m, m.group[2], m.group[1]) {
		return ""
	}
	date := withYear(ordinal(m.group[1])+" of "+monthName(m.group[2]), m.group[4])
	if strings.HasSuffix(strings.ToLower(m.before), "the ") {
		return date
	}
	return "the " + date
}

func clock(m match) string {
	g := m.group
	hour, minute, second, half := g[1]+g[5], g[2]+g[6], g[3]+g[7], strings.ToUpper(g[4])
	if atoi(hour) > 24 || startsWith(m.after, unicode.IsDigit) && half == "" {
		return ""
	}
	s := cardinal(hour)
	switch {
	case atoi(minute) > 0:
		s += " " + pair(minute)
	case half == "" && (atoi(hour) > 12 || atoi(hour) == 0):
		s += " hundred"
	case half == "" && !strings.HasPrefix(m.after, " o'clock"):
		s += " o'clock"
	}
	if atoi(second) > 0 {
		s += " and " + cardinal(second) + " " + inflect("second", second == "01")
	}
	if half != "" {
		s += " " + half + "M"
	}
	if strings.HasSuffix(g[0], ".") {
		s += fullStop(m.after)
	}
	return s
}

func money(m match) string {
	names, amount := currencies[m.group[1]], m.group[2]
	whole, part, _ := strings.Cut(amount, ".")
	var said []string
	if scale := m.group[3] + magnitudes[strings.ToLower(m.group[4])]; scale != "" {
		said = append(said, decimal(amount)+" "+scale+" "+inflect(names.whole, false))
	} else if len(part) > 2 || part != "" && names.part == "" {
		said = append(said, decimal(amount)+" "+inflect(names.whole, false))
	} else {
		cents := (part + "00")[:2]
		if strings.Trim(whole, "0") != "" || cents == "00" {
			said = append(said, cardinal(cmp.Or(whole, "0"))+" "+inflect(names.whole, whole == "1"))
		}
		if cents != "00" {
			said = append(said, cardinal(cents)+" "+inflect(names.part, cents == "01"))
		}
	}
	return strings.Join(said, " and ") + per(m.group[5])
}

func per(unit string) string {
	if unit == "" {
		return ""
	}
	return " per " + inflect(cmp.Or(unitName(unit), unit), true)
}

func decade(m match) string {
	s := year(m.group[1])
	if m.group[1] == "00" {
		s = "two thousand"
	}
	if stem, ok := strings.CutSuffix(s, "y"); ok {
		return stem + "ies"
	}
	return s + "s"
}

var unitPrefixes = map[string]string{
	"sq": "square ", "²": "square ", "2": "square ", "cu": "cubic ", "³": "cubic ", "3": "cubic ", "fl": "fluid ",
}

func measure(m match) string {
	g := m.group
	name := unitName(g[4])
	// A lone letter inside a code such as "B2L7" or "5 V-shaped" is no unit.
	loneLetter := g[8] == "" && len(g[4]) == 1 && g[4] != "%"
	inCode := loneLetter && (startsWith(m.after, alphanumeric) || partOfWord.MatchString(m.after))
	if name == "" || endsWith(m.before, unicode.IsLetter) || inCode {
		return ""
	}
	singular := g[1] == "1" || g[2] == "-"
	s := decimal(g[1]) + " " + unitPrefixes[g[3]] + unitPrefixes[g[5]] + inflect(name, singular) + per(g[6])
	if g[7] != "" {
		s += " squared"
	}
	if g[8] != "" && !startsWith(strings.TrimPrefix(m.after, " "), unicode.IsLower) {
		s += "."
	}
	return s
}

var (
	partOfWord = regexp.MustCompile(`^[-'’]\pL`)
	identifies = regexp.MustCompile(`(?i)\b(?:code|pin|passcode|password|zip|extension|combination|` +
		`(?:phone|account|serial|order) number|dial|call|ending in)(?: is| was|:)? $`)
	countsNext = regexp.MustCompile(`^ (?:[a-z]{3,}s|people|feet|men|women|children)\b`)
)

// isCode reports digits that name something and count nothing.
func isCode(s, before string) bool {
	if len(s) > 9 || len(s) > 1 && s[0] == '0' {
		return true
	}
	return len(s) > 2 && (identifies.MatchString(before) || endsWith(before, unicode.IsLetter))
}

func bareNumber(m match) string {
	s := m.group[0]
	switch {
	case s[0] == '.' && endsWith(m.before, func(r rune) bool { return alphanumeric(r) || r == '.' }):
		return "" // a full stop without its space
	case strings.ContainsAny(s, ".,"):
		return decimal(s)
	case isCode(s, m.before):
		return digits(s)
	case len(s) == 4 && s > "1000" && s < "2100" && !countsNext.MatchString(m.after):
		return year(s)
	}
	return cardinal(s)
}

var (
	operandBefore = regexp.MustCompile(`(?:[\d%°)]|\d ?[aApP]\.?[mM]\.?|\d(?:s|st|nd|rd|th)) ?$`)
	operandAfter  = regexp.MustCompile(`^ ?[$€£(]?\.?\d`)
	equation      = regexp.MustCompile(`^ ?[\d.]+ ?=`)
	operators     = map[string]string{
		"*": "times",
		"x": "times",
		"/": "over",
		"<": "is less than",
		">": "is greater than",
	}
)

func operator(m match) string {
	op := m.group[0]
	left, right := operandBefore.MatchString(m.before), operandAfter.MatchString(m.after)
	spacedLeft, spacedRight := strings.HasSuffix(m.before, " "), strings.HasPrefix(m.after, " ")
	switch dash := op == "-" || op == "–"; {
	case dash && left && right && spacedLeft == spacedRight && !equation.MatchString(m.after):
		return "to"
	case dash && right && (left || !spacedRight && !endsWith(m.before, alphanumeric)):
		return "minus"
	case op == "^" && (right || strings.HasPrefix(m.after, "-")):
		return "to the power of"
	case op == ":" && left && right && !spacedRight:
		return "to"
	case left && right:
		return operators[op]
	case op == "x" && left && !spacedLeft && !startsWith(m.after, unicode.IsLetter):
		return "times"
	case op == "/" && endsWith(m.before, alphanumeric) && startsWith(m.after, alphanumeric) &&
		!strings.HasSuffix(m.before, "and"):
		return "slash"
	case right:
		return map[string]string{"~": "about", "#": "number", "<": "less than", ">": "more than"}[op]
	}
	return ""
}

var (
	numbered = regexp.MustCompile(`(?i)\b(?:war|part|chapter|volume|act|phase|type|stage|class|section|title) $`)
	named    = regexp.MustCompile(`\b\p{Lu}\p{Ll}{2,} $`)
)

func roman(m match) string {
	n := slices.Index(romanNumerals, m.group[0]) + 1

	switch {
	case n == 0:
		return ""
	case numbered.MatchString(m.before) && (n > 1 || named.MatchString(m.before)):
		return spell(n)
	case named.MatchString(m.before) && len(m.group[0]) > 1:
		return "the " + ordinal(strconv.Itoa(n))
	}
	return ""
}

var fractionBefore = regexp.MustCompile(`(?:\d/\d+|[½⅓⅔¼¾⅛]) ?$`)

func abbreviation(m match) string {
	written, dotted := m.group[1], m.group[2] != ""
	key := strings.ToLower(written)
	capital := startsWith(written, unicode.IsUpper)
	following := strings.TrimPrefix(m.after, " ")
	nameFollows := startsWith(following, unicode.IsUpper) && fullStop(m.after) == ""
	switch {
	case !dotted && startsWith(m.after, unicode.IsLetter):
		return "" // the start of a word with an accent
	case key == "no" && dotted && capital && startsWith(following, unicode.IsDigit):
		return "number"
	case written == "St" && nameFollows:
		return "Saint"
	case written == "St":
		return "Street" + ownStop(m)
	case written == "Dr" && !nameFollows && named.MatchString(m.before):
		return "Drive" + ownStop(m)
	case titles[key] != "" && startsWith(titles[key], unicode.IsLower):
		return titles[key]
	case titles[key] != "" && capital && written != strings.ToUpper(written) &&
		(dotted || nameFollows && len(key) < 3 || key == "mrs"):
		return titles[key]
	case len(key) > 1 && units[key] != "" && fractionBefore.MatchString(m.before):
		return inflect(units[key], false) + ownStop(m)
	case abbreviations[key] != "" && (dotted && key != "apt" || key == "etc"):
		return abbreviations[key] + ownStop(m)
	case dotted && capital && shortMonth(key) && startsWith(following, unicode.IsDigit):
		return monthName(key)
	}
	return ""
}

func ownStop(m match) string {
	if m.group[2] == "" {
		return ""
	}
	return fullStop(m.after)
}
