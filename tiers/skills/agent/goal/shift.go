package goal

import (
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
)

const day = 24 * time.Hour

// Shift is a distance from a date: "a week before", "that evening", "the Friday after".
type Shift struct {
	// Months and Days go by the calendar, and Time by the clock. Back in time, they are negative.
	Months, Days int
	Time         time.Duration
	// Hour is that of the part of the day that was named, or 0.
	Hour int
	// AtEnd says that it leads to the very end of an event: "straight after".
	AtEnd bool
	// ByFinding says that the distance is what must be found: "after that long".
	ByFinding bool
	// Known is false for words that could not be read.
	Known bool

	weekday *time.Weekday
	back    bool
}

var (
	earlier  = pattern.Must(`before|beforehand|earlier|early|ahead|prior|advance|out|sooner|eve|previous|notice`)
	later    = pattern.Must(`after|afterwards|later|following|next|from`)
	sameDay  = pattern.Must(`then|day|date|time|morning|afternoon|evening|night|it|when`)
	atOnce   = pattern.Must(`(right|straight|directly|immediately|just) (after|afterwards)`)
	thatLong = pattern.Must(`that long|that (much|length of) time`)

	partsOfDay = map[string]int{"morning": 8, "afternoon": 14, "evening": 19, "night": 20, "eve": 19}
	daysIn     = map[string]int{"day": 1, "morning": 1, "evening": 1, "night": 1, "eve": 1, "week": 7, "fortnight": 14}
	monthsIn   = map[string]int{"month": 1, "months": 1, "year": 12, "years": 12}
)

// ReadShift reads the words of a shift.
func ReadShift(text string) Shift {
	sentence := pattern.NewSentence(text, nil)
	words := pattern.Texts(sentence.Words)
	s := Shift{ByFinding: sentence.Has(thatLong), back: sentence.Has(earlier)}
	for _, word := range words {
		s.Hour = max(s.Hour, partsOfDay[word])
	}
	if !s.back && !sentence.Has(later) {
		s.Known = sentence.Has(sameDay) && len(phrase.Durations(text)) == 0
		return s
	}
	s.measure(text, words)
	if s.back {
		s.Months, s.Days, s.Time = -s.Months, -s.Days, -s.Time
	}
	s.AtEnd = !s.Moves() && sentence.Has(atOnce)
	s.Known = s.Moves() || s.weekday != nil || s.AtEnd
	return s
}

func (s *Shift) measure(text string, words []string) {
	var length time.Duration
	for _, d := range phrase.Durations(text) {
		length += d.Value
	}
	for _, word := range words {
		months := monthsIn[word]
		switch {
		case months == 12 && length%(365*day) == 0:
			s.Months = 12 * max(1, int(length/(365*day)))
		case months == 1 && length%(30*day) == 0:
			s.Months = max(1, int(length/(30*day)))
		case length == 0:
			s.Days = max(s.Days, daysIn[word])
		}
	}
	for weekday := time.Sunday; weekday <= time.Saturday; weekday++ {
		if slices.Contains(words, strings.ToLower(weekday.String())) {
			s.weekday, s.Days = new(weekday), 0
		}
	}
	switch {
	case s.Months != 0 || length == 0:
	case length%day == 0 && !slices.Contains(words, "hours"):
		s.Days = int(length / day)
	default:
		s.Time = length
	}
}

// Moves reports whether the shift has a length.
func (s Shift) Moves() bool { return s.Months != 0 || s.Days != 0 || s.Time != 0 }

// Forward reports whether it leads to a later time.
func (s Shift) Forward() bool { return s.Moves() && !s.back }

// From is the time that the shift leads to. A month before March 31 is the end of February.
func (s Shift) From(t time.Time) time.Time {
	if s.weekday != nil {
		step := 1
		if s.back {
			step = -1
		}
		t = t.AddDate(0, 0, step)
		for t.Weekday() != *s.weekday {
			t = t.AddDate(0, 0, step)
		}
		return t
	}
	moved := t.AddDate(0, s.Months, 0)
	if moved.Day() != t.Day() {
		moved = moved.AddDate(0, 0, -moved.Day())
	}
	return moved.AddDate(0, 0, s.Days).Add(s.Time)
}
