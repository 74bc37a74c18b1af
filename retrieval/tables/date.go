package tables

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// monthNamed is 0 unless word, in lower case, is a month's name or its short form.
func monthNamed(word string) time.Month {
	for month := time.January; month <= time.December; month++ {
		if name := strings.ToLower(month.String()); word == name || word == name[:3] {
			return month
		}
	}
	if word == "sept" {
		return time.September
	}
	return 0
}

var (
	weekdayFirst = regexp.MustCompile(`^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? `)
	timeLast     = regexp.MustCompile(`(?:,? (?:at )?|t)\d\d?:\d\d.*$`)
	ordinalEnd   = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b(?: of)?`)
	datePart     = regexp.MustCompile(`\d+|[a-z]+`)
	dateShape    = regexp.MustCompile(`^[a-z\d]+(?:[-/., ]{1,2}[a-z\d]+){0,2}\.?$`)
)

// bareDate reads digits in a column that is named for dates: 20240131, or a spreadsheet's count of days.
func bareDate(text string) writtenDate {
	const from1960, to2100 = 21_916, 73_051
	if n := wholeNumber(text); n >= from1960 && n <= to2100 {
		return certain(day(1899, time.December, 30+n).Format(time.DateOnly))
	} else if n > 0 && len(text) == len("20240131") {
		return certain(civil(text[:4], text[4:6], text[6:]))
	}
	return writtenDate{}
}

// writtenDate holds both readings of a cell, as YYYY-MM-DD. One that is no date is empty.
type writtenDate struct{ dayFirst, monthFirst string }

func (d writtenDate) found() bool { return d != writtenDate{} }

// dateIn reads a cell that is a date and nothing else. A month is its first day. A day without
// a year is in the given one, and is no date if that is 0.
func dateIn(text string, year int) writtenDate {
	const longest = 48
	if len(text) > longest || !strings.ContainsAny(text, "0123456789") {
		return writtenDate{}
	}
	text = weekdayFirst.ReplaceAllString(strings.ToLower(text), "")
	text = ordinalEnd.ReplaceAllString(timeLast.ReplaceAllString(text, ""), "$1")
	if !dateShape.MatchString(text) {
		return writtenDate{}
	}
	var month time.Month
	var numbers []string
	for _, part := range datePart.FindAllString(text, -1) {
		switch {
		case part[0] <= '9':
			numbers = append(numbers, part)
		case month == 0 && monthNamed(part) != 0:
			month = monthNamed(part)
		default:
			return writtenDate{}
		}
	}
	if month != 0 {
		return certain(namedDate(strconv.Itoa(int(month)), numbers, year))
	}
	return numericDate(text, numbers)
}

func certain(day string) writtenDate { return writtenDate{dayFirst: day, monthFirst: day} }

func namedDate(month string, numbers []string, year int) string {
	switch {
	case len(numbers) == 2 && len(numbers[0]) == 4:
		return civil(numbers[0], month, numbers[1])
	case len(numbers) == 2:
		return civil(numbers[1], month, numbers[0])
	case len(numbers) == 1 && len(numbers[0]) == 4:
		return civil(numbers[0], month, "1")
	case len(numbers) == 1:
		return civil(strconv.Itoa(year), month, numbers[0])
	}
	return ""
}

func numericDate(text string, n []string) writtenDate {
	switch {
	case strings.ContainsAny(text, ", ") && !strings.Contains(text, ". "):
	case len(n) == 3 && len(n[0]) == 4:
		return certain(civil(n[0], n[1], n[2]))
	case len(n) == 3:
		return writtenDate{dayFirst: civil(n[2], n[1], n[0]), monthFirst: civil(n[2], n[0], n[1])}
	case len(n) == 2 && strings.Contains(text, "."): // a decimal
	case len(n) == 2 && len(n[0]) == 4:
		return certain(civil(n[0], n[1], "1"))
	case len(n) == 2 && len(n[1]) == 4:
		return certain(civil(n[1], n[0], "1"))
	}
	return writtenDate{}
}

// civil is empty for a day that does not exist.
func civil(year, month, day string) string {
	layout := "2006 1 2"
	if len(year) == 2 {
		layout = "06 1 2"
	}
	date, err := time.Parse(layout, year+" "+month+" "+day)
	if err != nil || date.Year() < 1800 || date.Year() > 2200 {
		return ""
	}
	return date.Format(time.DateOnly)
}

// dayOrder works out whether a column's dates put the day first: from one that can be read only one
// way, or else from the reading under which they are in order.
func dayOrder(dates []writtenDate) (dayFirst, known bool) {
	var byDay, byMonth []string
	votes, differ := 0, false
	for _, d := range dates {
		switch {
		case !d.found():
			continue
		case d.monthFirst == "":
			votes++
		case d.dayFirst == "":
			votes--
		case d.dayFirst != d.monthFirst:
			differ = true
		}
		byDay, byMonth = append(byDay, d.dayFirst), append(byMonth, d.monthFirst)
	}
	if votes != 0 || !differ {
		return votes >= 0, true
	}
	const telling = 4 // fewer are in order by chance
	return inOrder(byDay), len(byDay) >= telling && inOrder(byDay) != inOrder(byMonth)
}

func inOrder(days []string) bool {
	up, down := steps(days)
	return up == 0 || down == 0
}

// steps counts how often the days go forward, and back. Empty ones are passed over.
func steps(days []string) (up, down int) {
	previous := ""
	for _, day := range days {
		switch {
		case day == "":
			continue
		case previous != "" && day > previous:
			up++
		case day < previous:
			down++
		}
		previous = day
	}
	return up, down
}
