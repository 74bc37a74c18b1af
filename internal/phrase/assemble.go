package phrase

import (
	"cmp"
	"slices"
	"time"
)

// This file puts the pieces of a text together into moments.

// stated is what the pieces of one moment said.
type stated struct {
	date     *date
	weekday  *time.Weekday
	clock    *clock
	part     *dayPart
	offset   *length // from now
	ago      bool
	cycle    *cycle
	deadline bool
	starts   bool // "from next week" is when a repeat begins, not all of it
}

// longestEvent is how many tokens may part "two days before" from its day.
const longestEvent = 6

// pieces reads the text from left to right.
func (c calendar) pieces() (found []piece) {
	var repeat *cycle
	var waiting piece
	for i := 0; i < len(c.tokens); {
		p, next := c.piece(i)
		touches := len(found) > 0 && c.touching(found[len(found)-1].to, i)
		if limit, end := c.limit(i, repeat, touches); end > i {
			p, next = limit, end
		}
		p.from, p.to = i, next
		switch {
		case p.awaits != nil:
			waiting = p
		case next > i && (p.limits || p.stated != stated{}):
			if waiting.awaits != nil && i-waiting.to <= longestEvent && c.is(i, "on") {
				p = c.moved(p, waiting)
			}
			found, waiting, repeat = append(found, p), piece{}, cmp.Or(p.cycle, repeat)
		}
		i = max(p.to, i+1)
	}
	return found
}

// moved applies a waiting move to the day that p states.
func (c calendar) moved(p, waiting piece) piece {
	base, end := c.anchor(p.from + 1)
	if end < p.to || p.cycle != nil {
		return p
	}
	p.to = end // "on Friday, June 4" would be two pieces
	p.stated, p.earlier = waiting.awaits.of(base), new(c.span(waiting.from, waiting.to))
	return p
}

func (ts tokens) touching(end, start int) bool {
	return start == end || start == end+1 && ts.is(end, ",", "of", "-", "(", ")")
}

// completes reports whether b touches a and adds to it.
func (c calendar) completes(a, b piece) bool { return c.touching(a.to, b.from) && a.accepts(b, true) }

// supported drops the weak pieces that have no neighbour to complete.
func (c calendar) supported(pieces []piece) []piece {
	var kept []piece
	for i, p := range pieces {
		before := i > 0 && c.completes(pieces[i-1], p)
		after := i+1 < len(pieces) && c.completes(p, pieces[i+1])
		// "Tomorrow two guests come" and "buy two tomorrow" have no time in them.
		if p.clock != nil && p.clock.evidence == bare {
			before = before && (c.closes(p.to) || c.is(p.to, "to", "about"))
			led := c.is(p.from, "for", "to") || p.deadline
			after = after && (pieces[i+1].part != nil || led || c.is(p.to, ","))
		}
		alone := p.from == 0 && c.closes(p.to)
		if (!p.weak || before || after || alone) && !c.outdone(pieces, i) {
			kept = append(kept, p)
		}
	}
	return kept
}

// outdone reports whether a bare number is no time because a neighbour is one: "at 350 in 20 minutes".
func (c calendar) outdone(pieces []piece, i int) bool {
	p := pieces[i]
	if p.clock == nil || p.clock.evidence > bare {
		return false
	}
	hundreds := len(c.word(p.to-1)) == 3 && startsWith(c.word(p.to-1), isDigit)
	for _, other := range pieces[max(i-1, 0):min(i+2, len(pieces))] {
		counted := other.offset != nil && other.offset.unit > 0
		if counted && (hundreds || other.from == p.to) {
			return true
		}
	}
	return false
}

// runs joins the pieces that touch.
func (c calendar) runs(pieces []piece) (runs []piece) {
	for _, p := range pieces {
		last := len(runs) - 1
		if last < 0 || !c.completes(runs[last], p) {
			runs = append(runs, p)
			continue
		}
		runs[last].add(p.stated)
		runs[last].to, runs[last].apart = p.to, runs[last].apart && p.apart
	}
	for i, p := range runs {
		// "At four to cook Sunday lunch".
		_, unled := c.weekday(p.from)
		runs[i].apart = p.apart || unled && p.clock == nil && c.isNoun(p.to)
	}
	return runs
}

// withoutDescriptions drops the days that only describe a thing. The day of an event
// stays when it comes first and no other is named: "a Monday meeting at one".
func (c calendar) withoutDescriptions(runs []piece) (kept []piece) {
	for i, p := range runs {
		onlyDay := i == 0 && !slices.ContainsFunc(runs[1:], func(p piece) bool { return p.dated() || p.offset != nil })
		if p.clock != nil || !c.describes(p.from, p.to) || onlyDay && events[c.word(p.to)] {
			kept = append(kept, p)
		}
	}
	return kept
}

func (s stated) dated() bool { return s.date != nil || s.weekday != nil }

// accepts reports whether p can be part of the same moment.
func (s stated) accepts(p piece, touching bool) bool {
	switch {
	case p.limits:
		return s.cycle != nil || touching
	case s.offset != nil || p.offset != nil: // only a repeat may start "in an hour"
		return s.cycle != nil && !s.dated() && s.clock == nil && s.offset == nil
	case s.date != nil && p.date != nil, s.weekday != nil && p.weekday != nil:
		return false
	case s.clock != nil && p.clock != nil && (!touching || s.clock.yields == p.clock.yields):
		return false
	case s.cycle != nil && p.cycle != nil && (!touching || !s.cycle.combines(*p.cycle)):
		return false
	case s.part != nil && p.part != nil:
		return *s.part == *p.part || touching && s.part.agrees(*p.part)
	}
	// "Tomorrow to take the pills before bed".
	onlyPart := p.part != nil && !p.dated() && s.clock == nil
	return touching || onlyPart || !p.apart && (!s.dated() || !p.dated())
}

func (s *stated) add(o stated) {
	if s.cycle != nil && o.cycle != nil {
		s.cycle = new(s.cycle.combined(*o.cycle))
	}
	if s.clock != nil && s.clock.yields && o.clock != nil {
		s.clock = o.clock
	}
	if s.part != nil && s.part.wide() && o.part != nil {
		s.part = o.part
	}
	s.date, s.weekday = cmp.Or(s.date, o.date), cmp.Or(s.weekday, o.weekday)
	s.clock, s.part = cmp.Or(s.clock, o.clock), cmp.Or(s.part, o.part)
	s.offset, s.ago = cmp.Or(s.offset, o.offset), s.ago || o.ago
	s.cycle = cmp.Or(s.cycle, o.cycle)
	s.deadline, s.starts = s.deadline || o.deadline, s.starts || o.starts
}
