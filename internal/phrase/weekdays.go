package phrase

import (
	"slices"
	"strings"
	"time"
)

var (
	workWeek     = []time.Weekday{time.Monday, time.Tuesday, time.Wednesday, time.Thursday, time.Friday}
	weekend      = []time.Weekday{time.Saturday, time.Sunday}
	allWeek      = slices.Concat(workWeek, weekend)
	beforeSchool = []time.Weekday{time.Sunday, time.Monday, time.Tuesday, time.Wednesday, time.Thursday}
)

// dayGroups name several days at once. Each may be written as two words, and in the plural.
var dayGroups = map[string]dayList{
	"weekday": {days: workWeek}, "workday": {days: workWeek}, "workingday": {days: workWeek},
	"businessday": {days: workWeek}, "schoolday": {days: workWeek}, "officeday": {days: workWeek},
	"schoolmorning": {days: workWeek, part: new(dayParts["morning"])},
	"workmorning":   {days: workWeek, part: new(dayParts["morning"])},
	"weeknight":     {days: workWeek, part: new(dayParts["night"])},
	"schoolnight":   {days: beforeSchool, part: new(dayParts["night"])},
	"worknight":     {days: beforeSchool, part: new(dayParts["night"])},
	"weekend":       {days: weekend},
	"mwf":           {days: []time.Weekday{time.Monday, time.Wednesday, time.Friday}},
}

// dayList is some days of the week.
type dayList struct {
	days  []time.Weekday
	habit bool // they are meant every week
	part  *dayPart
}

func (l dayList) piece(interval int) piece {
	p := cycle{unit: week, interval: interval, days: l.days, once: !l.habit}.piece()
	p.part = l.part
	return p
}

// weekdays reads "Monday and Friday", "Mon Wed Fri", "Monday to Friday" or "weekends".
// A plural, a range, a list without "and", or one of three days makes it a habit.
func (ts tokens) weekdays(i int) (list dayList, next int) {
	next = i
	for j := i; !ts.at(j).owner; j = ts.nextInList(next) {
		item, end := longest(j, ts.dayGroup, ts.dayRange, ts.oneDay)
		if end == j {
			break
		}
		list.days = append(list.days, item.days...)
		terse := j > i && !ts.is(j-1, "and", "&", ",", "on")
		list.habit = list.habit || item.habit || terse || len(list.days) > 2
		if item.part != nil {
			list.part = item.part
		}
		next = end
	}
	if part, ok := ts.pluralPart(next); ok && next > i { // "Monday mornings"
		list.habit, list.part, next = true, &part, next+1
	}
	return list, next
}

// nextInList steps over what parts two days: ", and", "/", "and every".
func (ts tokens) nextInList(i int) int {
	return ts.anyPhrase(ts.skip(i, ",", "/"), "and", "&", "+", "and every", "and on")
}

func (ts tokens) oneDay(i int) (dayList, int) {
	w, ok := weekdayWords[strings.TrimSuffix(ts.word(i), "s")]
	if !ok {
		return dayList{}, i
	}
	next := i + 1
	if _, more := ts.weekday(ts.skip(next+1, ",", "and")); more && len(ts.word(i)) < len("monday") {
		next = ts.skip(next, ".")
	}
	return dayList{days: []time.Weekday{time.Weekday(w)}, habit: strings.HasSuffix(ts.word(i), "days")}, next
}

func (ts tokens) dayGroup(i int) (dayList, int) {
	if ts.is(i, "m") && ts.is(i+1, "f") && ts.at(i+1).hyphen {
		return dayList{days: workWeek, habit: true}, i + 2
	}
	for n, words := range []string{ts.word(i), ts.word(i) + ts.word(i+1)} {
		name, plural := strings.CutSuffix(words, "s")
		group, ok := dayGroups[name]
		if !ok || i+n >= len(ts) {
			continue
		}
		// "This weekend" and "it's a school night" are single days.
		_, partFollows := ts.pluralPart(i + n + 1)
		each := ts.is(i-1, "every", "each", "other", "alternate", "second", "except", "and") || partFollows
		if plural || each || name == "weekday" || name == "workday" || name == "mwf" {
			group.habit = true
			return group, i + n + 1
		}
	}
	return dayList{}, i
}

// dayRange reads "Monday to Thursday" and "Mon-Fri".
func (ts tokens) dayRange(i int) (dayList, int) {
	first, j := ts.oneDay(i)
	k := ts.anyPhrase(j, "to", "through", "through to", "till", "until", "-")
	last, next := ts.oneDay(k)
	// "From Monday to Friday" is also how one reminder is moved.
	if j == i || next == k || k == j && !ts.at(k).hyphen || ts.moves(i) {
		return dayList{}, i
	}
	// "Mon-Wed-Fri" is a list.
	_, third := ts.weekday(next)
	_, zeroth := ts.weekday(i - 1)
	if third && ts.at(next).hyphen || zeroth && ts.at(i).hyphen {
		return dayList{}, i
	}
	days := first.days
	for w := days[0]; w != last.days[0]; {
		w = (w + 1) % 7
		days = append(days, w)
	}
	return dayList{days: days, habit: true}, next
}
