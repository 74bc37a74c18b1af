package tables

import (
	"fmt"
	"slices"
	"time"

	"max/internal/phrase"
)

// period is a stretch of days that a question names.
type period struct {
	start, end int       // its tokens
	from, to   time.Time // both included
	// yearless means that no year was said, so that the one in from and to is only the present one.
	yearless           bool
	openStart, openEnd bool
}

func day(year int, month time.Month, day int) time.Time {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

func months(year int, first time.Month, count int) *period {
	return &period{from: day(year, first, 1), to: day(year, first+time.Month(count), 0)}
}

func (q *question) today() time.Time { return day(q.now.Date()) }

func (q *question) word(i int) string {
	if i < 0 || i >= len(q.tokens) {
		return ""
	}
	return q.tokens[i].text
}

// periodAt reads a period with any word that bounds it: "since May", "between 3 and 9 June".
func (q *question) periodAt(i int, numbers []phrase.Number) *period {
	lead := q.word(i)
	if !slices.Contains([]string{"since", "after", "before", "until", "between", "from"}, lead) {
		return q.plainPeriod(i, numbers)
	}
	p := q.plainPeriod(i+1, numbers)
	if p == nil {
		return nil
	}
	p.start = i
	switch lead {
	case "since":
		p.openEnd = true
	case "after":
		p.from, p.openEnd = p.to.AddDate(0, 0, 1), true
	case "before":
		p.to, p.openStart = p.from.AddDate(0, 0, -1), true
	case "until":
		p.openStart = true
	default:
		last := q.plainPeriod(p.end+1, numbers)
		if last == nil || !slices.Contains([]string{"and", "to", "until", "through"}, q.word(p.end)) {
			return p
		}
		if p.yearless {
			p.from = p.from.AddDate(last.to.Year()-p.from.Year(), 0, 0)
		}
		if p.yearless && p.from.After(last.to) {
			p.from = p.from.AddDate(-1, 0, 0)
		}
		p.to, p.end, p.yearless = last.to, last.end, p.yearless && last.yearless
	}
	return p
}

func (q *question) plainPeriod(start int, numbers []phrase.Number) *period {
	i := start
	if q.word(i) == "the" {
		i++
	}
	for _, read := range []func(int, []phrase.Number) *period{q.relativePeriod, q.quarter, q.namedPeriod} {
		if p := read(i, numbers); p != nil {
			p.start = start
			return p
		}
	}
	return nil
}

// relativePeriod reads "yesterday", "last month", "this March" and "the past ten days".
func (q *question) relativePeriod(i int, numbers []phrase.Number) *period {
	today := q.today()
	if back := slices.Index([]string{"today", "yesterday"}, q.word(i)); back >= 0 {
		return &period{from: today.AddDate(0, 0, -back), to: today.AddDate(0, 0, -back), end: i + 1}
	}
	shift, known := map[string]int{"this": 0, "last": -1, "past": -1, "previous": -1, "next": 1}[q.word(i)]
	if !known || i+1 >= len(q.tokens) {
		return nil
	}
	count, unit, counted := q.numberAt(i+1, numbers)
	if shift < 0 && unit < len(q.tokens) && (counted || q.word(i) == "past" || q.word(i-1) == "the") {
		n := max(1, int(count.Value))
		from, known := map[string]time.Time{
			"day": today.AddDate(0, 0, -n), "week": today.AddDate(0, 0, -7*n),
			"month": today.AddDate(0, -n, 0), "year": today.AddDate(-n, 0, 0),
		}[q.tokens[unit].stem]
		if known {
			return &period{from: from.AddDate(0, 0, 1), to: today, end: unit + 1}
		}
	}
	p := calendarPeriod(q.word(i+1), today, shift)
	if p != nil {
		p.end = i + 2
	}
	return p
}

// calendarPeriod is the week, month, quarter or year that lies shift of them from today's.
func calendarPeriod(unit string, today time.Time, shift int) *period {
	year, month := today.Year(), today.Month()
	switch named := monthNamed(unit); {
	case unit == "week":
		monday := today.AddDate(0, 0, 7*shift-(int(today.Weekday())+6)%7)
		return &period{from: monday, to: monday.AddDate(0, 0, 6)}
	case unit == "month":
		return months(year, month+time.Month(shift), 1)
	case unit == "quarter":
		return months(year, month-(month-1)%3+time.Month(3*shift), 3)
	case unit == "year":
		return months(year+shift, time.January, 12)
	case named == 0:
		return nil
	case shift < 0 && named >= month, shift > 0 && named <= month:
		return months(year+shift, named, 1)
	default:
		return months(year, named, 1)
	}
}

func (q *question) quarter(i int, _ []phrase.Number) *period {
	index, end := slices.Index([]string{"q1", "q2", "q3", "q4"}, q.word(i)), i+1
	if q.word(i+1) == "quarter" {
		index, end = slices.Index([]string{"first", "second", "third", "fourth"}, q.word(i)), i+2
	}
	if index < 0 {
		return nil
	}
	year, end, said := q.yearAt(end)
	p := months(year, time.Month(3*index+1), 3)
	p.end, p.yearless = end, !said
	return p
}

// yearAt gives the present year if none is said.
func (q *question) yearAt(i int) (year, end int, said bool) {
	at := i
	if q.word(at) == "of" {
		at++
	}
	if aYear.MatchString(q.word(at)) {
		return wholeNumber(q.word(at)), at + 1, true
	}
	if back := slices.Index([]string{"this", "last"}, q.word(at)); back >= 0 && q.word(at+1) == "year" {
		return q.now.Year() - back, at + 2, true
	}
	return q.now.Year(), i, false
}

// namedPeriod reads "2025", "March", "March 2025", "March 3rd" and "the third of March".
func (q *question) namedPeriod(i int, numbers []phrase.Number) *period {
	leads := []string{"in", "for", "of", "during", "since", "after", "before", "until", "between", "from", "and", "to"}
	led := slices.Contains(leads, q.word(i-1))
	if aYear.MatchString(q.word(i)) && (led || q.word(i-1) == "my" || q.word(i-1) == "our") {
		p := months(wholeNumber(q.word(i)), time.January, 12)
		p.end = i + 1
		return p
	}
	date, at := q.dayAt(i, numbers)
	if date > 0 && q.word(at) == "of" {
		at++
	}
	month := monthNamed(q.word(at))
	if month == 0 {
		return nil
	}
	end := at + 1
	if date == 0 {
		date, end = q.dayAt(end, numbers)
	}
	year, end, said := q.yearAt(end)
	if ordinary := len(q.word(at)) == len("may"); ordinary && date == 0 && !said && !led {
		return nil // "may I", or Jan the person
	}
	p := months(year, month, 1)
	if date > 0 {
		p.from, p.to = day(year, month, date), day(year, month, date)
	}
	p.end, p.yearless = end, !said
	return p
}

// dayAt gives 0 and i unless a day of the month begins there.
func (q *question) dayAt(i int, numbers []phrase.Number) (date, end int) {
	at := i
	if q.word(at) == "the" {
		at++
	}
	if n, end, found := q.numberAt(at, numbers); found && n.Value >= 1 && n.Value <= 31 {
		return int(n.Value), end
	}
	return 0, i
}

// filter fits a period to the months that a column has rows in, and reports false if it lies outside
// them. Without a year it is the latest such period that has begun, or else the first to come.
func (p *period) filter(index int, column Column, today time.Time) (Filter, bool) {
	if len(column.Months) == 0 {
		return Filter{}, false
	}
	from, to := p.from, p.to
	if p.yearless {
		years := p.yearsAway(column.Months, today)
		from, to = from.AddDate(years, 0, 0), to.AddDate(0, 0, 1).AddDate(years, 0, -1)
	}
	f := Filter{Column: index, Test: Between}
	if !p.openStart {
		f.From = from.Format(time.DateOnly)
	}
	if !p.openEnd {
		f.To = to.Format(time.DateOnly)
	}
	first, last := column.Months[0], column.Months[len(column.Months)-1]
	return f, f.From <= last+"-31" && (f.To == "" || f.To >= first)
}

func (p *period) yearsAway(have []string, today time.Time) int {
	best, found := 0, false
	if p.from.After(today) {
		best = -1
	}
	// A table that spans the latest such period has it, even with no row there.
	if recent := p.from.AddDate(best, 0, 0).Format("2006-01"); have[0] <= recent && recent <= have[len(have)-1] {
		return best
	}
	for year := wholeNumber(have[0][:4]); year <= wholeNumber(have[len(have)-1][:4]); year++ {
		years := year - p.to.Year()
		from, to := p.from.AddDate(years, 0, 0), fmt.Sprintf("%d-%02d", year, p.to.Month())
		within := from.Format("2006-01") <= have[len(have)-1] && to >= have[0] || p.openEnd || p.openStart
		if within && (!found || !from.After(today)) {
			best, found = years, true
		}
	}
	return best
}

// names are the stems by which a table without dates would call the period, if it is one month, one
// quarter or one year.
func (p *period) names() (part, year string) {
	wholeMonths := p.from.Day() == 1 && p.to.AddDate(0, 0, 1).Day() == 1
	if p.openStart || p.openEnd || !wholeMonths || p.from.Year() != p.to.Year() {
		return "", ""
	}
	if !p.yearless {
		year = fmt.Sprint(p.from.Year())
	}
	switch count := p.to.Month() - p.from.Month() + 1; {
	case count == 1:
		return words().stems(p.from.Month().String())[0], year
	case count == 3 && p.from.Month()%3 == 1:
		return fmt.Sprintf("q%d", (p.from.Month()+2)/3), year
	case count == 12:
		return "", year
	}
	return "", ""
}
