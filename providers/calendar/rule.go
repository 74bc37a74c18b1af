package calendar

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	mostInADay   = 288 // every five minutes
	countedYears = 100 // a COUNT that is not reached by then is taken as no end
	longestRule  = 2000
)

var (
	weekdays = []string{"SU", "MO", "TU", "WE", "TH", "FR", "SA"}
	// shortUnits are the frequencies below a day, in seconds.
	shortUnits = map[string]int{"HOURLY": 3600, "MINUTELY": 60, "SECONDLY": 1}
	// The parts that list numbers, each with its lowest and highest value.
	numberParts = map[string][2]int{
		"BYMONTH": {1, 12}, "BYWEEKNO": {-53, 53}, "BYYEARDAY": {-366, 366}, "BYMONTHDAY": {-31, 31},
		"BYHOUR": {0, 23}, "BYMINUTE": {0, 59}, "BYSECOND": {0, 60}, "BYSETPOS": {-366, 366},
		"INTERVAL": {0, 1 << 20}, "COUNT": {-1, 1 << 30},
	}
	otherParts  = []string{"FREQ", "UNTIL", "BYDAY", "WKST", "RSCALE", "SKIP"}
	errTooOften = errors.New("it repeats more often than every five minutes")
)

// rule is an RRULE, with what it leaves to its start filled in. All its times are civil.
type rule struct {
	start, last time.Time // last is zero if it has no end
	freq        string
	interval    int
	weekStart   time.Weekday

	months, weeks, yearDays, monthDays, hours, minutes, seconds, positions []int
	days                                                                   []nthDay
	// times are the seconds into a day or, for a shorter frequency, into its unit.
	times []int
}

// nthDay is "the second Tuesday". An n of 0 means each.
type nthDay struct {
	n       int
	weekday time.Weekday
}

func ruleParts(text string) map[string]string {
	parts := map[string]string{}
	for part := range strings.SplitSeq(strings.ToUpper(text), ";") {
		if name, value, _ := strings.Cut(strings.ReplaceAll(part, " ", ""), "="); value != "" {
			parts[name] = value
		}
	}
	return parts
}

func readRule(text string, start stamp) (*rule, error) {
	if len(text) > longestRule {
		return nil, errors.New("its rule is too long")
	}
	parts := ruleParts(text)
	numbers, err := readNumbers(parts)
	if err != nil {
		return nil, err
	}
	r := &rule{
		start:     start.civil,
		freq:      parts["FREQ"],
		interval:  slices.Max(append(numbers["INTERVAL"], 1)),
		weekStart: time.Monday,
		months:    numbers["BYMONTH"],
		weeks:     numbers["BYWEEKNO"],
		yearDays:  numbers["BYYEARDAY"],
		monthDays: numbers["BYMONTHDAY"],
		positions: numbers["BYSETPOS"],
	}
	if !start.date {
		r.hours, r.minutes, r.seconds = numbers["BYHOUR"], numbers["BYMINUTE"], numbers["BYSECOND"]
	}
	if i := slices.Index(weekdays, parts["WKST"]); i >= 0 {
		r.weekStart = time.Weekday(i)
	}
	if scale := parts["RSCALE"]; scale != "" && scale != "GREGORIAN" {
		return nil, errors.New("it repeats by a calendar other than the Gregorian")
	}
	if err := errors.Join(r.readDays(parts["BYDAY"]), r.fillDays(), r.fillTimes()); err != nil {
		return nil, err
	}
	return r, r.findEnd(start, parts["UNTIL"], slices.Max(append(numbers["COUNT"], 0)))
}

func readNumbers(parts map[string]string) (map[string][]int, error) {
	numbers := map[string][]int{}
	for name, list := range parts {
		limits, listsNumbers := numberParts[name]
		if !listsNumbers && !slices.Contains(otherParts, name) && !strings.HasPrefix(name, "X-") {
			return nil, fmt.Errorf("its rule has %.20s", name) // it may be a misspelt end
		}
		if !listsNumbers {
			continue
		}
		for word := range strings.SplitSeq(list, ",") {
			n, err := strconv.Atoi(word)
			if err != nil || n < limits[0] || n > limits[1] {
				return nil, fmt.Errorf("its rule has %s=%.20s", name, word)
			}
			numbers[name] = append(numbers[name], n)
		}
		slices.Sort(numbers[name])
		numbers[name] = slices.Compact(numbers[name])
	}
	return numbers, nil
}

func (r *rule) readDays(list string) error {
	for word := range strings.FieldsFuncSeq(list, func(c rune) bool { return c == ',' }) {
		cut := max(len(word)-2, 0)
		weekday := slices.Index(weekdays, word[cut:])
		n, err := strconv.Atoi(word[:cut])
		if weekday < 0 || err != nil && cut > 0 {
			return fmt.Errorf("its rule has BYDAY=%.20s", word)
		}
		if r.freq != "MONTHLY" && r.freq != "YEARLY" {
			n = 0
		}
		r.days = append(r.days, nthDay{n: n, weekday: time.Weekday(weekday)})
	}
	return nil
}

func (r *rule) fillDays() error {
	switch named := len(r.yearDays)+len(r.monthDays)+len(r.days) > 0; {
	case shortUnits[r.freq] > 0 || r.freq == "DAILY":
	case r.freq != "WEEKLY" && r.freq != "MONTHLY" && r.freq != "YEARLY":
		return errors.New("its rule has no frequency")
	case named:
	case r.freq == "WEEKLY" || r.weeks != nil:
		r.days = []nthDay{{weekday: r.start.Weekday()}}
	case r.freq == "YEARLY" && r.months == nil:
		r.months, r.monthDays = []int{int(r.start.Month())}, []int{r.start.Day()}
	default:
		r.monthDays = []int{r.start.Day()}
	}
	return nil
}

// fillTimes expands the parts that are smaller than the frequency. The others only limit it.
func (r *rule) fillTimes() error {
	unit := shortUnits[r.freq]
	r.times = []int{0}
	expand := func(given []int, ofStart, size int) {
		if unit > 0 && unit <= size {
			return
		}
		if given == nil {
			given = []int{ofStart}
		}
		var finer []int
		for _, since := range r.times[:min(len(r.times), mostInADay+1)] {
			for _, n := range given {
				finer = append(finer, since+n*size)
			}
		}
		r.times = finer
	}
	expand(r.hours, r.start.Hour(), 3600)
	expand(r.minutes, r.start.Minute(), 60)
	expand(r.seconds, r.start.Second(), 1)
	inADay := len(r.times)
	if unit > 0 {
		inADay *= max(1, secondsInDay/(unit*r.interval))
	}
	if inADay > mostInADay {
		return errTooOften
	}
	return nil
}

// findEnd turns UNTIL and COUNT into the last time, so that expanding can begin anywhere.
func (r *rule) findEnd(start stamp, until string, count int) error {
	if until != "" {
		end, err := readStamp(until)
		if err != nil {
			return err
		}
		if r.last = start.reads(end); end.date {
			r.last = end.civil.Add(day - time.Second)
		}
	}
	if count == 0 || count > countedYears*366 {
		return nil
	}
	last := r.start // which always counts as the first
	for civil := range r.between(r.start.Add(time.Second), r.start.AddDate(countedYears, 0, 0)) {
		if count == 1 {
			break
		}
		last, count = civil, count-1
	}
	if count == 1 {
		r.last = last
	}
	return nil
}
