package find

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/memory/english"
)

// This file is about stretches of time in a text: how long an event lasts, and days counted from a date.

var clockRange = regexp.MustCompile(`(?i)(?:between |from |at )?\b(\d\d?(?:[:.]\d\d)?) ?([ap]m|noon)?` +
	`(?: ?[-–] ?| to | and | until )(\d\d?)(?:([:.]\d\d) ?([ap]m)?| ?([ap]m|noon))\b`)

// startsOnly words "between 8 and 10 am" as its start, in as many bytes.
func startsOnly(text string) string {
	return clockRange.ReplaceAllStringFunc(text, func(whole string) string {
		m := clockRange.FindStringSubmatch(whole)
		hour, _, _ := strings.Cut(strings.ReplaceAll(m[1], ".", ":"), ":")
		from, _ := strconv.Atoi(hour) // both are digits
		until, _ := strconv.Atoi(m[3])
		half := strings.Replace(cmp.Or(m[2], m[5], m[6]), "noon", "pm", 1)
		if m[2] == "" && half != "" && from%12 > until%12 {
			half = "am"
		}
		start := strings.TrimSpace("at " + m[1] + half)
		if len(start) > len(whole) {
			start = m[1] + half
		}
		return start + strings.Repeat(" ", len(whole)-len(start))
	})
}

// endOf is when what starts at a moment of a line ends, by a range or a length there, or else the zero time.
func (l *line) endOf(start time.Time, moment phrase.Span) time.Time {
	for _, at := range clockRange.FindAllStringIndex(l.text, -1) {
		if at[0] >= moment.End || at[1] <= moment.Start {
			continue
		}
		m := clockRange.FindStringSubmatch(l.text[at[0]:at[1]])
		hour, _ := strconv.Atoi(m[3]) // digits
		minute, _ := strconv.Atoi(strings.TrimLeft(m[4], ":."))
		end := time.Date(start.Year(), start.Month(), start.Day(), hour%12, minute, 0, 0, start.Location())
		for !end.After(start) { // whichever half of the day comes next
			end = end.Add(12 * time.Hour)
		}
		return end
	}
	rest := l.text[moment.End:]
	if lengths := phrase.Durations(rest); len(lengths) == 1 && lengths[0].Value < 24*time.Hour &&
		english.Split(rest).At(0).Among("for lasting") {
		return start.Add(lengths[0].Value)
	}
	return time.Time{}
}

const ofAnEnd = "end ends finish finishes until to"

// withEnds gives a row's first time of day the one of its last column for an end.
func withEnds(clocks []candidate[dated]) []candidate[dated] {
	if last := len(clocks) - 1; last > 0 && mentions(clocks[last].column(), ofAnEnd) &&
		clocks[last].value.At.After(clocks[0].value.At) {
		clocks[0].value.Until = clocks[last].value.At
	}
	return clocks
}

// column is the name of the cell that a value stands in.
func (c candidate[V]) column() string {
	before := c.line.text[:c.Start]
	return before[strings.LastIndex(before, ";")+1:]
}

var countedFrom = pattern.Must(`(of|from|after|before) [the] [date of|day of] {event} [date]`)

// counted is the day that "within 14 days of delivery" comes to, where another line dates the delivery.
func (s *search) counted(l *line, length phrase.Duration, q query) (candidate[dated], bool) {
	const day = 24 * time.Hour
	c := candidate[dated]{Span: length.Span, line: l}
	clause, _, _ := strings.Cut(l.text[length.End:], ",")
	slots, counts := pattern.NewSentence(clause, nil).Slots(countedFrom)
	event := english.Split(slots["event"]).At(0)
	if !counts || length.Value%day != 0 || event.Term == "" {
		return c, false
	}
	tells := func(w english.Word) bool { return w.Term != "" && strings.HasPrefix(event.Term, w.Term) }
	days := int(length.Value / day)
	if english.Split(clause).At(0).Among("before") {
		days = -days
	}
	for _, other := range l.of.lines {
		all, at := s.momentsIn(other, q), slices.IndexFunc(other.words, tells)
		if other == l || at < 0 || len(all) == 0 {
			continue
		}
		follows := func(m candidate[dated]) bool { return m.Start > other.words[at].Start }
		from := all[max(0, slices.IndexFunc(all, follows))].value.At
		c.value = dated{Time: Time{At: onDay(from, time.Time{}).AddDate(0, 0, days)}, hasDay: true}
		return c, true
	}
	return c, false
}

// withCounted puts each day that a line counts from an event in the place of the one counted from today.
func (s *search) withCounted(all []candidate[dated], l *line, q query) []candidate[dated] {
	for _, length := range phrase.Durations(l.text) {
		if !english.Split(l.text[length.End:]).At(0).Among("of from after before") {
			continue
		}
		all = filter(all, func(c candidate[dated]) bool { return c.End != length.End })
		if c, ok := s.counted(l, length, q); ok {
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, func(a, b candidate[dated]) int { return a.Start - b.Start })
	return all
}
