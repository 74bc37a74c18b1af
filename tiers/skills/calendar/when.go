package calendar

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
)

const (
	day         = 24 * time.Hour
	longestWhen = 200 // bytes
	earliest    = 7   // an hour below this, with no "am", is in the afternoon

	written = `\d\d?(?::\d\d)? ?(?:[ap]m)?` // a time of day in figures
)

// timing is what words say of an event's time.
type timing struct {
	start, end *phrase.Moment
	length     time.Duration
	allDay     bool
}

var (
	glue = pattern.Must(`on|at|for|in|from|the|of|a|an|and|to|about|around|this|starting|sharp|it|event|long|
		lasting|over|all|whole|as`)
	wholeDay   = pattern.Must(`[for] [the|an] (all|whole|entire|full) day [long|event]|all-day`)
	opening    = pattern.Must(`from|between`)
	minutesTo  = pattern.Must(`five|ten|twenty|quarter|minutes|5|10|20|25`)
	possessive = regexp.MustCompile(`(?i)(day|tomorrow|night|morning|afternoon|evening|week|month)['’]s\b`)
	dashed     = regexp.MustCompile(`(?i)(^|\s)(` + written + `) ?[-–] ?(` + written + `(?:\s|$))`)
)

func sentence(text string) *pattern.Sentence { return pattern.NewSentence(text, nil) }

// without removes all that fits a pattern, and reports whether anything did.
func without(text string, p pattern.Pattern) (rest string, had bool) {
	s := sentence(text)
	var spans []phrase.Span
	for i, word := range s.Words {
		if ends := s.Ends(p, i); len(ends) > 0 && slices.Max(ends) > i {
			spans = append(spans, phrase.Span{Start: word.Start, End: s.Words[slices.Max(ends)-1].End})
		}
	}
	return phrase.Cut(text, spans...), len(spans) > 0
}

func onlyGlue(text string) bool {
	rest, _ := without(text, glue)
	return len(pattern.Words(rest)) == 0
}

// momentOf reads words that are one moment and nothing else. A bare "three" is a time of day.
func momentOf(text string, now time.Time) *phrase.Moment {
	tries := []string{text, "at " + text, "on " + text}
	s := sentence(text)
	if n := len(s.Words); n > 1 {
		tries = append(tries, s.Slice(0, n-1)+" at "+s.Slice(n-1, n))
	}
	for _, try := range tries {
		found := phrase.Moments(try, now)
		if len(found) == 1 && !found[0].Time.IsZero() && onlyGlue(phrase.Cut(try, found[0].Spans...)) {
			return &found[0]
		}
	}
	return nil
}

// readTiming accounts for every word. Each line after the first answers a question about those before.
func readTiming(words string, now time.Time) (t timing, ok bool) {
	if len(words) > longestWhen {
		return t, false
	}
	if t, ok = readLine(strings.ReplaceAll(words, "\n", " "), now); ok {
		return t, true
	}
	last := strings.LastIndex(words, "\n")
	if last < 0 {
		return t, false
	}
	t, _ = readTiming(words[:last], now)
	more, ok := readLine(words[last+1:], now)
	if more.start != nil && t.start != nil {
		more.start = new(more.start.With(*t.start))
	}
	t.start = more.start
	return t, ok
}

// sameDay adds nothing to a time, which keeps its day in any case.
var sameDay = pattern.Must(`[on] (the|that) same day`)

func readLine(text string, now time.Time) (t timing, ok bool) {
	text = dashed.ReplaceAllString(possessive.ReplaceAllString(text, "$1"), "$1 from $2 to $3")
	text, t.allDay = without(text, wholeDay)
	text, _ = without(text, sameDay)
	if t.start, t.end = readRange(text, now); t.end != nil {
		return t, true
	}
	if t.start = momentOf(text, now); t.start != nil && (!t.start.Relative || !saysFor(text)) {
		return t, true
	}
	for _, length := range phrase.Durations(text) {
		rest := phrase.Cut(text, length.Span)
		if t.start = momentOf(rest, now); t.start != nil || onlyGlue(rest) {
			t.length = length.Value
			return t, true
		}
	}
	return timing{allDay: t.allDay}, onlyGlue(text)
}

func saysFor(text string) bool { return strings.HasPrefix(pattern.Plain(text), "for ") }

// readRange reads "tomorrow from two to four" and "from the 3rd until the 10th".
func readRange(text string, now time.Time) (start, end *phrase.Moment) {
	s := sentence(text)
	opened := s.Has(opening)
	for i := 1; i < len(s.Words)-1; i++ {
		switch s.Words[i].Text {
		case "until", "till", "through":
		case "and":
			if !opened {
				continue
			}
		case "to":
			if !opened && len(s.Ends(minutesTo, i-1)) > 0 { // "ten to four"
				continue
			}
		default:
			continue
		}
		before, _ := without(s.Slice(0, i), opening)
		start, end = momentOf(before, now), momentOf(s.Slice(i+1, len(s.Words)), now)
		if start == nil || end == nil || start.HasTime != end.HasTime || start.Repeat != nil && !end.HasTime {
			continue
		}
		if start.HasTime && !start.HasDate && start.Repeat == nil && (end.HasDate || end.Repeat != nil) {
			start = new(start.With(*end)) // "nine to one tomorrow"
		}
		if !end.HasTime { // its date comes after the start's
			end = momentOf(s.Slice(i+1, len(s.Words)), start.Time)
		}
		return start, end
	}
	return nil, nil
}

// daytime settles an open hour as people mean it of an event. evening says that it is a dinner or the like.
func daytime(m phrase.Moment, evening bool) phrase.Moment {
	if m.HasTime && !m.HasMeridiem && (m.Time.Hour() < earliest || evening && m.Time.Hour() < 12) {
		return m.Assume(true)
	}
	return m
}

// bounds gives the start, and the end if the words have one.
func (t timing) bounds(evening bool) (start, end time.Time) {
	start = daytime(*t.start, evening).Time
	switch {
	case t.end == nil && t.length > 0:
		return start, start.Add(t.length)
	case t.end == nil:
		return start, time.Time{}
	case !t.end.HasTime:
		return start, midnight(t.end.Time, 1)
	case t.end.HasDate && t.end.Time.Sub(start) >= day:
		return start, t.end.Time
	}
	end = clockAfter(start, *t.end)
	if pm := t.start.Assume(true).Time; !t.start.HasMeridiem && end.Sub(start) > 12*time.Hour && pm.Before(end) {
		return pm, clockAfter(pm, *t.end) // "from seven to nine pm"
	}
	return start, end
}

// clockAfter is the first time after start at which the clock may show m.
func clockAfter(start time.Time, m phrase.Moment) (first time.Time) {
	for days := range 2 {
		for _, pm := range []bool{false, true} {
			if first = withClock(midnight(start, days), m.Assume(pm).Time); first.After(start) {
				return first
			}
		}
	}
	return first
}

// midnight begins the day that is so many after t's.
func midnight(t time.Time, days int) time.Time { return atHour(t, days, 0) }

func atHour(t time.Time, days, hour int) time.Time {
	return phrase.Wall(time.Date(t.Year(), t.Month(), t.Day()+days, hour, 0, 0, 0, time.UTC), t.Location())
}

func withClock(date, clock time.Time) time.Time {
	civil := time.Date(date.Year(), date.Month(), date.Day(), clock.Hour(), clock.Minute(), 0, 0, time.UTC)
	return phrase.Wall(civil, date.Location())
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func isEventTime(text string) bool {
	t, ok := readTiming(text, time.Now())
	return ok && t != timing{}
}

// endsTitle is no time in "parents evening" or "quiz night".
var endsTitle = pattern.Must(`morning|afternoon|evening|night|day|lunch|dinner|breakfast`)

// splitTiming takes the longest ending that says when off some words.
func splitTiming(text string) (rest, when string) {
	s := sentence(text)
	for i := range s.Words {
		when = s.Slice(i, len(s.Words))
		if isEventTime(when) && !sentence(when).Is(endsTitle) {
			return strings.TrimSpace(text[:s.Words[i].Start]), when
		}
	}
	return text, ""
}
