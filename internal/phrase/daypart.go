package phrase

import (
	"strings"
	"time"
)

// dayPart is a named part of the day: the twelve hours it can mean, and its usual hour.
type dayPart struct{ from, usual time.Duration }

func partAt(from, usual float64) dayPart {
	return dayPart{time.Duration(from * float64(time.Hour)), time.Duration(usual * float64(time.Hour))}
}

var (
	dayParts = map[string]dayPart{
		"morning": partAt(0, 9), "midmorning": partAt(0, 10), "breakfast": partAt(0, 8),
		"lunchtime": partAt(8, 12), "afternoon": partAt(12, 15), "midafternoon": partAt(12, 14),
		"teatime": partAt(12, 17), "dinnertime": partAt(12, 18), "suppertime": partAt(12, 19),
		"evening": partAt(13, 18), "night": partAt(17, 20), "bedtime": partAt(17, 22),
	}
	// narrowedParts are named by two words.
	narrowedParts = map[string]dayPart{
		"first thing": partAt(0, 8), "early morning": partAt(0, 7), "late morning": partAt(0, 11),
		"early afternoon": partAt(12, 13), "late afternoon": partAt(12, 17), "early evening": partAt(13, 17),
		"late evening": partAt(13, 21), "late night": partAt(17, 22), "last thing": partAt(17, 22),
	}
	// routine has the parts that are named by what people do then, each with its lead word.
	routine = map[string]dayPart{
		"before breakfast": partAt(0, 7), "at breakfast": partAt(0, 8), "after breakfast": partAt(0, 9),
		"before lunch": partAt(8, 11), "at lunch": partAt(8, 12), "by lunch": partAt(8, 12),
		"after lunch": partAt(12, 14), "after school": partAt(12, 16), "after work": partAt(12, 18),
		"before dinner": partAt(12, 17), "at dinner": partAt(12, 18), "by dinner": partAt(12, 18),
		"after dinner": partAt(13, 20), "at supper": partAt(12, 19), "after supper": partAt(13, 20),
		"before bed": partAt(17, 22),
	}
)

// wide reports whether the part is one of the four that make up a day.
func (p dayPart) wide() bool {
	return p == dayParts["morning"] || p == dayParts["afternoon"] || p == dayParts["evening"] || p == dayParts["night"]
}

// agrees reports whether two parts can name one time: "first thing in the morning", "tonight after dinner".
func (p dayPart) agrees(other dayPart) bool {
	return p == other || p.wide() != other.wide() && (p.usual < halfDay) == (other.usual < halfDay)
}

// partPiece reads "in the evening", "tonight", "at teatime" and "first thing".
func (c calendar) partPiece(i int) (piece, int) {
	return longest(i, c.namedPart, c.routinePart, c.edgeOfDay, c.halfOfDay)
}

func (c calendar) namedPart(i int) (piece, int) {
	j := c.skip(c.skip(i, "early", "late", "later"), "in", "at")
	if j > i && !c.is(i, "early", "late", "later") || c.tardy(i) {
		return piece{}, i
	}
	led := c.is(j-1, "in", "at") || c.is(i-1, "by", "before", "around") || c.lead(i) == "in" || c.lead(i) == "at"
	j = c.skip(c.skip(j, "the", "this", "last"), "early", "late")
	name, next := c.word(j), j+1
	p := piece{weak: !led && !strings.HasPrefix(name, "mid")}
	switch {
	case name == "tonight":
		name, p.date, p.weak = "night", new(fixed(c.today)), false
	case c.is(j-1, "this"):
		p.date, p.weak = new(fixed(c.today)), false
	case c.is(j-1, "last"):
		p.date, p.weak = new(fixed(c.today.AddDate(0, 0, -1))), false
	}
	if c.is(next, "time") && c.is(j, "breakfast", "night") {
		next++
	} else if _, ok := dayParts[name+"time"]; ok && c.is(next, "time") {
		name, next = name+"time", next+1
	} else if name == "breakfast" { // a meal, except in the routine
		return piece{}, i
	}
	part, ok := dayParts[name]
	if !ok {
		return piece{}, i
	}
	p.part = new(c.narrowed(part, name, i, j))
	return p, next
}

// narrowed applies an "early" or "late" to the part whose words begin at from and whose name stands at i.
func (ts tokens) narrowed(part dayPart, name string, from, i int) dayPart {
	if ts.narrowsAcrossDay(i - 2) {
		from = i - 2
	}
	for _, j := range []int{from, i - 1} {
		if narrowed, ok := narrowedParts[ts.word(j)+" "+name]; ok && !ts.tardy(j) {
			return narrowed
		}
	}
	return part
}

// narrowsAcrossDay reports whether words such as "early tomorrow morning" begin at i.
func (ts tokens) narrowsAcrossDay(i int) bool {
	if !ts.is(i, "early", "late") || ts.tardy(i) {
		return false
	}
	_, named := ts.weekday(i + 1)
	_, part := dayParts[ts.word(i+2)]
	return part && (named || ts.is(i+1, "tomorrow"))
}

// tardy reports whether "early" or "late" at i is said of a person: "I'll be late tonight".
func (ts tokens) tardy(i int) bool {
	return ts.is(i, "early", "late") && ts.is(i-1, "be", "am", "im", "is", "are", "running", "working", "stay", "home")
}

func (c calendar) routinePart(i int) (piece, int) {
	part, ok := routine[c.word(i-1)+" "+c.word(i)]
	if !ok || c.isNoun(i+1) { // "after school club"
		return piece{}, i
	}
	return piece{stated: stated{part: &part}}, i + 1
}

// edgeOfDay reads "first thing" and "last thing", but not "the first thing on my list".
func (c calendar) edgeOfDay(i int) (piece, int) {
	if !c.is(i, "first", "last") || !c.is(i+1, "thing") || c.is(i+2, "first", "i", "you", "we", "is") {
		return piece{}, i
	}
	weak := c.is(i, "last") || determiners[c.word(i-1)] || c.is(i-1, "very", "one")
	return piece{stated: stated{part: new(narrowedParts[c.word(i)+" thing"])}, weak: weak}, i + 2
}

// halfOfDay reads the "pm" of "Friday pm".
func (c calendar) halfOfDay(i int) (piece, int) {
	_, afterWeekday := c.weekday(i - 1)
	switch {
	case !afterWeekday && !c.is(i-1, "today", "tomorrow"), c.is(i+1, "i"):
	case c.is(i, "am"):
		return piece{stated: stated{part: new(dayParts["morning"])}}, i + 1
	case c.is(i, "pm"):
		return piece{stated: stated{part: new(dayParts["afternoon"])}}, i + 1
	}
	return piece{}, i
}
