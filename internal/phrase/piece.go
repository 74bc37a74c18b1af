package phrase

import (
	"strings"
	"time"
)

// piece reads the longest piece of a moment at i, with the words that lead it.
// An empty piece with a later index steps over a plain length such as "5 minutes".
func (c calendar) piece(i int) (piece, int) {
	start := c.skip(i, "starting", "beginning")
	start = c.skip(start, "at", "@", "on", "for", "by", "in", "to", "from", "until", "till", "after", "within")
	start = c.skip(start, "around", "about", "approximately", "exactly", "like")
	best, end := piece{}, i
	for _, read := range []rule[piece]{c.cyclePiece, c.shifted, c.datePiece, c.weekdayPiece, c.partPiece, c.clockPiece, c.plainLength} {
		if p, next := read(start); next > start && next > end {
			best, end = p, next
		}
	}
	best.apart = best.clock != nil && start == i && c.is(i-1, "the", "my", "our") || best.clock == nil && best.cycle == nil && c.is(i, "for", "about", "from", "until", "till", "to", "after")
	return best, end
}

// lead is the preposition before i, looking past "about".
func (ts tokens) lead(i int) string {
	if ts.is(i-1, "about", "approximately", "exactly", "like") || ts.is(i-1, "around") && ts.is(i-2, "in") {
		i--
	}
	return ts.word(i - 1)
}

func (c calendar) plainLength(i int) (piece, int) {
	_, next := c.length(i)
	return piece{}, next
}

// shifted reads "in ten minutes", "3 days from now", "a week after Easter" and "two days ago".
func (c calendar) shifted(i int) (piece, int) {
	if c.is(i, "now") || c.phrase(i, "right now") > i {
		return piece{stated: stated{offset: &length{}}, weak: !c.closes(c.skip(i, "right") + 1)}, c.skip(i, "right") + 1
	}
	l, next := c.length(i)
	if next == i || l.total() > 250*year {
		return piece{}, i
	}
	next = c.skip(c.skip(next, "'"), "time")
	sign, base := 1, fixed(c.today)
	anchor, end := c.anchor(next + 1)
	switch {
	case c.phrase(next, "from now") > next:
		next += 2
	case c.is(next, "later", "hence"):
		next++
	case c.is(next, "ago"):
		sign, next = -1, next+1
	case end > next+1 && l.unit >= day && c.is(next, "from", "after", "before"):
		if c.is(next, "before") {
			sign = -1
		}
		base, next = anchor, end
	case end > next+1 && l.unit == week && c.is(next, "on") && c.lead(i) != "in": // "a week on Friday"
		base, next = anchor, end
	case c.lead(i) != "in" && c.lead(i) != "after" && c.lead(i) != "within":
		return piece{}, i
	}
	if l.unit < day || l.from(c.today, 1).Hour() != 0 {
		return piece{stated: stated{offset: &l, ago: sign < 0}}, next
	}
	return piece{stated: stated{date: &date{week: l.unit >= week, search: func(from time.Time) time.Time {
		if t := base.search(from); !t.IsZero() {
			return l.from(t, sign)
		}
		return time.Time{}
	}}}}, next
}

func (c calendar) anchor(i int) (date, int) {
	if w, ok := c.weekday(i); ok {
		return fixed(onOrAfter(c.today, w)), i + 1
	}
	return c.date(i)
}

func (c calendar) datePiece(i int) (piece, int) {
	// "The end of Friday" is its last second.
	if j := c.skip(i, "the"); c.is(j, "eod") || c.phrase(j, "end of") > j {
		last := &clock{since: day - time.Second, settled: true}
		if c.is(j, "eod") {
			return piece{stated: stated{clock: last}}, j + 1
		}
		j = c.skip(j+2, "the")
		if c.is(j, "day") {
			return piece{stated: stated{clock: last}}, j + 1
		}
		if d, next := c.anchor(j); next > j && c.unit(next-1) == 0 {
			return piece{stated: stated{date: &d, clock: last}}, next
		}
	}
	d, next := c.date(i)
	return piece{stated: stated{date: &d}, weak: d.doubtful && !c.is(i-1, "on", "by", "until", "till")}, next
}

func (c calendar) weekdayPiece(i int) (piece, int) {
	w, ok := c.weekday(i)
	if !ok {
		return piece{}, i
	}
	next := i + 1
	short := !strings.HasSuffix(c.word(i), "day")
	if short && c.at(next).joined {
		next = c.skip(next, ".")
	}
	return piece{stated: stated{weekday: &w}, weak: short && !c.is(i-1, "on")}, next
}

func (c calendar) partPiece(i int) (piece, int) {
	today := fixed(c.today)
	j := c.skip(c.skip(c.skip(i, "early", "late", "later"), "the", "this", "last"), "early", "late")
	name := c.word(j)
	p := piece{weak: c.lead(i) != "in" && c.lead(i) != "at" && !strings.HasPrefix(name, "mid")}
	switch {
	case name == "tonight":
		name, p.date, p.weak = "night", &today, false
	case c.is(j-1, "this"):
		p.date, p.weak = &today, false
	case c.is(j-1, "last"):
		yesterday := fixed(c.today.AddDate(0, 0, -1))
		p.date, p.weak = &yesterday, false
	case c.is(j+1, "time") && dayParts[name+"time"] != dayPart{}:
		name, j = name+"time", j+1
	}
	part, ok := dayParts[name]
	// A meal is a time only as "at breakfast".
	if !ok || name == "breakfast" && c.lead(i) != "at" {
		return piece{}, i
	}
	p.part = &part
	return p, j + 1
}

func (c calendar) clockPiece(i int) (piece, int) {
	t, next := c.clock(i)
	if next == i || t.evidence < certain && (c.counts(next) || c.tight(next, "/") || c.is(i-1, "$", "£", "€")) ||
		t.evidence == bare && (c.is(i-2, "look", "looking") || c.is(i, "one") && c.is(next, "point", "time", "go", "another", "place")) {
		return piece{}, i
	}
	p := piece{stated: stated{clock: &t}}
	switch lead := c.lead(i); {
	case t.evidence == certain, lead == "at", lead == "@", lead == "around":
	case lead == "for" || lead == "to" || lead == "by" || lead == "until" || lead == "till" || lead == "from":
		// "An alarm for six", but "a table for six".
		p.weak = !c.is(i-2, "", "alarm", "alarms", "reminder", "it", "that", "set", "one", "up", "me", "clock", "call", "time", "am", "pm") &&
			(t.evidence == bare || !c.closes(next)) && (!c.closes(next) || lead != "by" && !c.moves(i))
	default:
		p.weak = !c.is(next, "alarm", "reminder") || t.evidence == bare && c.is(i, "one", "1")
	}
	return p, next
}
