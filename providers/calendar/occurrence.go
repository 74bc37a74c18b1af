package calendar

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	// MostOccurrences bounds what one event gives for one range.
	MostOccurrences = 2000
	// A civil time is never further than this from its instant.
	widestOffset = 15 * time.Hour
	// An occurrence of a series is seen for so long after its start.
	longestOccurrence = 400 * day
)

// Occurrence is one time that an event takes place.
type Occurrence struct {
	Details
	// Key tells it from the event's others, and stays the same when it alone is moved.
	Key        string
	Start, End time.Time // for AllDay, the midnights around it
	AllDay     bool
}

func (p *part) occurrence(key time.Time, start stamp, lasts length, local *time.Location) Occurrence {
	return Occurrence{
		Details: p.Details,
		Key:     key.Format(civilLayout),
		Start:   start.in(local),
		End:     lasts.after(start, local),
		AllDay:  start.date,
	}
}

// Overlaps counts an occurrence that takes no time as within the range that has its start.
func (o Occurrence) Overlaps(from, until time.Time) bool {
	return o.Start.Before(until) && (o.End.After(from) || !o.Start.Before(from))
}

// near is a quick test of whether something that starts at a civil time could overlap a range.
func near(civil time.Time, lasts length, from, until time.Time) bool {
	start := civil.Unix()
	const margin = int64(widestOffset / time.Second)
	return start-margin < until.Unix() && start+int64(lasts.roughly()/time.Second)+margin >= from.Unix()
}

// Span is a range of Unix times that has all of an event's occurrences, in any location.
type Span struct{ from, until int64 }

// Meets reports whether the event may have an occurrence in a range.
func (s Span) Meets(from, until time.Time) bool {
	return s.from < until.Unix() && s.until >= from.Unix()
}

// Span lets a search pass over most events without looking into them.
func (e *Event) Span() Span {
	s := Span{from: math.MaxInt64, until: math.MinInt64}
	if e.onward != nil {
		return Span{from: math.MinInt64, until: math.MaxInt64}
	}
	cover := func(civil time.Time, lasts length) {
		s.from = min(s.from, civil.Add(-widestOffset).Unix())
		s.until = max(s.until, civil.Add(lasts.roughly()).Add(widestOffset).Unix())
	}
	if e.main != nil {
		cover(e.main.start.civil, e.main.length)
	}
	for _, p := range e.replaced {
		cover(p.start.civil, p.length)
	}
	for key, lasts := range e.added {
		cover(key, lasts)
	}
	for _, r := range e.rules {
		if r.last.IsZero() {
			s.until = math.MaxInt64
		} else {
			cover(r.last, e.main.length)
		}
	}
	return s
}

// Between lists the occurrences that overlap a range, by their start. Dates and floating times
// follow from's location, and so does the result. The cost grows with the length of the range.
func (e *Event) Between(from, until time.Time) (found []Occurrence) {
	local := from.Location()
	for key, p := range e.replaced {
		if p.cancelled || e.except[key] || !near(p.start.civil, p.length, from, until) {
			continue
		}
		if o := p.occurrence(key, p.start, p.length, local); o.Overlaps(from, until) {
			found = append(found, o)
		}
	}
	for _, key := range e.keysNear(from, until) {
		if o, stands := e.regular(key, local); stands && o.Overlaps(from, until) {
			found = append(found, o)
		}
	}
	slices.SortFunc(found, func(a, b Occurrence) int {
		return cmp.Or(a.Start.Compare(b.Start), cmp.Compare(a.Key, b.Key))
	})
	return found[:min(len(found), MostOccurrences)]
}

// keysNear has the key of every regular occurrence in the range, and of some around it.
func (e *Event) keysNear(from, until time.Time) (keys []time.Time) {
	if e.main == nil {
		return nil
	}
	lasts, earliest, latest := e.main.length.roughly(), time.Duration(0), time.Duration(0)
	for _, p := range e.onward {
		shift := min(max(e.shiftOf(p), -longestOccurrence), longestOccurrence)
		lasts, earliest, latest = max(lasts, p.length.roughly()), min(earliest, shift), max(latest, shift)
	}
	if near(e.main.start.civil, e.main.length, from, until) {
		keys = append(keys, e.main.start.civil)
	}
	for key, own := range e.added {
		if e.onward != nil || near(key, own, from, until) {
			keys = append(keys, key)
		}
	}
	for _, r := range e.rules {
		first := from.UTC().Add(-min(lasts, longestOccurrence) - latest - widestOffset)
		for key := range r.between(first, until.UTC().Add(widestOffset-earliest)) {
			if keys = append(keys, key); len(keys) > 2*MostOccurrences {
				break
			}
		}
	}
	slices.SortFunc(keys, time.Time.Compare)
	return slices.Compact(keys)
}

func (e *Event) shiftOf(p *part) time.Duration { return e.main.start.reads(p.start).Sub(p.replaces) }

// governing is the part whose details a regular occurrence has.
func (e *Event) governing(key time.Time) *part {
	for _, p := range slices.Backward(e.onward) {
		if p.replaces.Before(key) {
			return p
		}
	}
	return e.main
}

// regular gives the occurrence with a key, unless it is left out or replaced.
func (e *Event) regular(key time.Time, local *time.Location) (Occurrence, bool) {
	p := e.governing(key)
	excepted := e.except[key] || e.exceptDays[dateOf(key)] || anyHas(e.exceptRules, key)
	if excepted || p.cancelled || e.replaced[key] != nil {
		return Occurrence{}, false
	}
	start, lasts := e.main.start.at(key), p.length
	if own, added := e.added[key]; p != e.main {
		start = start.at(key.Add(e.shiftOf(p)))
	} else if added {
		lasts = own
	}
	return p.occurrence(key, start, lasts, local), true
}

func (e *Event) isKey(civil time.Time) bool {
	_, added := e.added[civil]
	return added || civil.Equal(e.main.start.civil) || anyHas(e.rules, civil)
}

func anyHas(rules []*rule, key time.Time) bool {
	for _, r := range rules {
		for range r.between(key, key.Add(time.Second)) {
			return true
		}
	}
	return false
}

// Find gives the occurrence with a key, if it still takes place. An event that does not repeat has
// one occurrence, whatever the key.
func (e *Event) Find(key string, local *time.Location) (Occurrence, bool) {
	civil, _ := time.Parse(civilLayout, key) // the zero time is no occurrence's key
	if !e.Repeats() {
		for civil = range e.replaced {
			break
		}
		if e.main != nil {
			civil = e.main.start.civil
		}
	}
	if p := e.replaced[civil]; p != nil {
		return p.occurrence(civil, p.start, p.length, local), !p.cancelled && !e.except[civil]
	}
	if e.main == nil || !e.isKey(civil) {
		return Occurrence{}, false
	}
	return e.regular(civil, local)
}

// First gives the first occurrence in a range that fits. It looks near the start before it looks far.
func (e *Event) First(from, until time.Time, fits func(Occurrence) bool) (Occurrence, bool) {
	step := 8 * day
	if len(e.rules) == 0 {
		step = until.Sub(from)
	}
	for ; from.Before(until); from, step = from.Add(step), step*2 {
		step = min(step, until.Sub(from))
		found := e.Between(from, from.Add(step))
		if i := slices.IndexFunc(found, fits); i >= 0 {
			return found[i], true
		}
	}
	return Occurrence{}, false
}
