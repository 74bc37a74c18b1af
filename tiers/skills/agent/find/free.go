package find

import (
	"cmp"
	"strings"
	"time"

	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/alarm"
	"max/tiers/skills/memory/english"
)

const (
	// Free time is taken from these hours if it can be, unless a part of the day is named.
	workBegins, workEnds = 9, 17
	startsEvery          = 15 * time.Minute
	mostGaps             = 4
)

type gap struct{ Start, End time.Time }

// lengthIn reads "a free hour", "two clear hours" and "my first spare half hour".
func lengthIn(words string) time.Duration {
	var kept []string
	for word := range strings.FieldsSeq(words) {
		if !mentions(word, "free spare clear open empty first next last my") {
			kept = append(kept, word)
		}
	}
	for _, text := range []string{strings.Join(kept, " "), "a " + strings.Join(kept, " ")} {
		if found := phrase.Durations(text); len(found) > 0 && found[0].Value < 24*time.Hour {
			return found[0].Value
		}
	}
	return 0
}

// asksForFreeTime is false where the tagger may have taken other words about time for such a request.
func asksForFreeTime(subject goal.Subject) bool {
	const free = "free spare clear open empty available availability gap slot opening window fit fits nothing squeeze"
	return mentions(subject.Free, free) || subject.Length != "" || lengthIn(subject.Free) > 0
}

// gap finds free time. Times has the one stretch to use. With no length named, Line has all that is free.
func (s *search) gap(subject goal.Subject) (Finding, error) {
	named := cmp.Or(lengthIn(subject.Length), lengthIn(subject.Free))
	length, when := cmp.Or(named, time.Hour), subject.When
	if _, _, dated := alarm.PeriodIn(subject.Free, s.now); dated && when == "" {
		when = subject.Free
	}
	days := strings.Split(cmp.Or(when, "coming up"), goal.OrDay)
	wholly := named == 0 && len(days) > 1
	gaps, err := s.gapsOn(days, length, wholly)
	if err != nil {
		return Finding{}, err
	}
	if wholly && len(gaps) > 0 {
		length = gaps[0].End.Sub(gaps[0].Start)
	} else {
		gaps = s.preferred(gaps, subject.Free+" "+when, length)
	}
	switch when = strings.ReplaceAll(when, goal.OrDay, " or "); {
	case len(gaps) == 0 && wholly:
		return Finding{}, notFound("You're not free %s.", when)
	case len(gaps) == 0:
		return Finding{}, notFound("%s", Sentence("Your calendar has no gap of "+phrase.SayDuration(length)+" "+when))
	}
	chosen := Time{At: gaps[0].Start, Until: gaps[0].Start.Add(length), Timed: true}
	if mentions(subject.Free, "last latest") {
		end := gaps[len(gaps)-1].End.Truncate(startsEvery)
		chosen.At, chosen.Until = end.Add(-length), end
	}
	offered := []Time{chosen}
	if named == 0 && !mentions(subject.Free, "a an first next slot") {
		offered = nil
		for _, g := range gaps[:min(len(gaps), mostGaps)] {
			offered = append(offered, Time{At: g.Start, Until: g.End})
		}
	}
	free := "free " + s.sayTimes(offered) + "."
	return Finding{Times: []Time{chosen}, Line: "I'm " + free, Said: "You're " + free}, nil
}

// gapsOn are the gaps of some days, in order. With wholly, they are only the periods that have no event at all.
func (s *search) gapsOn(days []string, length time.Duration, wholly bool) (gaps []gap, err error) {
	for _, day := range days {
		var result struct {
			Gaps []gap
			Free bool
		}
		call := actions.NewCall("calendar.free", arguments{"when": day, "seconds": length.Seconds()})
		if _, err := s.read(call, &result); err != nil {
			return nil, err
		}
		if result.Free || !wholly {
			gaps = append(gaps, result.Gaps...)
		}
	}
	return gaps, nil
}

// preferred cuts the gaps to the hours that suit, if any is then long enough.
func (s *search) preferred(gaps []gap, words string, length time.Duration) []gap {
	from, until := workBegins, workEnds
	if english.Split(words).Any(func(w english.Word) bool { return w.Among("evening tonight night") }) {
		from, until = workEnds+1, 24
	}
	for _, hours := range [][2]int{{from, until}, {0, 24}} {
		var kept []gap
		for _, g := range gaps {
			start := g.Start.In(s.now.Location())
			hour := func(h int) time.Time {
				return time.Date(start.Year(), start.Month(), start.Day(), h, 0, 0, 0, start.Location())
			}
			if g.Start = start.Add(startsEvery - 1).Truncate(startsEvery); g.Start.Before(hour(hours[0])) {
				g.Start = hour(hours[0])
			}
			if g.End.After(hour(hours[1])) {
				g.End = hour(hours[1])
			}
			if g.End.Sub(g.Start) >= length {
				kept = append(kept, g)
			}
		}
		if len(kept) > 0 {
			return kept
		}
	}
	return nil
}
