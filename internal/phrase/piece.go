package phrase

import (
	"strings"
	"time"
)

// piece is a run of tokens that states something.
type piece struct {
	stated
	from, to int
	weak     bool  // counts only beside another piece
	apart    bool  // "for Friday" belongs to the words before it unless it touches the moment
	limits   bool  // "until Friday": it has narrowed the repeat before it
	awaits   *move // "two days before": it states nothing until a day follows
	earlier  *Span // the words of the move that was awaiting this piece
}

var deadlineLeads = []string{"by", "before", "no later than", "not later than", "latest by", "on or before"}

// afterLead steps over the words that lead a piece: "at", "starting from", "no later than", "at about".
func (ts tokens) afterLead(i int) int {
	j := ts.anyPhrase(i, "starting", "beginning", "as of", "sometime", "some time")
	if ts.is(i, "beginning") && ts.is(j, "of") {
		return i
	}
	if ts.is(j+1, "before", "after") {
		j = ts.skip(j, "just", "right", "shortly", "straight")
	}
	preposition := ts.skip(j, "at", "@", "on", "for", "in", "to", "from", "until", "till", "after", "within")
	j = max(preposition, ts.anyPhrase(j, deadlineLeads...))
	if ts.narrowsAcrossDay(j) {
		return j + 1
	}
	return ts.anyPhrase(j, "around", "about", "approximately", "exactly", "like", "roughly", "round about")
}

// lead is the preposition before i, looking past "about".
func (ts tokens) lead(i int) string {
	switch {
	case ts.is(i-1, "about") && ts.is(i-2, "round"):
		return "around"
	case ts.is(i-1, "about", "approximately", "exactly", "like", "roughly"):
		return ts.word(i - 2)
	case ts.is(i-1, "around") && ts.is(i-2, "in"):
		return "in"
	}
	return ts.word(i - 1)
}

// piece reads the longest piece of a moment at i, with the words that lead it.
// An empty piece with a later index steps over a plain length such as "5 minutes".
func (c calendar) piece(i int) (piece, int) {
	start := c.afterLead(i)
	p, next := longest(start, c.cyclePiece, c.datePiece, c.fromNow, c.fromDay, c.dayWeek, c.endOfDay,
		c.weekdayPiece, c.partPiece, c.thisTime, c.clockPiece, c.plainLength)
	// The "before" of "an hour before tomorrow's match" is not this piece's.
	counted := c.is(i, "before", "after") && c.unit(i-1) > 0 && !c.is(i-2, "every", "each", "other")
	switch {
	case next == start:
		return piece{}, i
	case counted && p.part != nil && p.date == nil: // "an hour after lunch" is not known
		return piece{}, next
	case counted:
		return piece{}, i
	case c.is(i-1, "except", "excluding") && p.clock == nil: // of no repeat
		return piece{}, next
	case p.stated == stated{}:
		return p, next
	}
	next = c.anyPhrase(next, "at the latest", "on the dot", "or so", "or thereabouts", "sharp", "ish", "onwards")
	p.deadline = c.anyPhrase(i, deadlineLeads...) > i || c.is(next-1, "latest")
	p.starts = c.is(i, "starting", "beginning", "from", "as") || c.is(next-1, "onwards")
	switch {
	case p.clock != nil:
		p.apart = start == i && c.is(i-1, "the", "my", "our")
	case p.cycle == nil:
		p.apart = p.apart || c.is(i, "for", "about", "from", "until", "till", "to", "after", "before")
	}
	return p, next
}

func (c calendar) plainLength(i int) (piece, int) {
	_, next := c.length(i)
	return piece{}, next
}

func (c calendar) datePiece(i int) (piece, int) {
	d, next := c.date(i)
	p := piece{stated: stated{date: &d}, weak: d.doubtful && !c.is(i-1, "on", "by", "until", "till")}
	if d.monthly && !c.is(i-1, "by", "before", "until", "till", "is", "was", "whens") {
		p.cycle = &cycle{unit: month, interval: 1}
	}
	return p, next
}

// endOfDay reads "the end of the day" and "the end of Friday" as that day's last second.
func (c calendar) endOfDay(i int) (piece, int) {
	last := exactly(day - time.Second)
	last.yields = true
	p := piece{stated: stated{clock: &last}}
	j := c.skip(i, "the")
	if next := c.anyPhrase(j, "eod", "end of day", "end of the day"); next > j {
		return p, next
	}
	if c.phrase(j, "end of") == j {
		return piece{}, i
	}
	j = c.skip(j+2, "the")
	d, next := c.anchor(j)
	if next == j || c.unit(next-1) > 0 {
		return piece{}, i
	}
	p.date = &d
	return p, next
}

func (c calendar) weekdayPiece(i int) (piece, int) {
	j := c.skip(i, "the")
	w, ok := c.weekday(j)
	short := !strings.HasSuffix(c.word(j), "day")
	if !ok || short && j > i { // "on the sun"
		return piece{}, i
	}
	next := j + 1
	if short && c.at(next).joined {
		next = c.skip(next, ".")
	}
	return piece{stated: stated{weekday: &w}, weak: short && !c.is(i-1, "on", "by")}, next
}

// thisTime reads the first words of "this time tomorrow". In "not this time" no day follows.
func (c calendar) thisTime(i int) (piece, int) {
	next := c.phrase(i, "this time")
	if next == i {
		return piece{}, i
	}
	j := c.skip(next, "on")
	if _, end := c.anchor(j); end == j {
		return piece{}, i
	}
	return piece{stated: stated{clock: new(exactly(c.timeOfDay))}}, next
}

// timeTakers are what "for six" sets a time for: "an alarm for six", but not "a table for six".
var timeTakers = setOf("alarm alarms reminder it that set one up me clock call time am pm")

func (c calendar) clockPiece(i int) (piece, int) {
	t, next := c.clock(i)
	if next == i || t.evidence < certain && c.isQuantity(i, next) || t.evidence == bare && c.idiom(i, next) {
		return piece{}, i
	}
	p := piece{stated: stated{clock: &t}}
	if t.evidence == certain {
		return p, next
	}
	switch lead := c.lead(i); lead {
	case "at", "@", "around":
	case "for", "to", "by", "until", "till", "from", "before", "than":
		taken := timeTakers[c.word(i-2)] && lead != "than" || i == 1 || c.is(i-2, "later")
		sure := t.evidence > bare || lead == "by" || lead == "before" || c.moves(i)
		p.weak = !taken && (!sure || !c.closes(next))
	default:
		p.weak = !c.is(next, "alarm", "reminder") || t.evidence == bare && c.is(i, "one", "1")
	}
	return p, next
}
