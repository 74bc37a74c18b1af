package speakable

import (
	"strconv"
	"strings"
)

var (
	small = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve " +
		"thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens   = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	scales = []struct {
		size int
		name string
	}{
		{1e15, "quadrillion"},
		{1e12, "trillion"},
		{1e9, "billion"},
		{1e6, "million"},
		{1e3, "thousand"},
		{100, "hundred"},
	}
)

func spell(n int) string {
	for _, scale := range scales {
		if n >= scale.size {
			return strings.TrimSuffix(spell(n/scale.size)+" "+scale.name+" "+spell(n%scale.size), " zero")
		}
	}
	if n < 20 {
		return small[n]
	}
	return strings.TrimSuffix(tens[n/10-2]+"-"+small[n%10], "-zero")
}

// digits reads each digit in s by itself.
func digits(s string) string {
	var words []string
	for _, c := range s {
		if c >= '0' && c <= '9' {
			words = append(words, small[c-'0'])
		}
	}
	return strings.Join(words, " ")
}

// cardinal reads a whole number, with or without thousands separators.
func cardinal(s string) string {
	s = strings.ReplaceAll(s, ",", "")
	n, err := strconv.Atoi(s)
	if err != nil || n >= 1e18 {
		return digits(s)
	}
	return spell(n)
}

func decimal(s string) string {
	whole, part, pointed := strings.Cut(s, ".")
	if !pointed {
		return cardinal(whole)
	}
	return strings.TrimSpace(cardinal(whole) + " point " + digits(part))
}

var irregularOrdinals = map[string]string{
	"one":    "first",
	"two":    "second",
	"three":  "third",
	"five":   "fifth",
	"eight":  "eighth",
	"nine":   "ninth",
	"twelve": "twelfth",
}

func ordinal(s string) string {
	words := cardinal(s)
	cut := strings.LastIndexAny(words, " -") + 1
	if last, ok := irregularOrdinals[words[cut:]]; ok {
		return words[:cut] + last
	}
	if stem, ok := strings.CutSuffix(words, "y"); ok {
		return stem + "ieth"
	}
	return words + "th"
}

// pair reads the last two digits of a year or a time: "oh five".
func pair(s string) string {
	if s[0] == '0' {
		return "oh " + digits(s[1:])
	}
	return cardinal(s)
}

func year(s string) string {
	switch {
	case len(s) == 2:
		return pair(s)
	case s[1:3] == "00":
		return cardinal(s)
	case s[2:] == "00":
		return cardinal(s[:2]) + " hundred"
	}
	return cardinal(s[:2]) + " " + pair(s[2:])
}

func fraction(top, bottom string) string {
	name := strings.TrimPrefix(ordinal(bottom), "one ")
	switch {
	case bottom == "2" && top == "1":
		return "one half"
	case bottom == "2":
		name = "halve"
	case bottom == "4":
		name = "quarter"
	}
	if top != "1" {
		name += "s"
	}
	return cardinal(top) + " " + name
}

// mixed reads "2 1/2" as "two and a half"; whole may be empty.
func mixed(whole, top, bottom string) string {
	f := fraction(top, bottom)
	if whole == "" {
		return f
	}
	if name, ok := strings.CutPrefix(f, "one "); ok && top == "1" {
		f = "a " + name
		if name[0] == 'e' {
			f = "an " + name
		}
	}
	return cardinal(whole) + " and " + f
}

func atoi(s string) int {
	n, _ := strconv.Atoi(s) // patterns pass digits, or nothing for zero
	return n
}

// inflect picks from "foot|feet", or from "mile" and its regular plural.
func inflect(name string, one bool) string {
	singular, plural, irregular := strings.Cut(name, "|")
	switch {
	case one:
		return singular
	case irregular:
		return plural
	}
	return singular + "s"
}
