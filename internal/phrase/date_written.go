package phrase

import (
	"math"
	"strconv"
	"strings"
)

// This file reads the dates that name their month, in a word or in figures.

// The Gregorian calendar's first whole year, and the first number that is not taken for a year.
const firstYear, endYear = 1583, 2400

func isYear(n int) bool { return n >= firstYear && n < endYear }

// dayNumber reads "21", "21st" or "twenty-first". It is 0 when absent.
func (c calendar) dayNumber(i int) (n, next int) {
	v, next := c.number(i)
	if d, ok := c.integer(i); ok && !v.Ordinal {
		v.Value, next = float64(d), i+1
	}
	inRange := v.Value >= 1 && v.Value <= 31 && v.Value == math.Trunc(v.Value)
	price := c.is(i-1, "$", "£", "€")
	hour := c.tight(next, ":") || c.is(next, "am", "pm", "oclock")
	if next == i || !inRange || price || hour {
		return 0, i
	}
	return int(v.Value), next
}

// year reads what may follow a date: ", 2031", "of next year", "twenty thirty-one". It is 0 when absent.
func (c calendar) year(i int) (y, next int) {
	j := c.skip(c.skip(i, ",", "of", "in", "/", "."), "'", "’")
	if shift, ok := relativeWords[c.word(j)]; ok && c.is(j+1, "year") {
		return c.today.Year() + shift, j + 2
	}
	n, end := c.cardinal(j)
	if century, k := c.belowHundred(j); century == 19 || century == 20 {
		if rest, after := c.belowHundred(k); rest >= 10 {
			n, end = float64(century*100+rest), after
		}
	}
	if n == math.Trunc(n) && isYear(int(min(n, endYear))) && !c.is(end, "am", "pm", "hours", "hrs") {
		return int(n), end
	}
	marked := c.at(j).hyphen || c.tight(i, "/") || c.is(j-1, "'", "’")
	if n, ok := c.twoDigits(j); ok && marked && !c.is(j+1, ":", "am", "pm") {
		return c.century(n), j + 1
	}
	return 0, i
}

func (c calendar) century(y int) int {
	if y >= 100 {
		return y
	}
	if 2000+y > c.today.Year()+30 {
		return 1900 + y
	}
	return 2000 + y
}

// named reads a date whose month is a word, with its fields in any order.
func (c calendar) named(i int) (date, int) {
	y, j := 0, i
	if n, ok := c.integer(i); ok && isYear(n) {
		y, j = n, c.skip(i+1, "/", ",", ".")
	}
	f, next := longest(j, c.monthThenDay, c.dayThenMonth)
	if next == j {
		return date{}, i
	}
	if y = max(y, f.year); y == 0 {
		y, next = c.year(next)
	}
	return calendarDay(y, f.month, f.day), next
}

type dateFields struct{ year, month, day int }

// innerYear reads the year of "May-2031-9".
func (c calendar) innerYear(i int) (y, next int) {
	if n, ok := c.integer(i); ok && isYear(n) && c.at(i+1).hyphen {
		return n, i + 1
	}
	return 0, i
}

func (c calendar) monthThenDay(i int) (dateFields, int) {
	m := monthWords[c.word(i)]
	if m == 0 {
		return dateFields{}, i
	}
	y, j := c.innerYear(c.skip(c.skip(c.skip(i+1, "."), ",", "/", "-"), "the"))
	d, next := c.dayNumber(j)
	if d == 0 || c.quantifies(next) {
		return dateFields{}, i
	}
	return dateFields{y, m, d}, next
}

func (c calendar) dayThenMonth(i int) (dateFields, int) {
	d, j := c.dayNumber(i)
	if d == 0 {
		return dateFields{}, i
	}
	y, j := c.innerYear(c.skip(c.skip(c.skip(j, "day"), "/", ".", ","), "of"))
	m := monthWords[c.word(j)]
	// In "at 5 June 3rd" the day follows its month.
	later, _ := c.dayNumber(c.skip(j+1, "the"))
	verb := c.is(j, "may") && c.is(j+1, "be", "have", "not", "i", "work", "need")
	if m == 0 || verb || later > 0 && c.is(i-1, "at") {
		return dateFields{}, i
	}
	return dateFields{y, m, d}, j + 1
}

// figures reads up to three groups of digits, parted by slashes, dots or hyphens, or the three of "20310422".
func (c calendar) figures(i int) (fields []string, next int) {
	next = i
	for len(fields) < 3 && startsWith(strings.TrimPrefix(c.word(next), "."), isDigit) {
		fields = append(fields, strings.FieldsFunc(c.word(next), func(r rune) bool { return r == '.' })...)
		next++
		if (c.is(next, "/") || c.tight(next, ".")) && startsWith(c.word(next+1), isDigit) {
			next++
		} else if t := c.at(next); !t.hyphen && (!t.joined || t.text[0] != '.') {
			break
		}
	}
	if len(fields) == 1 && len(fields[0]) == 8 {
		fields = []string{fields[0][:4], fields[0][4:6], fields[0][6:]}
	}
	return fields, next
}

// numeric reads "2031-04-22", "4/22/31" and "22.04.2031". The month comes first where it can.
func (c calendar) numeric(i int) (date, int) {
	fields, next := c.figures(i)
	if len(fields) < 2 || len(fields) > 3 || c.is(next, "am", "pm", ":") || c.counts(next) {
		return date{}, i
	}
	var n [3]int
	for k, f := range fields {
		n[k], _ = strconv.Atoi(f) // a field that is no number stays 0 and is refused below
	}
	m, d, y := n[0], n[1], n[2]
	if len(fields[0]) == 4 {
		y, m, d = n[0], n[1], n[2]
	}
	if m > 12 {
		m, d = d, m
	}
	if len(fields) == 3 {
		y = c.century(y)
	}
	possible := m >= 1 && m <= 12 && d >= 1 && d <= 31 && (y == 0 || isYear(y))
	decimal := len(fields) == 2 && next == i+1 && !c.is(i-1, "on")
	if !possible || decimal {
		return date{}, i
	}
	found := calendarDay(y, m, d)
	ends := c.closes(next) || c.is(next, "or", "at")
	found.doubtful = len(fields) == 2 && (!ends || c.at(i+1).hyphen)
	return found, next
}
