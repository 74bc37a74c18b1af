package find

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"max/internal/phrase"
)

// This file reads the dates and times of one line.

const (
	pastDeeds = "started began bought purchased ordered joined sent posted planted sowed lent borrowed had did took"
	recently  = 120 * 24 * time.Hour
)

var wholeYear = regexp.MustCompile(`(?i)^(last|this|next) year$`)

// momentsIn reads a line's dates and times as they were meant when it was written.
func (s *search) momentsIn(l *line, q query) (found []candidate[dated]) {
	written := l.written.In(s.now.Location())
	if l.written.IsZero() || written.After(s.now) {
		written = s.now
	}
	for _, m := range phrase.Moments(startsOnly(l.of.monthFirst(l.text)), written) {
		if m.Repeat != nil && !m.HasDate && l.words.Has("weekday") {
			next, _ := m.Repeat.Next(s.now)
			m.Time, m.HasDate = onDay(next, m.Time), true
		}
		if m.Time.IsZero() || !m.HasDate && !m.HasTime || m.Relative && !m.HasDate ||
			wholeYear.MatchString(l.text[m.Spans[0].Start:m.Spans[0].End]) {
			continue
		}
		late := mentions(l.text, evening) || q.mentions(evening)
		d := dated{Time: Time{At: settled(m, l.text, late), Timed: m.HasTime}, hasDay: m.HasDate}
		if lastYear := d.At.AddDate(-1, 0, 0); l.tellsOfThePast(m) && written.Sub(lastYear) < recently {
			d.At = lastYear
		}
		d.Time = s.nextTurn(d.Time, m, l)
		span := phrase.Span{Start: m.Spans[0].Start, End: m.Spans[len(m.Spans)-1].End}
		if d.Timed && span.Start < span.End {
			d.Until = l.endOf(d.At, span)
		}
		if inWord := span.Start > 0 && unicode.IsLetter(rune(l.text[span.Start-1])); span.Start < span.End && !inWord {
			found = append(found, candidate[dated]{Span: span, line: l, value: d})
		}
	}
	return found
}

// nextTurn moves a time that repeats, or comes every year, to when it is next due.
func (s *search) nextTurn(t Time, m phrase.Moment, l *line) Time {
	if m.Repeat != nil {
		if next, repeats := m.Repeat.Next(s.now); repeats && t.At.Before(s.now) {
			t.At = onDay(next, t.At)
		}
	}
	for slices.Concat(l.words, l.lead(), l.of.title).Has("yearly") && s.passed(t) {
		t.At = t.At.AddDate(1, 0, 0)
	}
	return t
}

// tellsOfThePast reports whether a date with no year follows a verb in the past tense.
func (l *line) tellsOfThePast(m phrase.Moment) bool {
	before := l.text[:m.Spans[0].Start]
	return m.HasDate && !year.MatchString(l.text) && mentions(before, pastDeeds) && !mentions(before, "to for until")
}

var (
	year        = regexp.MustCompile(`\b\d{4}\b`)
	numericDate = regexp.MustCompile(`\b(\d\d?)([-/.])(\d\d?)([-/.]\d{4})\b`)
	dayFirst    = regexp.MustCompile(`\b(1[3-9]|2\d|3[01])[-/.]\d\d?[-/.]\d{4}\b`)
)

// monthFirst turns the dates of a line round, if another of its text shows that the day comes first.
func (t *text) monthFirst(written string) string {
	if numericDate.MatchString(written) && slices.ContainsFunc(t.lines, func(l *line) bool {
		return dayFirst.MatchString(l.text)
	}) {
		return numericDate.ReplaceAllString(written, "$3$2$1$4")
	}
	return written
}

// settled gives a clock time with no half of the day the likelier one.
func settled(m phrase.Moment, text string, late bool) time.Time {
	if !m.HasTime || m.HasMeridiem {
		return m.Time
	}
	earliest := 7
	if strings.Contains(text, ":") {
		earliest = 6
	}
	return m.Assume(late || m.Time.Hour()%12 < earliest).Time
}

func onDay(day, clock time.Time) time.Time {
	return time.Date(day.Year(), day.Month(), day.Day(), clock.Hour(), clock.Minute(), 0, 0, day.Location())
}
