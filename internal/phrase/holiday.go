package phrase

import (
	"strings"
	"time"

	"github.com/teambition/rrule-go"
)

type holiday struct {
	names string // separated by "|"; "day" may follow any of them
	in    func(year int) time.Time
}

func on(m time.Month, d int) func(int) time.Time {
	return func(y int) time.Time { return civilDate(y, m, d) }
}

func onWeekday(n int, w time.Weekday, m time.Month, daysLater int) func(int) time.Time {
	return func(y int) time.Time { return nthWeekday(y, m, n, w).AddDate(0, 0, daysLater) }
}

func fromEaster(days int) func(int) time.Time {
	return func(y int) time.Time {
		o := rrule.ROption{Freq: rrule.YEARLY, Dtstart: civilDate(y, 1, 1), Byeaster: []int{days}, Count: 1}
		r, err := rrule.NewRRule(o)
		if err != nil {
			return time.Time{}
		}
		return r.After(civilDate(y, 1, 1), true)
	}
}

// Where countries differ, the date is that of the United States. Feasts of lunar
// calendars are left out: they depend on sighting or on tables.
var holidays = []holiday{
	{"new years|new year", on(time.January, 1)},
	{"new years eve|new year eve|hogmanay", on(time.December, 31)},
	{"martin luther king|martin luther king jr|mlk", onWeekday(3, time.Monday, time.January, 0)},
	{"epiphany", on(time.January, 6)},
	{"burns night", on(time.January, 25)},
	{"australia day", on(time.January, 26)},
	{"st brigids|saint brigids", on(time.February, 1)},
	{"groundhog day", on(time.February, 2)},
	{"valentines|valentine day|st valentines|saint valentines", on(time.February, 14)},
	{"presidents day|washingtons birthday", onWeekday(3, time.Monday, time.February, 0)},
	{"st davids day|saint davids day", on(time.March, 1)},
	{"womens day|international womens day", on(time.March, 8)},
	{"st patricks|st . patricks|saint patricks|st patrick|saint patrick|st paddys", on(time.March, 17)},
	{"april fools", on(time.April, 1)},
	{"earth day", on(time.April, 22)},
	{"st georges|saint georges|st george|saint george", on(time.April, 23)},
	{"anzac day", on(time.April, 25)},
	{"arbor day", onWeekday(-1, time.Friday, time.April, 0)},
	{"mardi gras|shrove tuesday|pancake day", fromEaster(-47)},
	{"ash wednesday", fromEaster(-46)},
	{"mothering sunday", fromEaster(-21)},
	{"palm sunday", fromEaster(-7)},
	{"maundy thursday", fromEaster(-3)},
	{"good friday", fromEaster(-2)},
	{"holy saturday|easter saturday", fromEaster(-1)},
	{"easter|easter sunday", fromEaster(0)},
	{"easter monday", fromEaster(1)},
	{"ascension day", fromEaster(39)},
	{"pentecost|whit sunday", fromEaster(49)},
	{"whit monday", fromEaster(50)},
	{"trinity sunday", fromEaster(56)},
	{"corpus christi", fromEaster(60)},
	{"may day|international workers day", on(time.May, 1)},
	{"cinco de mayo", on(time.May, 5)},
	{"mothers day|mother day", onWeekday(2, time.Sunday, time.May, 0)},
	{"memorial day", onWeekday(-1, time.Monday, time.May, 0)},
	{"fathers day|father day", onWeekday(3, time.Sunday, time.June, 0)},
	{"flag day", on(time.June, 14)},
	{"juneteenth", on(time.June, 19)},
	{"canada day", on(time.July, 1)},
	{"independence day", on(time.July, 4)},
	{"bastille day", on(time.July, 14)},
	{"labor day|labour day", onWeekday(1, time.Monday, time.September, 0)},
	{"gandhi jayanti", on(time.October, 2)},
	{"columbus day|indigenous peoples day", onWeekday(2, time.Monday, time.October, 0)},
	{"halloween", on(time.October, 31)},
	{"all saints", on(time.November, 1)},
	{"all souls", on(time.November, 2)},
	{"guy fawkes|bonfire night", on(time.November, 5)},
	{"veterans day|remembrance day", on(time.November, 11)},
	{"thanksgiving|thanks giving", onWeekday(4, time.Thursday, time.November, 0)},
	{"black friday", onWeekday(4, time.Thursday, time.November, 1)},
	{"cyber monday", onWeekday(4, time.Thursday, time.November, 4)},
	{"st andrews day|saint andrews day", on(time.November, 30)},
	{"christmas eve|xmas eve", on(time.December, 24)},
	{"christmas|xmas", on(time.December, 25)},
	{"boxing day|st stephens day|saint stephens day|stephens day", on(time.December, 26)},
}

var afterHoliday = setOf("at to is fall falls on be in for with or this from and")

func (c calendar) holiday(i int) (date, int) {
	start := c.skip(i, "this", "next", "following", "coming", "last")
	var found holiday
	end := start
	for _, h := range holidays {
		if !strings.Contains(h.names, c.word(start)) {
			continue
		}
		for name := range strings.SplitSeq(h.names, "|") {
			if next := c.phrase(start, name); next > end {
				found, end = h, next
			}
		}
	}
	if end == start || c.is(start-1, "chinese", "lunar", "jewish", "orthodox", "canadian") {
		return date{}, i
	}
	y, end := c.year(c.skip(end, "day"))
	d := yearly(y, found.in)
	if c.is(i, "last") {
		d = fixed(found.in(d.search(c.today).Year() - 1))
	}
	// "Christmas cards" names no day.
	d.doubtful = !c.closes(end) && !afterHoliday[c.word(end)]
	return d, end
}
