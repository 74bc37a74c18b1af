package parse

import (
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/memory/english"
)

// timing is the words of a reminder or an alarm, taken apart.
type timing struct {
	shifts      []string // "a week before"
	anchor      string   // what they count from: "the lease ends"
	when        string   // a day or a clock time of its own
	link, label string
}

const (
	amounts = `(a|an|the|one|half an|a couple of|a few|{n:count})`
	units   = `(minute|minutes|mins|hour|hours|day|days|week|weeks|fortnight|month|months|year|night|evening|morning|
		afternoon|monday|tuesday|wednesday|thursday|friday|saturday|sunday)`
	dayParts = `(day|date|morning|afternoon|evening|night)`
)

var (
	distance = pattern.Must(`[for|on] ` + amounts + ` ` + units + ` [and a (half|quarter)]
		(before|beforehand|ahead [of]|prior [to]|in advance [of]|earlier|early|after|afterwards|later)|
		[for] (right|straight|directly|immediately|just) (after|afterwards|before)`)
	sameDay = pattern.Must(`[on|for] (that|the same) ` + dayParts + `|(on|for) the ` + dayParts + ` [itself|of]|
		[on|for] the (day|date) (that|when)|the ` + dayParts + ` of|[for] then`)
	theDay   = pattern.Must(`the ` + dayParts)
	itsDay   = pattern.Must(`(on|by|for|at) {anchor:day}`)
	fromTill = pattern.Must(`[from] {from:clock} (to|till|until) {until:clock}`)
	andAlso  = pattern.Must(`and [also|again|one|another]`)
	whenever = pattern.Must(`[for] (when|whenever)`)
	counts   = pattern.Kinds{
		"count": func(text string) bool {
			found := phrase.Numbers(text)
			return len(found) == 1 && phrase.Cut(text, found[0].Span) == ""
		},
		"day": func(text string) bool {
			words := english.Split(text)
			named := words.At(len(words) - 1).Among("date dates day deadline deadlines birthday anniversary")
			return named && isDefinite(text) && !words.Any(english.Word.Preposition) && !words.Any(english.Word.Numeric)
		},
	}
)

// isTiming reports whether words only say when: "tomorrow at ten", "a week before the lease ends".
func isTiming(text string) bool {
	timely := func(w english.Word) bool {
		return w.Temporal() || w.Numeric() || w.Among("date then deadline birthday")
	}
	return english.Split(text).Any(timely) && !begins(text, whenever) && readTiming(text).label == ""
}

// shiftAt gives the words of a shift that begins at a word, and the word at which its anchor would begin.
func shiftAt(s *pattern.Sentence, i int) (shift string, end int) {
	if ends := s.Ends(distance, i); len(ends) > 0 {
		end = slices.Max(ends)
		if next := english.Split(s.Slice(end, len(s.Words))).At(0); next.Is("deictic") && !next.Owner {
			return "", len(s.Words) // "the day after tomorrow"
		}
		return s.Slice(i, end), end
	}
	if ends := s.Ends(sameDay, i); len(ends) > 0 && len(s.Ends(distance, i+1)) == 0 {
		return s.Slice(i, slices.Max(ends)), slices.Max(ends)
	}
	if ends := s.Ends(theDay, i); len(ends) > 0 && (i == 0 || s.Words[i-1].Text != "in") {
		if rest := s.Slice(ends[0], len(s.Words)); isDefinite(rest) || begins(rest, statement) {
			return s.Slice(i, ends[0]), ends[0]
		}
	}
	enquires := i > 0 && english.Split(s.Words[i-1].Text).Any(among("check see ask out know"))
	if ends := s.Ends(whenever, i); len(ends) > 0 && !enquires && has(s.Slice(ends[0], len(s.Words)), fallsDue) {
		return "then", ends[0]
	}
	if len(s.Ends(itsDay, i)) > 0 {
		return "then", i + 1
	}
	return "", 0
}

var fallsDue = pattern.Must(`due|expires|expire|renews|renew|runs out|opens|open|closes|starts|ends|
	(go|goes) on sale`)

func readTiming(text string) (t timing) {
	s := pattern.NewSentence(text, counts)
	var taken []phrase.Span
	for i := 0; i < len(s.Words); i++ {
		shift, end := shiftAt(s, i)
		if shift != "" && (len(t.shifts) == 0 || shift != "then") {
			last := anchorEnd(s, end)
			if !slices.Contains(t.shifts, shift) {
				t.shifts = append(t.shifts, shift)
			}
			if anchor := s.Slice(end, last); t.anchor == "" {
				t.anchor = anchor
			} else if !namesNothing(anchor) {
				t.anchor += " and " + anchor
			}
			taken = append(taken, phrase.Span{Start: s.Words[i].Start, End: s.Words[last-1].End})
			end = last
		}
		i = max(i, end-1)
	}
	rest := phrase.Cut(text, taken...)
	if span := pattern.NewSentence(rest, timeKinds); len(t.shifts) > 0 && span.Has(fromTill) {
		said := span.Slice(firstAfter(span, fromTill, 0))
		t.when, rest = asBetween(said), strings.Replace(rest, said, "", 1)
	} else if found := phrase.Moments(rest, time.Now()); len(found) > 0 {
		var when []string
		for _, span := range found[0].Spans {
			when = append(when, rest[span.Start:span.End])
		}
		t.when, rest = strings.Join(when, " "), phrase.Cut(rest, found[0].Spans...)
	}
	words := english.Split(rest)
	for words.At(0).Among("and again also another") || words.At(0).Among("for on") && words.At(1).Among("to about") {
		words = words[1:]
	}
	if words.At(0).Among("to about of for that") {
		t.link, words = words[0].Low, words[1:]
	}
	t.label = words.In(rest)
	return t
}

// anchorEnd is the word after what a shift counts from: a clock time, a label, or the end of its phrase.
func anchorEnd(s *pattern.Sentence, from int) int {
	for i := from; i < len(s.Words); i++ {
		rest := s.Slice(i, len(s.Words))
		words := english.Split(rest)
		obliged := i > from && english.Split(s.Words[i-1].Text).Any(among("have has need needs going supposed got")) ||
			words.At(1).Among("expire end start arrive")
		place := words.At(1).Capital || words.At(1).Among("the my our")
		labels := words.At(0).Among("to") && !obliged && !place || words.At(0).Among("so saying") ||
			i == from && words.At(0).Among("and about for")
		paused := strings.Contains(gapBefore(s, i), ",")
		again := slices.ContainsFunc(s.Ends(andAlso, i), func(next int) bool { return len(s.Ends(distance, next)) > 0 })
		if labels || paused || again || words.At(0).Among("at") && isClock(rest) {
			return i
		}
	}
	return len(s.Words)
}

func isClock(text string) bool {
	found := phrase.Moments(text, time.Now())
	return len(found) > 0 && found[0].HasTime && found[0].Spans[0].Start == 0
}

// namesADay reports whether words have a day of their own, and namesAnHour a time of day.
func namesADay(text string) bool {
	return slices.ContainsFunc(phrase.Moments(text, time.Now()), func(m phrase.Moment) bool {
		return m.HasDate || m.Relative || m.Repeat != nil
	})
}

func namesAnHour(text string) bool {
	return slices.ContainsFunc(phrase.Moments(text, time.Now()), func(m phrase.Moment) bool { return m.HasTime })
}

// withoutDay takes a day out of what to look for, where it says which is meant: "my haircut tomorrow".
func withoutDay(ask string) (rest, day string) {
	found := phrase.Moments(ask, time.Now())
	if len(found) != 1 || !found[0].HasDate || found[0].Repeat != nil || len(found[0].Spans) != 1 {
		return ask, ""
	}
	span := found[0].Spans[0]
	if words := english.Split(ask[span.Start:span.End]); words.Has("deictic") || words.Has("weekday") {
		return strings.TrimPrefix(phrase.Cut(ask, span), "'s "), ask[span.Start:span.End]
	}
	return ask, ""
}
